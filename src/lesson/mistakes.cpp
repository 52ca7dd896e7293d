#include "lesson/mistakes.h"

#include <cmath>

#include "pick/camera/steps.h"

namespace raypick::lesson {
namespace {

Vec2 centred_pixel(const Bug& bug, Viewport viewport, const Vec2& pixel) {
  if (bug.mistake == Mistake::kDevicePixels) {
    viewport.width *= bug.pixel_ratio;
    viewport.height *= bug.pixel_ratio;
  }
  Vec2 centred = centre_pixel(pixel, viewport);
  if (bug.mistake == Mistake::kNoYFlip) centred.y = -centred.y;
  return centred;
}

Ray view_ray(Mistake mistake, const Camera& camera, const Vec2& centred) {
  Ray ray = camera.sightline(centred).view_ray;
  if (mistake == Mistake::kNoProjection) ray.direction = Vec3(centred, ray.direction.z);
  if (mistake == Mistake::kZFlipped) ray.direction.z = -ray.direction.z;
  return ray;
}

// Each component is stored before the next is worked out, which then reads the new value.
Vec3 transform_in_place(const Affine& matrix, Vec3 vector, double w) {
  for (int row = 0; row < 3; ++row) vector[row] = (matrix * Vec4(vector, w))[row];
  return vector;
}

// The direction is left at whatever length the matrix gives it.
Ray world_ray(Mistake mistake, const Camera& camera, const Ray& ray) {
  const Affine& matrix =
      mistake == Mistake::kViewNotInverted ? camera.view_from_world() : camera.world_from_view();
  if (mistake == Mistake::kOverwrite) {
    return {transform_in_place(matrix, ray.origin, 1),
            transform_in_place(matrix, ray.direction, 0)};
  }
  const double w = mistake == Mistake::kDirectionAsPoint ? 1 : 0;
  return {matrix * Vec4(ray.origin, 1), matrix * Vec4(ray.direction, w)};
}

double degrees_between(const Vec3& a, const Vec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) * 180 / kPi;
}

// The textbook's t² + Bt + C = 0 for each cube's enclosing sphere. It leaves out the d·d before
// t², so it is right only for a unit direction.
std::optional<Hit> textbook_spheres(const Cubes& cubes, const Ray& ray, const Query& query) {
  std::optional<Hit> nearest;
  for (std::uint32_t id = 0; id < cubes.size(); ++id) {
    if (!query.accepts(Kind::kCube, id)) continue;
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
  const Camera& camera = picker.camera();
  const Vec2 centred = centred_pixel(bug, picker.viewport(), pixel);
  const Ray wrong = world_ray(bug.mistake, camera, view_ray(bug.mistake, camera, centred));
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
