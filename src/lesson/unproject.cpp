#include "lesson/unproject.h"

namespace raypick::lesson {
namespace {

// [snippet two-points]
TwoPoints two_points(const Vec2& centred, const Mat4& projection, const Mat4& view) {
  const Mat4 world_from_clip = glm::inverse(projection * view);
  const Vec4 near = world_from_clip * Vec4(centred, -1, 1);
  const Vec4 far = world_from_clip * Vec4(centred, 1, 1);
  const Vec3 start = Vec3(near) / near.w;
  const Vec3 end = Vec3(far) / far.w;
  return {near, far, start, end, glm::normalize(end - start)};
}
// [/snippet]

}  // namespace

TwoPoints unproject(const Camera& camera, const Vec2& centred, bool divide) {
  TwoPoints points =
      two_points(centred, camera.gl_clip_from_view(), Mat4(camera.view_from_world()));
  if (divide) return points;
  points.start = Vec3(points.near);
  points.end = Vec3(points.far);
  const Vec3 apart = points.end - points.start;
  points.direction = glm::length(apart) < 1e-9 ? Vec3(0) : glm::normalize(apart);
  return points;
}

}  // namespace raypick::lesson
