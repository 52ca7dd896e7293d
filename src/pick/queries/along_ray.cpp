#include "pick/queries/along_ray.h"

namespace raypick {

Range kept_by(const Plane& plane, const Ray& ray) {
  const double magnitude =
      glm::dot(absolute(plane.normal), absolute(ray.origin)) + std::abs(plane.offset);
  const double height = plane.height(ray.origin) + kRounding * magnitude;
  const double climb = glm::dot(plane.normal, ray.direction);
  if (std::abs(climb) <= kRounding * largest_magnitude(plane.normal)) {
    return height >= 0 ? kWholeLine : Range{kInfinity, -kInfinity};
  }
  const double distance = glm::clamp(-height / climb, -1e300, 1e300);
  const double margin = tie_margin(ray, distance);
  return climb > 0 ? Range{distance - margin, kInfinity} : Range{-kInfinity, distance + margin};
}

std::optional<Hit> first_hit(const Objects& store, std::uint32_t item, const Ray& ray, Range range,
                             const Query& query) {
  Nearest nearest;
  nearest.test(store, item, ray, range, query);
  if (!nearest.crossing) return std::nullopt;
  return store.hit(item, ray, query.test, *nearest.crossing);
}

}  // namespace raypick
