// One cube. It spans -1 to 1 in its own space, and an affine map places it in the world.
#pragma once

#include <array>
#include <optional>

#include "pick/hit.h"
#include "pick/math/space.h"
#include "pick/shapes/shapes.h"

namespace raypick {

inline constexpr int kCubeFaces = 6;
inline constexpr int kCubeTriangles = 12;

// Faces are in the order -x, +x, -y, +y, -z, +z, and their corners turn about the outward normal.
// Face f has the triangles 2f and 2f + 1. All are in the cube's own space.
Vec3 face_normal(int face);
std::array<Vec3, 4> face_corners(int face);
Triangle cube_triangle(int index);

inline bool is_sphere(Test test) { return test == Test::kSphere || test == Test::kInnerSphere; }
inline double radius_squared(Test test) { return test == Test::kSphere ? 3 : 1; }

// The space in which a test's volume is a box from -1 to 1 or a sphere at the origin.
inline Affine volume_space(const Affine& cube, Test test) {
  return test == Test::kAabb ? aligned_box(cube[3], half_extent(cube)) : cube;
}

// The inverse of the cube's matrix, applied by Cramer's rule. The direction is not normalised
// again, so a distance along the result is the same distance in the world. Empty if the cube has
// no volume.
// [snippet cube-space]
inline std::optional<Ray> ray_in_cube_space(const Ray& ray, const Affine& cube) {
  const Mat3 faces{glm::cross(cube[1], cube[2]), glm::cross(cube[2], cube[0]),
                   glm::cross(cube[0], cube[1])};
  const double volume = glm::dot(cube[0], faces[0]);
  if (volume == 0) return std::nullopt;
  return Ray{(ray.origin - cube[3]) * faces / volume, ray.direction * faces / volume};
}
// [/snippet]

// Whether such a ray is all but parallel to a face, and starts close to its plane.
inline bool may_glide(const Ray& local) {
  const Vec3 speed = absolute(local.direction);
  const double crawl = 0x1p-30 * (speed.x + speed.y + speed.z);
  if (min(min(speed.x, speed.y), speed.z) >= crawl) return false;
  const Vec3 off = absolute(absolute(local.origin) - 1.0);
  return (speed.x < crawl && off.x < 0.125) || (speed.y < crawl && off.y < 0.125) ||
         (speed.z < crawl && off.z < 0.125);
}

// ray_in_cube_space(), but a ray that lies in a face to within rounding is put there exactly, or it
// could slip between this cube and one that touches it.
std::optional<Ray> local_ray(const Ray& ray, const Affine& cube);

// A normal of the cube's own space as a unit normal in the world. An outward one stays outward
// under stretching, shear and mirroring.
inline Vec3 normal_in_world(const Vec3& normal, const Affine& cube) {
  const Mat3 faces = cofactors(cube);
  const Vec3 result = faces * normal;
  return result / std::copysign(glm::length(result), glm::dot(cube[0], faces[0]));
}

// The face by which a ray enters or leaves. On an edge it is that of the lowest axis.
inline Vec3 face_crossed(const Ray& local, const SlabWorking& working, bool entering) {
  const double distance = entering ? working.overlap.enter : working.overlap.exit;
  const auto is_crossed = [&](const Interval& slab) {
    return std::abs((entering ? slab.enter : slab.exit) - distance) <=
           kRounding * std::abs(distance);
  };
  const bool x = is_crossed(working.slabs[0]);
  const bool y = !x & is_crossed(working.slabs[1]);
  const Vec3 axis{x, y, !(x | y)};
  return axis * std::copysign(1.0, glm::dot(axis, entering ? -local.direction : local.direction));
}

// Reports where a ray enters a box and then where it leaves, if within `range`.
inline void cross_box(const Ray& local, const Range& range, OnCrossing report) {
  const SlabWorking working = cross_slabs(local);
  if (working.overlap.is_empty()) return;
  for (bool entering = working.overlap.enter >= range.near;; entering = false) {
    const double distance = entering ? working.overlap.enter : working.overlap.exit;
    if (!range.contains(distance)) return;
    report({distance, face_crossed(local, working, entering), entering});
    if (!entering) return;
  }
}

struct TriangleHit {
  std::uint32_t index = 0;
  TriangleCrossing crossing;
};

// The first of the cube's triangles that a ray of its own space crosses within `range`.
std::optional<TriangleHit> cross_cube_triangles(const Ray& local, const Range& range);

// Reports where the ray enters the test's volume and then where it leaves, if within `range`.
void cross_cube(const Ray& ray, const Range& range, const Affine& cube, Test test,
                OnCrossing report);

// The first of those.
std::optional<Crossing> cross_cube(const Ray& ray, const Range& range, const Affine& cube,
                                   Test test);

inline Hit cube_hit(std::uint32_t id, const Affine& cube, Test test, const Ray& ray,
                    const Crossing& crossing) {
  return {.kind = Kind::kCube,
          .id = id,
          .distance = crossing.distance,
          .point = ray.at(crossing.distance),
          .normal = normal_in_world(crossing.normal, volume_space(cube, test))};
}

}  // namespace raypick
