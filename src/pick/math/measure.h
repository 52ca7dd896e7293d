// Branch and bound: a search for what is least by some measure, which skips each box that cannot
// hold anything less than it has found.
#pragma once

#include <limits>

#include "pick/math/function_ref.h"
#include "pick/math/space.h"

namespace raypick {

struct Measure {
  // Two bounds with a meaning: nothing in the box counts, and all of it does.
  static constexpr double kOutside = kInfinity;
  static constexpr double kInside = std::numeric_limits<double>::lowest();

  // A limit that ends the search.
  static constexpr double kStop = -kInfinity;

  // No more than the measure of anything in a box, which is given as a cube's matrix. Boxes with a
  // lower bound are searched first.
  FunctionRef<double(const Affine& box)> bound;

  // A box whose bound is above this is skipped. The caller lowers it as it finds things.
  const double& limit;

  [[nodiscard]] bool admits(double value) const { return value <= limit && value != kOutside; }
};

// No more than the distance from (0, 0) to a box seen flat: the x and y of its matrix.
inline double distance_to_flat_box(const Affine& box) {
  // The box lies behind a line across each of these directions: square to each of its axes, and
  // toward the nearest point of the first, which is the long one if there is one.
  const Vec2 first(box[0]);
  const double along = glm::dot(first, Vec2(box[3])) / (glm::dot(first, first) + 1e-300);
  const Vec3 nearest(Vec2(box[3]) - first * max(-1.0, min(1.0, along)), 0);
  double most = 0;
  for (int column = 0; column < 4; ++column) {
    const Vec3& v = box[column];
    const Vec3 direction = column == 3 ? nearest : Vec3{-v.y, v.x, 0};
    const double clearance = std::abs(glm::dot(direction, box[3])) - reach_along(box, direction);
    if (clearance > 0) most = glm::max(most, clearance / glm::length(direction));
  }
  return most;
}

}  // namespace raypick
