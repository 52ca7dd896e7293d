// The vocabulary of picking: points, transforms, planes and rays, all in double precision.
#pragma once

#include <cmath>
#include <limits>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "pick/math/simd.h"

namespace raypick {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;

// Three axes and a position, as columns: a 4 x 4 matrix without its last row (0, 0, 0, 1).
using Affine = glm::dmat4x3;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kPi = 3.14159265358979323846;

// No coordinate may be larger. Squared lengths then fit the tree's single precision.
inline constexpr double kMaxCoordinate = 1e15;

// The relative error that a few roundings leave in a distance. Two distances to one cube that are
// closer than this are the same place, which is how a ray through an edge or corner counts as a
// hit.
inline constexpr double kRounding = 0x1p-49;

// Two objects' distances are equal if they agree to this share. It is generous because flush faces
// reach one distance by different sums, and a ray that grazes them magnifies the difference.
inline constexpr double kTie = 0x1p-42;

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0, 0, 1};

  [[nodiscard]] Vec3 at(double distance) const { return origin + distance * direction; }
};

// The part of a ray that can hit, as distances from its origin. Both ends count.
struct Range {
  double near = 0;
  double far = kInfinity;

  [[nodiscard]] bool contains(double distance) const { return near <= distance && distance <= far; }
};

inline constexpr Range kWholeLine{-kInfinity, kInfinity};

// The half of space where height() is not negative. The normal points inside and need not be unit.
struct Plane {
  Vec3 normal{0};
  double offset = 0;

  [[nodiscard]] double height(const Vec3& point) const { return glm::dot(normal, point) + offset; }
};

inline Vec3 transform_vector(const Affine& m, const Vec3& v) {
  return m[0] * v.x + m[1] * v.y + m[2] * v.z;
}

inline Vec3 transform_point(const Affine& m, const Vec3& p) {
  return transform_vector(m, p) + m[3];
}

// glm::abs() without its branches, which random signs mispredict.
inline Vec3 absolute(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

// Half the size of the tightest world-aligned box around the image of the box from -1 to 1.
inline Vec3 half_extent(const Affine& box) {
  return absolute(box[0]) + absolute(box[1]) + absolute(box[2]);
}

// How far that image reaches from its centre along `direction`, in units of its length.
inline double reach_along(const Affine& box, const Vec3& direction) {
  return std::abs(glm::dot(box[0], direction)) + std::abs(glm::dot(box[1], direction)) +
         std::abs(glm::dot(box[2], direction));
}

inline Affine aligned_box(const Vec3& centre, const Vec3& half) {
  return {Vec3{half.x, 0, 0}, Vec3{0, half.y, 0}, Vec3{0, 0, half.z}, centre};
}

// The plane in the space that `m` maps from, with a unit normal unless it has none.
Plane plane_before(const Affine& m, const Plane& plane);

// `outer` after `inner`.
Affine compose(const Affine& outer, const Affine& inner);

// Scale, then rotate by a quaternion (x, y, z, w) of any length but zero, then move.
Affine from_pose(const Vec3& position, const Vec4& rotation, const Vec3& scale);

// The rows of the inverse, times the determinant.
inline Mat3 cofactors(const Affine& m) {
  return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

inline double determinant(const Affine& m) { return glm::dot(m[0], glm::cross(m[1], m[2])); }

// Whether the axes fail to span space, to within rounding. Their lengths play no part.
inline bool is_singular(const Affine& m) {
  const double volume = determinant(m);
  const double lengths = glm::dot(m[0], m[0]) * glm::dot(m[1], m[1]) * glm::dot(m[2], m[2]);
  return !(volume * volume > 1e-28 * lengths);
}

// `m` must not be singular.
Affine invert(const Affine& m);

inline double largest_magnitude(const Vec3& v) {
  return max(max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
}

// Whether a box is far longer along its first axis, as the oriented boxes of slivers are.
inline bool is_long(const Affine& box) {
  return largest_magnitude(box[0]) > 10 * largest_magnitude(absolute(box[1]) + absolute(box[2]));
}

// False for NaN too.
inline bool is_within_limit(const Vec3& v) {
  return std::abs(v.x) <= kMaxCoordinate && std::abs(v.y) <= kMaxCoordinate &&
         std::abs(v.z) <= kMaxCoordinate;
}

bool is_within_limit(const Affine& m);

// How far apart two distances along a ray may be, and still be equal.
inline double tie_margin(const Ray& ray, double distance) {
  return kTie * std::abs(distance) +
         kRounding / 2 * (std::abs(ray.origin.x) + std::abs(ray.origin.y) + std::abs(ray.origin.z));
}

// The unit vector along `v`, however long or short that is. `v` must not be zero.
Vec3 unit(const Vec3& v);

// Some unit vector at a right angle to `v`, which must not be zero.
Vec3 perpendicular(const Vec3& v);

}  // namespace raypick
