// Picking with a finger: the surface point that is nearest on the screen, when the ray misses.
#pragma once

#include <optional>

#include "pick/picker.h"

namespace raypick {

// Looks within `query.radius` pixels, at what is inside the camera's frustum.
std::optional<Hit> nearest_on_screen(const Picker& picker, const Vec2& pixel, const Query& query);

}  // namespace raypick
