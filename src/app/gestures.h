#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pick/math/space.h"
#include "platform/input.h"

namespace raypick {

// What one pointer event amounts to. Distances are in CSS pixels.
struct Gesture {
  std::optional<Vec2> click;
  Vec2 orbit{0};
  Vec2 slide{0};
  double zoom = 1;  // Multiplies the camera's distance.
};

// Tells clicks from drags and pinches. A press is a click until it strays, or a second one joins.
class Gestures {
 public:
  static constexpr double kMouseSlop = 4;
  static constexpr double kTouchSlop = 10;

  Gesture handle(const Input& input);

  // Where a mouse or pen points, unless it is dragging or has left.
  [[nodiscard]] std::optional<Vec2> hover() const { return dragging_ ? std::nullopt : hover_; }

 private:
  struct Press {
    bool down = false;
    std::int32_t pointer = 0;
    Vec2 at{0};  // Where it was when it last moved the camera, or went down.
  };

  Gesture move(Press& press, Vec2 to, bool touch);

  std::array<Press, 2> presses_;
  bool dragging_ = false;
  std::optional<Vec2> hover_;
};

}  // namespace raypick
