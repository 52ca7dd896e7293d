#include "pick/math/space.h"

namespace raypick {

Plane plane_before(const Affine& m, const Plane& plane) {
  const Vec3 normal{glm::dot(plane.normal, m[0]), glm::dot(plane.normal, m[1]),
                    glm::dot(plane.normal, m[2])};
  const double length = glm::length(normal);
  const double offset = plane.height(m[3]);
  return length > 0 ? Plane{normal / length, offset / length} : Plane{normal, offset};
}

Affine compose(const Affine& outer, const Affine& inner) {
  return {transform_vector(outer, inner[0]), transform_vector(outer, inner[1]),
          transform_vector(outer, inner[2]), transform_point(outer, inner[3])};
}

Affine from_pose(const Vec3& position, const Vec4& rotation, const Vec3& scale) {
  // Dividing by the squared length, with no square root, keeps quarter turns exact.
  const Vec4 q = rotation / glm::max(largest_magnitude(Vec3(rotation)), std::abs(rotation.w));
  const double s = 2 / glm::dot(q, q);
  const Vec3 x{1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * q.w),
               s * (q.x * q.z - q.y * q.w)};
  const Vec3 y{s * (q.x * q.y - q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z),
               s * (q.y * q.z + q.x * q.w)};
  const Vec3 z{s * (q.x * q.z + q.y * q.w), s * (q.y * q.z - q.x * q.w),
               1 - s * (q.x * q.x + q.y * q.y)};
  return {x * scale.x, y * scale.y, z * scale.z, position};
}

Affine invert(const Affine& m) {
  const Mat3 axes = glm::inverse(Mat3(m));
  return {axes[0], axes[1], axes[2], -(axes * m[3])};
}

bool is_within_limit(const Affine& m) {
  return is_within_limit(m[0]) && is_within_limit(m[1]) && is_within_limit(m[2]) &&
         is_within_limit(m[3]);
}

Vec3 unit(const Vec3& v) {
  const double squared = glm::dot(v, v);
  if (squared > 1e-200 && squared < 1e200) return v / std::sqrt(squared);
  const Vec3 scaled = v / largest_magnitude(v);
  return scaled / glm::length(scaled);
}

Vec3 perpendicular(const Vec3& v) {
  return unit(std::abs(v.x) > std::abs(v.z) ? Vec3{-v.y, v.x, 0} : Vec3{0, -v.z, v.y});
}

}  // namespace raypick
