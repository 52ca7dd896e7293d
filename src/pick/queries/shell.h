// The part of space between two distances from a point.
#pragma once

#include "pick/math/function_ref.h"
#include "pick/math/polygon.h"

namespace raypick {

struct Shell {
  Vec3 centre{0};
  Range radii;

  // kPartial is also the answer when in doubt.
  [[nodiscard]] Overlap overlap(const Affine& box) const;
  [[nodiscard]] bool covers(const Polygon& polygon, const Vec3& normal) const;

  // Whether `test` holds for one of some points, of which each connected piece of the polygon's
  // part in the shell has at least one. A polygon with no width takes a zero normal.
  bool any_piece(const Polygon& polygon, const Vec3& normal,
                 FunctionRef<bool(const Vec3&)> test) const;
};

}  // namespace raypick
