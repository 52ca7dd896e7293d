// Whether a sphere reaches into a convex part of space.
#pragma once

#include <optional>
#include <span>

#include "pick/math/space.h"

namespace raypick {

// A point that is inside all the planes, and in the solid sphere at the origin of `space`.
std::optional<Vec3> common_point(std::span<const Plane> planes, const Affine& space, double radius);

}  // namespace raypick
