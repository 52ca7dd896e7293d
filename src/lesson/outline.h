// The outline of a convex region of the screen, found by asking single pixels.
#pragma once

#include <vector>

#include "pick/camera/viewport.h"
#include "pick/math/function_ref.h"

namespace raypick::lesson {

using Outline = std::vector<Vec2>;
using Region = FunctionRef<bool(const Vec2& pixel)>;

// The part of the region that is in the viewport, true to about 1/10,000 of the viewport's size.
// Empty if there is none, or too little to land on a coarse grid.
Outline trace_outline(Region contains, const Viewport& viewport);

double area_of(const Outline& outline);

}  // namespace raypick::lesson
