// Circles on a sphere at the origin, and the search for the best point on one.
#pragma once

#include <optional>

#include "pick/math/function_ref.h"
#include "pick/math/space.h"

namespace raypick {

// The point of least cost where a plane with a unit normal cuts the sphere. Empty if it does not
// cut it, or the cost is infinite everywhere. A stretched sphere's outline is an ellipse, and the
// nearest point of an ellipse has no handy formula, so this samples and then closes in.
std::optional<Vec3> cheapest_on_circle(const Plane& plane, double radius_squared,
                                       FunctionRef<double(const Vec3&)> cost);

}  // namespace raypick
