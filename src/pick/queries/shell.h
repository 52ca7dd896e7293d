// The part of space between two distances from a point.
#pragma once

#include "pick/math/four_boxes.h"
#include "pick/math/function_ref.h"

namespace raypick {

struct Shell {
  Vec3 centre{0};
  Range radii;

  // kPartial is also the answer when in doubt.
  [[nodiscard]] Overlap overlap(const Affine& box) const;
  [[nodiscard]] Overlaps overlaps(const FourBoxes& boxes) const;
  [[nodiscard]] bool covers(const Polygon& polygon, const Vec3& normal) const;

  // Whether `test` holds for one of some points, of which each connected piece of the polygon's
  // part in the shell has at least one. A polygon with no width takes a zero normal.
  bool any_piece(const Polygon& polygon, const Vec3& normal,
                 FunctionRef<bool(const Vec3&)> test) const;
};

}  // namespace raypick
