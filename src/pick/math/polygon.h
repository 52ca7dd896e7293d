// A small convex polygon that planes can cut.
#pragma once

#include <array>
#include <span>

#include "pick/math/space.h"

namespace raypick {

class Polygon {
 public:
  explicit Polygon(std::span<const Vec3> corners);

  // Keeps the part that is inside all the planes, of which there are at most six.
  void clip(std::span<const Plane> planes);

  [[nodiscard]] std::size_t size() const { return size_; }

  // Wraps around, so that corner i + 1 always ends edge i.
  [[nodiscard]] const Vec3& operator[](std::size_t index) const { return corners_[index % size_]; }

 private:
  // Four corners and one more for each cut, with room for those that rounding doubles.
  static constexpr std::size_t kMostCorners = 16;

  std::array<Vec3, kMostCorners> corners_{};
  std::size_t size_ = 0;
};

// How far from a to b, as a share, the segment between them comes nearest to the origin.
inline double nearest_share(const Vec3& a, const Vec3& b) {
  const double length_squared = glm::dot(b - a, b - a);
  return length_squared == 0 ? 0 : glm::clamp(glm::dot(a, a - b) / length_squared, 0.0, 1.0);
}

inline Vec3 between(const Vec3& a, const Vec3& b, double share) {
  return share == 1 ? b : a + (b - a) * share;
}

}  // namespace raypick
