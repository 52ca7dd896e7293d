// The queries for the nearest hit: at a pixel, and along a ray.
#include "pick/picker.h"
#include "pick/queries/radius.h"

namespace raypick {

[[gnu::noinline, gnu::flatten]] Sightline Picker::sightline(const Vec2& pixel) const {
  return camera_.sightline(centre_pixel(pixel, viewport_));
}

[[gnu::noinline]] std::optional<Hit> Picker::pick(const Vec2& pixel, const Query& query) const {
  if (!viewport_.contains(pixel)) return std::nullopt;
  const Sightline line = sightline(pixel);
  std::optional<Hit> hit = pick_ray(line.ray, line.range, query);
  if (!hit && query.radius > 0) hit = nearest_on_screen(*this, pixel, query);
  return hit;
}

std::optional<Hit> Picker::pick_ray(const Ray& ray, const Range& range, const Query& query) const {
  std::optional<Hit> hit = cubes_.nearest(ray, range, query);
  if (query.cubes_only || meshes_.size() == 0) return hit;
  const std::optional<Hit> mesh =
      meshes_.nearest(ray, {range.near, hit ? hit->distance : range.far}, query);
  if (mesh && (!hit || comes_before(*mesh, *hit))) hit = mesh;
  return hit;
}

}  // namespace raypick
