#include "lesson/mistakes.h"

#include <cmath>

namespace raypick::lesson {
namespace {

Ray broken_ray(const Bug& bug, const Picker& picker, const Vec2& pixel) {
  // The tutorial's own route has no w to divide by, so that mistake aims at the far plane instead.
  Style style;
  if (bug.mistake == Mistake::kNoWDivide) style.route = Route::kEyeToPoint;
  const Amounts amounts{bug.pixel_ratio, bug.offset, bug.stale_size, bug.stale_pose};
  const BrokenPicker broken({bug.mistake}, amounts, style, picker.viewport(), picker.camera());
  return broken.ray_at(pixel).ray;
}

double degrees_between(const Vec3& a, const Vec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) * 180 / kPi;
}

// The textbook's t² + Bt + C = 0 for each cube's enclosing sphere. It leaves out the d·d before
// t², so it is right only for a unit direction.
std::optional<Hit> textbook_spheres(const Cubes& cubes, const Ray& ray, const Query& query) {
  std::optional<Hit> nearest;
  for (std::uint32_t id = 0; id < cubes.size(); ++id) {
    if (!cubes.passes_filter(id, query)) continue;
    const Affine cube = cubes.at(id);
    const Vec3 corner = cube[0] + cube[1] + cube[2];
    const Vec3 m = ray.origin - cube[3];
    const double b = 2 * glm::dot(ray.direction, m);
    const double discriminant = b * b - 4 * (glm::dot(m, m) - glm::dot(corner, corner));
    if (discriminant < 0) continue;
    const double first = (-b - std::sqrt(discriminant)) / 2;
    const double t = first >= 0 ? first : -b - first;
    if (t >= 0 && (!nearest || t < nearest->distance)) {
      nearest = Hit{.id = id, .distance = t, .point = ray.at(t)};
    }
  }
  return nearest;
}

}  // namespace

Misfire misfire(const Bug& bug, const Picker& picker, const Vec2& pixel, Filter filter) {
  const Ray wrong = broken_ray(bug, picker, pixel);
  const Sightline right = picker.sightline(pixel);

  Misfire result{.ray = wrong,
                 .hit = std::nullopt,
                 .length = glm::length(wrong.direction),
                 .angle = degrees_between(wrong.direction, right.ray.direction),
                 .offset = glm::distance(wrong.origin, right.ray.origin)};
  // With w = 1, the camera's position can cancel the direction.
  if (result.length == 0) return result;
  result.ray.direction /= result.length;

  const Query query{.test = bug.test, .filter = filter};
  const bool unnormalised = bug.mistake == Mistake::kNotNormalised;
  if (unnormalised && bug.test == Test::kSphere) {
    result.hit = textbook_spheres(picker.cubes(), wrong, query);
    return result;
  }
  result.hit = picker.pick_ray(result.ray, right.range, query);
  if (result.hit && unnormalised) result.hit->distance /= result.length;
  return result;
}

}  // namespace raypick::lesson
