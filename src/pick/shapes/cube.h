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

// Half the size of the tightest world-aligned box.
inline Vec3 half_extent(const Affine& cube) {
  return glm::abs(cube[0]) + glm::abs(cube[1]) + glm::abs(cube[2]);
}

// The space in which a test's volume is a box from -1 to 1 or a sphere at the origin.
inline Affine volume_space(const Affine& cube, Test test) {
  if (test != Test::kAabb) return cube;
  const Vec3 half = half_extent(cube);
  return {Vec3{half.x, 0, 0}, Vec3{0, half.y, 0}, Vec3{0, 0, half.z}, cube[3]};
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

// A normal of the cube's own space as a unit normal in the world. An outward one stays outward
// under stretching, shear and mirroring.
inline Vec3 normal_in_world(const Vec3& normal, const Affine& cube) {
  const Mat3 faces{glm::cross(cube[1], cube[2]), glm::cross(cube[2], cube[0]),
                   glm::cross(cube[0], cube[1])};
  const Vec3 result = faces * normal;
  return result / std::copysign(glm::length(result), glm::dot(cube[0], faces[0]));
}

struct Crossing {
  double distance = 0;
  Vec3 normal{0};  // Outward, in the volume's space.
};

// The face that a ray crosses at `distance`. On an edge it is that of the lowest axis.
inline Vec3 face_crossed(const Ray& local, const SlabWorking& working, double distance) {
  const bool entering = distance == working.overlap.enter;
  const auto is_crossed = [&](const Interval& slab) {
    return std::abs((entering ? slab.enter : slab.exit) - distance) <=
           kRounding * std::abs(distance);
  };
  const bool x = is_crossed(working.slabs[0]);
  const bool y = !x & is_crossed(working.slabs[1]);
  const Vec3 axis{x, y, !(x | y)};
  return axis * std::copysign(1.0, glm::dot(axis, entering ? -local.direction : local.direction));
}

inline std::optional<Crossing> cross_box(const Ray& local, const Range& range) {
  const SlabWorking working = cross_slabs(local);
  const std::optional<double> distance = working.overlap.first_in(range);
  if (!distance) return std::nullopt;
  return Crossing{*distance, face_crossed(local, working, *distance)};
}

struct TriangleHit {
  std::uint32_t index = 0;
  TriangleCrossing crossing;
};

// The first of the cube's triangles that a ray of its own space crosses within `range`.
std::optional<TriangleHit> cross_cube_triangles(const Ray& local, const Range& range);

// The ray's first crossing of the test's volume within `range`.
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
