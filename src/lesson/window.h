// A camera's projection window as a thing in the world, for figures that look at it from outside.
#pragma once

#include <optional>

#include "pick/picker.h"

namespace raypick::lesson {

// Where the ray through a pixel reaches a depth. The window stands at depth 1.
Vec3 point_at_depth(const Picker& picker, const Vec2& pixel, double depth);

// The pixel at which an onlooker's ray crosses the window's plane, from either side. It may lie
// outside the viewport. Empty if the ray never gets there.
std::optional<Vec2> pixel_on_window(const Picker& picker, const Ray& ray);

}  // namespace raypick::lesson
