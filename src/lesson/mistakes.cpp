#include "lesson/mistakes.h"

#include <cmath>

#include "pick/steps.h"

namespace raypick::lesson {
namespace {

Vec2 centred_pixel(Mistake mistake, Viewport viewport, const Vec2& pixel, double pixel_ratio) {
  if (mistake == Mistake::kDevicePixels) {
    viewport.width *= pixel_ratio;
    viewport.height *= pixel_ratio;
  }
  Vec2 centred = centre_pixel(pixel, viewport);
  if (mistake == Mistake::kNoYFlip) centred.y = -centred.y;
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

}  // namespace

Misfire misfire(Mistake mistake, const Picker& picker, const Vec2& pixel, double pixel_ratio) {
  const Camera& camera = picker.camera();
  const Vec2 centred = centred_pixel(mistake, picker.viewport(), pixel, pixel_ratio);
  const Ray wrong = world_ray(mistake, camera, view_ray(mistake, camera, centred));
  const Sightline right = picker.sightline(pixel);
  const double length = glm::length(wrong.direction);

  Misfire result{.ray = wrong,
                 .hit = std::nullopt,
                 .angle = degrees_between(wrong.direction, right.ray.direction),
                 .offset = glm::distance(wrong.origin, right.ray.origin)};
  if (length == 0) return result;  // With w = 1, the camera's position can cancel the direction.

  result.ray.direction /= length;
  result.hit = picker.pick_ray(result.ray, right.range);
  if (result.hit && mistake == Mistake::kNotNormalised) result.hit->distance /= length;
  return result;
}

}  // namespace raypick::lesson
