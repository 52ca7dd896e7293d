#include "lesson/footprint.h"

namespace raypick::lesson {

// Every mistake leaves the direction an affine function of the pixel, so a footprint is convex.
Outline footprint(const Bug& bug, const Picker& picker, std::uint32_t id) {
  const auto alone = [id](const Object& object) { return object == Object{Kind::kCube, id}; };
  const auto finds_it = [&](const Vec2& pixel) {
    return misfire(bug, picker, pixel, alone).hit.has_value();
  };
  return trace_outline(finds_it, picker.viewport());
}

}  // namespace raypick::lesson
