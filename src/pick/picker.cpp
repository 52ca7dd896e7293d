#include "pick/picker.h"

namespace raypick {

void Picker::set_viewport(const Viewport& viewport) {
  viewport_ = viewport;
  camera_.set_aspect(viewport_.aspect());
}

void Picker::set_camera(const Camera& camera) {
  camera_ = camera;
  camera_.set_aspect(viewport_.aspect());
}

template <typename Cube>
bool Picker::set_cubes_as(std::span<const Cube> cubes) {
  Cubes fresh;
  if (!fresh.allocate(static_cast<std::uint32_t>(cubes.size()))) return false;
  for (std::uint32_t id = 0; id < cubes.size(); ++id) {
    if (!fresh.set(id, cubes[id])) return false;
  }
  fresh.build();
  cubes_ = std::move(fresh);
  return true;
}

bool Picker::set_cubes(std::span<const Affine> cubes) { return set_cubes_as(cubes); }
bool Picker::set_cubes(std::span<const Pose> cubes) { return set_cubes_as(cubes); }

Projected Picker::project(const Vec3& point) const {
  const Vec3 clip = camera_.to_clip(point);
  // A point in the eye's own plane is infinitely far off the screen; the eye is at its centre.
  const Vec2 centred{clip.x == 0 ? 0 : clip.x / clip.z, clip.y == 0 ? 0 : clip.y / clip.z};
  const bool in_window = std::abs(clip.x) <= clip.z && std::abs(clip.y) <= clip.z;
  return {viewport_.pixel_at(centred),
          viewport_.has_area() && in_window && camera_.within_depth(point)};
}

std::optional<Frustum> Picker::frustum_through(const Vec2& corner, const Vec2& opposite) const {
  const Vec2 a = centred(corner);
  const Vec2 b = centred(opposite);
  const Vec2 low = glm::max(glm::min(a, b), -1.0);
  const Vec2 high = glm::min(glm::max(a, b), 1.0);
  if (!viewport_.has_area() || low.x > high.x || low.y > high.y || low.x == 1 || high.y == -1) {
    return std::nullopt;
  }
  return camera_.frustum(low, high);
}

}  // namespace raypick
