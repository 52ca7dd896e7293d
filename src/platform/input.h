#pragma once

#include <cstdint>

namespace raypick {

// What a key does. Keys go by position, whatever the layout prints on them.
enum class Control : std::uint8_t {
  kForward,
  kBack,
  kLeft,
  kRight,
  kRise,
  kSink,
  kCameraUp,
  kCameraDown,
  kCameraLeft,
  kCameraRight,
  kZoomIn,
  kZoomOut,
  kReset,
  kShift,
  kNone,
};

// One event from the queue, free of SDL's types.
struct Input {
  // The pointer's five come first.
  enum class Kind : std::uint8_t { kDown, kMove, kUp, kCancel, kLeave, kWheel, kKeyDown, kKeyUp };

  Kind kind = Kind::kMove;
  bool touch = false;
  Control control = Control::kNone;
  std::uint32_t view = 0;
  std::int32_t pointer = 0;
  // CSS pixels from the view's top-left corner. For the wheel, y is the distance scrolled.
  double x = 0;
  double y = 0;
};

}  // namespace raypick
