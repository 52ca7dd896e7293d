#include "pick/shapes/overlap.h"

#include "pick/math/polygon.h"

namespace raypick {

// In the sphere's own space. The point nearest its centre lies in a plane that has the centre
// outside it.
std::optional<Vec3> common_point(std::span<const Plane> planes, const Affine& space,
                                 double radius) {
  // Planes move out by this much, so that touching counts and a rectangle may have no width.
  constexpr double kTouching = 1e-12;
  Planes local;
  for (const Plane& plane : planes) {
    Plane moved = plane_before(space, plane);
    moved.offset += kTouching;
    if (moved.offset < -radius) return std::nullopt;
    local.add(moved);
  }
  if (contains(local, Vec3(0))) return space[3];

  for (const Plane& plane : std::span<const Plane>(local)) {
    if (plane.offset >= 0 || plane.normal == Vec3(0)) continue;
    const Vec3 foot = plane.normal * (kTouching / 2 - plane.offset);
    if (contains(local, foot)) return transform_point(space, foot);
    const Vec3 u = perpendicular(plane.normal) * (2 * radius);
    const Vec3 v = glm::cross(plane.normal, u);
    const Polygon side(std::array{foot - u - v, foot + u - v, foot + u + v, foot - u + v}, local);
    for (std::size_t i = 0; i < side.size(); ++i) {
      const Vec3 nearest = between(side[i], side[i + 1], nearest_share(side[i], side[i + 1]));
      if (glm::length(nearest) <= radius) return transform_point(space, nearest);
    }
  }
  return std::nullopt;
}

}  // namespace raypick
