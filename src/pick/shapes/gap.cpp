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
  Gap gap;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& a = corners[i];
    const Vec3& b = corners[(i + 1) % corners.size()];
    const Gap edge = gap_to_point(ray, between(a, b, nearest_share(aside(ray, a), aside(ray, b))));
    if (edge.size < gap.size) gap = edge;
  }
  return gap;
}

LineSpace::LineSpace(const Ray& ray) : origin_(ray.origin) {
  const Vec3 across = perpendicular(ray.direction);
  axes_ = {across, glm::cross(ray.direction, across), ray.direction};
}

}  // namespace raypick
