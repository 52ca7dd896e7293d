#include "pick/shapes/gap.h"

#include "pick/math/polygon.h"

namespace raypick {
namespace {

// From the line to a point, at a right angle.
Vec3 aside(const Ray& ray, const Vec3& point) {
  const Vec3 reach = point - ray.origin;
  return reach - ray.direction * glm::dot(reach, ray.direction);
}

}  // namespace

Gap gap_to_point(const Ray& ray, const Vec3& point) {
  const Vec3 across = aside(ray, point);
  return {glm::length(across), point, point - across};
}

Gap gap_to_edges(const Ray& ray, std::span<const Vec3> corners) {
  Vec3 nearest = corners[0];
  double least = kInfinity;
  const Vec3* from = &corners.back();
  Vec3 from_aside = aside(ray, *from);
  for (const Vec3& to : corners) {
    const Vec3 to_aside = aside(ray, to);
    const double share = nearest_share(from_aside, to_aside);
    const Vec3 across = between(from_aside, to_aside, share);
    if (glm::dot(across, across) < least) {
      least = glm::dot(across, across);
      nearest = between(*from, to, share);
    }
    from = &to;
    from_aside = to_aside;
  }
  return gap_to_point(ray, nearest);
}

LineSpace::LineSpace(const Ray& ray) : origin_(ray.origin) {
  const Vec3 across = perpendicular(ray.direction);
  axes_ = {across, glm::cross(ray.direction, across), ray.direction};
}

}  // namespace raypick
