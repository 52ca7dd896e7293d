// Where on the screen a broken picker believes that a cube is.
#pragma once

#include <cstdint>

#include "lesson/mistakes.h"
#include "lesson/outline.h"

namespace raypick::lesson {

// The outline of the pixels at which the bug finds cube `id`, with no other cube in the way.
// Empty if there are none, or too few to land on a coarse grid.
Outline footprint(const Bug& bug, const Picker& picker, std::uint32_t id);

}  // namespace raypick::lesson
