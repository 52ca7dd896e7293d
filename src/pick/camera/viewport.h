// The rectangle of the screen that a camera draws into.
#pragma once

#include "pick/math/space.h"

namespace raypick {

// In pixels from the top-left corner, y down. Fractions are allowed.
struct Viewport {
  double x = 0;
  double y = 0;
  double width = 1;
  double height = 1;

  // One with no area, such as a hidden canvas's, contains no pixel.
  [[nodiscard]] bool has_area() const { return width > 0 && height > 0; }
  [[nodiscard]] double aspect() const { return has_area() ? width / height : 1; }

  // The left and top edges belong to the viewport; the right and bottom edges do not.
  [[nodiscard]] bool contains(const Vec2& pixel) const {
    return x <= pixel.x && pixel.x < x + width && y <= pixel.y && pixel.y < y + height;
  }

  // The way back from centre_pixel().
  [[nodiscard]] Vec2 pixel_at(const Vec2& centred) const {
    return {x + (1 + centred.x) * width / 2, y + (1 - centred.y) * height / 2};
  }
};

}  // namespace raypick
