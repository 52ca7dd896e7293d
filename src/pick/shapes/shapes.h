// Step 4: where a line meets a sphere, a box and a triangle. Each test returns its working too,
// which explain() shows and a plain pick leaves for the compiler to drop. Distances are in units of
// the ray's direction, which need not be unit, and may be negative.
#pragma once

#include <array>
#include <optional>

#include "pick/math/simd.h"
#include "pick/math/space.h"

namespace raypick {

// Where a line enters and leaves a convex shape. By default it does neither.
struct Interval {
  double enter = kInfinity;
  double exit = -kInfinity;

  [[nodiscard]] bool is_empty() const { return !(enter <= exit + kRounding * std::abs(exit)); }
};

// a t^2 + b t + c = 0, for a sphere at the origin.
struct SphereWorking {
  double a = 0;
  double b = 0;
  double c = 0;
  double discriminant = 0;
  double closest = 0;  // The distance at which the line is nearest the centre.
  Interval roots;
};

// The discriminant is b^2 - 4ac, but those two terms cancel for a sphere that is far away. Taking
// it from the point of closest approach gives the same number with all its digits.
// [snippet sphere]
inline SphereWorking cross_sphere(const Ray& ray, double radius_squared) {
  const double a = glm::dot(ray.direction, ray.direction);
  const double b = 2 * glm::dot(ray.direction, ray.origin);
  const double c = glm::dot(ray.origin, ray.origin) - radius_squared;
  const double closest = -b / (2 * a);
  const Vec3 nearest = ray.at(closest);
  const double discriminant = 4 * a * (radius_squared - glm::dot(nearest, nearest));
  if (discriminant < 0) return {a, b, c, discriminant, closest, {}};
  const double half = std::sqrt(discriminant) / (2 * a);
  return {a, b, c, discriminant, closest, {closest - half, closest + half}};
}
// [/snippet]

// The box from -1 to 1 is the overlap of three slabs, one for each axis.
struct SlabWorking {
  std::array<Interval, 3> slabs;
  Interval overlap;
};

// [snippet slabs]
inline Interval cross_slab(double origin, double direction) {
  if (direction == 0) {  // Parallel to the slab: always in it, or never.
    return std::abs(origin) <= 1 ? Interval{-kInfinity, kInfinity} : Interval{};
  }
  const double side = std::copysign(1.0, direction);
  return {(-side - origin) / direction, (side - origin) / direction};
}

inline SlabWorking cross_slabs(const Ray& ray) {
  const Interval x = cross_slab(ray.origin.x, ray.direction.x);
  const Interval y = cross_slab(ray.origin.y, ray.direction.y);
  const Interval z = cross_slab(ray.origin.z, ray.direction.z);
  const double last_in = max(max(x.enter, y.enter), z.enter);
  const double first_out = min(min(x.exit, y.exit), z.exit);
  return {{x, y, z}, {last_in, first_out}};
}
// [/snippet]

using Triangle = std::array<Vec3, 3>;

struct TriangleCrossing {
  double distance = 0;
  Vec3 weights{0};  // Barycentric: the point is the corners mixed in these shares.
};

// The space in which a ray is the z axis, and z is the distance along it.
class RaySpace {
 public:
  explicit RaySpace(const Ray& ray) : origin_(ray.origin) {
    // A shear along the axis that the ray follows most closely, which rounds least.
    const Vec3 size = absolute(ray.direction);
    const bool is_x = size.x > size.y && size.x > size.z;
    const bool is_y = !is_x && size.y > size.z;
    const Vec3 z{is_x, is_y, !is_x && !is_y};
    const Vec3 x{z.z, z.x, z.y};
    const Vec3 y{z.y, z.z, z.x};
    const Vec3 shear = Vec3(glm::dot(ray.direction, x), glm::dot(ray.direction, y), 1) /
                       glm::dot(ray.direction, z);
    axes_ = {x - shear.x * z, y - shear.y * z, shear.z * z};
  }

  [[nodiscard, gnu::flatten]] Vec3 operator()(const Vec3& point) const {
    return (point - origin_) * axes_;
  }

 private:
  Vec3 origin_;
  Mat3 axes_;
};

// Whether (0, 0) lies outside a flat triangle's bounding rectangle. For a triangle seen edge on the
// signs in cross_triangle() are rounding noise, and this settles the matter.
inline bool is_clear_of_axis(const Vec3& a, const Vec3& b, const Vec3& c) {
  return min(min(a.x, b.x), c.x) > 0 || max(max(a.x, b.x), c.x) < 0 ||
         min(min(a.y, b.y), c.y) > 0 || max(max(a.y, b.y), c.y) < 0;
}

// Two-sided and watertight, after Woop, Benthin and Wald (2013): two triangles compute the same
// number for the edge that they share, so no ray passes between them.
// [snippet triangle]
inline std::optional<TriangleCrossing> cross_triangle(const RaySpace& seen_along_ray,
                                                      const Triangle& triangle) {
  const Vec3 a = seen_along_ray(triangle[0]);
  const Vec3 b = seen_along_ray(triangle[1]);
  const Vec3 c = seen_along_ray(triangle[2]);
  // Which side of each edge is the ray on?
  const double alpha = b.x * c.y - b.y * c.x;
  const double beta = c.x * a.y - c.y * a.x;
  const double gamma = a.x * b.y - a.y * b.x;
  const bool left = max(max(alpha, beta), gamma) > 0;
  const bool right = min(min(alpha, beta), gamma) < 0;
  if (left == right || is_clear_of_axis(a, b, c)) return std::nullopt;
  const Vec3 weights = Vec3(alpha, beta, gamma) / (alpha + beta + gamma);
  return TriangleCrossing{a.z + weights.y * (b.z - a.z) + weights.z * (c.z - a.z), weights};
}
// [/snippet]

// The same weights for a point of the triangle's plane.
inline Vec3 weights_at(const Triangle& t, const Vec3& point) {
  const Vec3 normal = glm::cross(t[1] - t[0], t[2] - t[0]);
  const double beta = glm::dot(glm::cross(point - t[0], t[2] - t[0]), normal);
  const double gamma = glm::dot(glm::cross(t[1] - t[0], point - t[0]), normal);
  const Vec2 shares = glm::clamp(Vec2(beta, gamma) / glm::dot(normal, normal), 0.0, 1.0);
  return {max(0.0, 1 - shares.x - shares.y), shares};
}

// Along (b - a) x (c - a), not unit. Zero for a triangle with no area.
inline Vec3 area_normal(const Triangle& t) { return glm::cross(t[1] - t[0], t[2] - t[0]); }

}  // namespace raypick
