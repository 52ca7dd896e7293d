#include "lesson/window.h"

namespace raypick::lesson {

Vec3 point_at_depth(const Picker& picker, const Vec2& pixel, double depth) {
  const Vec3 in_view = picker.sightline(pixel).view_ray.at(depth);
  return transform_point(picker.camera().world_from_view(), in_view);
}

std::optional<Vec2> pixel_on_window(const Picker& picker, const Ray& ray) {
  const Affine& view = picker.camera().view_from_world();
  const double window = picker.camera().sightline({0, 0}).view_ray.direction.z;
  const double distance =
      (window - transform_point(view, ray.origin).z) / transform_vector(view, ray.direction).z;
  if (!(distance > 0 && distance < kInfinity)) return std::nullopt;
  return picker.project(ray.at(distance)).pixel;
}

}  // namespace raypick::lesson
