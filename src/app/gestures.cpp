#include "app/gestures.h"

#include <algorithm>

namespace raypick {

Gesture Gestures::handle(const Input& input) {
  const Vec2 at{input.x, input.y};
  const bool gone =
      input.touch || input.kind == Input::Kind::kLeave || input.kind == Input::Kind::kCancel;
  hover_ = gone ? std::nullopt : std::optional(at);

  Press* press = nullptr;
  for (Press& candidate : presses_) {
    if (candidate.down && candidate.pointer == input.pointer) press = &candidate;
  }

  if (input.kind == Input::Kind::kDown) {
    // A pointer that is already down lost its release, and starts afresh.
    if (press == nullptr) press = &presses_[presses_[0].down ? 1 : 0];
    *press = {true, input.pointer, at};
    dragging_ = presses_[0].down && presses_[1].down;
    return {};
  }
  if (press == nullptr || input.kind == Input::Kind::kLeave) return {};

  Gesture gesture = input.kind == Input::Kind::kCancel ? Gesture{} : move(*press, at, input.touch);
  if (input.kind == Input::Kind::kMove) return gesture;

  if (input.kind == Input::Kind::kUp && !dragging_) gesture.click = at;
  press->down = false;
  // The finger that outlasts a pinch is still a drag.
  dragging_ = presses_[0].down || presses_[1].down;
  return gesture;
}

Gesture Gestures::move(Press& press, Vec2 to, bool touch) {
  dragging_ = dragging_ || glm::distance(press.at, to) > (touch ? kTouchSlop : kMouseSlop);
  Gesture gesture;
  if (!dragging_) return gesture;

  const Press& other = presses_[&press == presses_.data() ? 1 : 0];
  if (other.down) {
    const auto spread = [&](Vec2 at) { return std::max(glm::distance(at, other.at), kTouchSlop); };
    gesture.zoom = spread(press.at) / spread(to);
    gesture.slide = (to - press.at) / 2.0;
  } else {
    gesture.orbit = to - press.at;
  }
  press.at = to;
  return gesture;
}

}  // namespace raypick
