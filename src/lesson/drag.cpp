#include "lesson/drag.h"

namespace raypick::lesson {

// [snippet drag]
Dragged drag_along_plane(const Ray& ray, const Grip& grip, double reach) {
  const double gap = glm::dot(grip.point - ray.origin, grip.normal);
  const double approach = glm::dot(ray.direction, grip.normal);
  const double t = approach == 0 ? kInfinity : gap / approach;
  if (t < 0 || t > reach) return {gap, approach, std::nullopt, t};
  const Vec3 point = ray.origin + t * ray.direction;
  return {gap, approach, grip.position + (point - grip.point), t, point};
}
// [/snippet]

}  // namespace raypick::lesson
