#include "pick/shapes/overlap.h"

#include <algorithm>

#include "pick/math/polygon.h"
#include "pick/shapes/cube.h"

// Everything here happens in the volume's own space, where the frustum is still bounded by planes.
namespace raypick {
namespace {

// Planes move out by this much, so that touching counts and a rectangle may have no width.
constexpr double kTouching = 1e-12;

bool contains(const Frustum& planes, const Vec3& point) {
  return std::all_of(planes.begin(), planes.end(),
                     [&](const Plane& plane) { return plane.height(point) >= 0; });
}

bool overlaps_box(const Frustum& planes) {
  for (const Plane& plane : planes) {
    if (plane.height(glm::sign(plane.normal)) < 0) return false;
  }
  for (int face = 0; face < kCubeFaces; ++face) {
    Polygon polygon(face_corners(face));
    polygon.clip(planes);
    if (polygon.size() > 0) return true;
  }
  return false;
}

// The frustum's nearest point to the centre lies on a side that the centre is outside of.
bool overlaps_sphere(const Frustum& planes, double radius) {
  for (const Plane& plane : planes) {
    if (plane.offset < -radius) return false;
  }
  for (const Plane& plane : planes) {
    if (plane.offset >= 0) continue;
    const Vec3 foot = plane.normal * (kTouching / 2 - plane.offset);
    if (contains(planes, foot)) return true;
    const Vec3 u = perpendicular(plane.normal) * (2 * radius);
    const Vec3 v = glm::cross(plane.normal, u);
    Polygon side(std::array{foot - u - v, foot + u - v, foot + u + v, foot - u + v});
    side.clip(planes);
    for (std::size_t i = 0; i < side.size(); ++i) {
      const Vec3 nearest = between(side[i], side[i + 1], nearest_share(side[i], side[i + 1]));
      if (glm::length(nearest) <= radius) return true;
    }
  }
  return false;
}

}  // namespace

bool overlaps(const Frustum& frustum, const Vec3& inside, const Affine& cube, Test test) {
  const Affine space = volume_space(cube, test);
  Frustum planes;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    planes[i] = plane_before(space, frustum[i]);
    planes[i].offset += kTouching;
  }
  if (contains(planes, Vec3(0))) return true;
  if (is_sphere(test)) return overlaps_sphere(planes, std::sqrt(radius_squared(test)));
  if (overlaps_box(planes)) return true;
  // No face reaches the frustum, but the box may hold all of it.
  const std::optional<Ray> local = ray_in_cube_space({inside, Vec3(0)}, space);
  return local && largest_magnitude(local->origin) <= 1;
}

}  // namespace raypick
