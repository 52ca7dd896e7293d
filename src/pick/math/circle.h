// Circles on a sphere, and the search for the best point on one.
#pragma once

#include "pick/math/measure.h"

namespace raypick {

// A plane with a unit normal cuts a circle from the sphere at the origin of `space`. This offers,
// in the world, each tiny chord of it that the measure admits. A stretched sphere's outline is an
// ellipse, whose nearest point has no handy formula, so this halves arcs until they are straight.
void search_circle(const Plane& plane, double radius_squared, const Affine& space,
                   const Measure& measure, FunctionRef<void(const Vec3&, const Vec3&)> chord);

}  // namespace raypick
