#include "scene/lens.h"

namespace raypick {

Lens::Lens(const Camera& camera)
    : origin(camera.world_from_view()[3]),
      clip_from_relative(camera.gl_clip_from_view() * Mat4(Mat3(camera.view_from_world()))),
      orthographic(camera.is_orthographic()) {
  const Ray middle = camera.sightline(Vec2(0)).ray;
  eye = middle.origin;
  forward = middle.direction;

  // The direction in which one of the picture's coordinates grows.
  const auto gradient = [&](int row) {
    const Mat4& m = clip_from_relative;
    const Vec3 along{m[0][row], m[1][row], m[2][row]};
    return along - forward * glm::dot(along, forward);
  };
  right = unit(gradient(0));
  zoom = glm::length(gradient(1));
  up = gradient(1) / zoom;
}

}  // namespace raypick
