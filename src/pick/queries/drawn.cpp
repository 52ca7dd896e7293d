#include "pick/queries/drawn.h"

namespace raypick {
namespace {

double level_with(double depth) { return depth + kLevel * std::abs(depth); }

}  // namespace

double polygon_offset(const Picker& picker, const Hit& hit) {
  const Style& style = picker.meshes().find(hit.id)->style;
  if (hit.primitive != Primitive::kTriangles || style.offset == Vec2(0)) return 0;
  const Camera& camera = picker.camera();
  const Vec2 pixel = picker.project(hit.point).pixel;
  // What the buffer holds where a nearby pixel's ray meets the face's plane, or `past` that.
  const auto stored = [&](double right, double down, double past) {
    const Ray ray = picker.sightline(pixel + Vec2(right, down)).ray;
    const double distance =
        glm::dot(hit.normal, hit.point - ray.origin) / glm::dot(hit.normal, ray.direction);
    const Vec3 seen = transform_point(camera.view_from_world(), ray.at(distance + past));
    const Vec4 clip = camera.clip_from_view() * Vec4(seen, 1);
    return clip.z / clip.w;
  };
  const double own = stored(0, 0, 0);
  const double slope = max(std::abs(stored(1, 0, 0) - own), std::abs(stored(0, 1, 0) - own));
  const double step = 1e-4 * std::abs(hit.distance) + 1e-9;
  const double per_depth = step / std::abs(stored(0, 0, step) - own);
  // One unit is enough to part two faces.
  const double unit = kLevel * max(per_depth, 2 * std::abs(hit.distance));
  const double offset = style.offset.x * slope * per_depth + style.offset.y * unit;
  return std::isfinite(offset) ? offset : 0;
}

int keep_last_drawn(const Picker& picker, const Vec2& pixel, Query query, Hit& last) {
  const auto place = [&](const Hit& hit) {
    const std::uint64_t order = picker.meshes().find(hit.id)->style.order;
    return (order * kMaxInstances + hit.instance) * kMaxTriangles + hit.triangle;
  };
  double least = last.distance + polygon_offset(picker, last);
  int count = 0;
  const Accept accept = query.accept;
  // A pick goes on while each hit is refused, and so lists them all.
  const auto refuse = [&](const Hit& hit) {
    const double depth = hit.distance + polygon_offset(picker, hit);
    if (depth > level_with(least) || (accept && !accept(hit))) return false;
    if (count++ == 0 || place(hit) > place(last)) last = hit;
    least = min(least, depth);
    return false;
  };
  query.accept = refuse;
  query.range.near = -level_with(-last.distance);
  for (double before = kInfinity; least < before;) {
    before = least;
    count = 0;
    // A segment that `far` cuts is hit at the cut, so that must be too deep to count.
    query.range.far = level_with(level_with(least));
    (void)picker.pick(pixel, query);
  }
  return count;
}

}  // namespace raypick
