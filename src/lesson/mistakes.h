// Eight classic ways to get a picker wrong. Each is the real steps with one of them spoiled.
#pragma once

#include <cstdint>
#include <optional>

#include "pick/picker.h"

namespace raypick::lesson {

// In the order of the element's `mistake` values.
enum class Mistake : std::uint8_t {
  kNoYFlip,
  kDevicePixels,
  kNoProjection,
  kViewNotInverted,
  kDirectionAsPoint,
  kNotNormalised,
  kZFlipped,
  kOverwrite,
  kNone,
};

// A broken picker.
struct Bug {
  Mistake mistake = Mistake::kNone;
  double pixel_ratio = 1;  // Device pixels per CSS pixel, which matters to kDevicePixels alone.
  Test test = Test::kExact;
};

// What a broken picker answers, beside what it should have.
struct Misfire {
  Ray ray;                 // With a unit direction.
  std::optional<Hit> hit;  // Its distance is the one that the broken picker reports.
  double length = 0;       // Of the direction, before anything normalises it.
  double angle = 0;        // From the right ray, in degrees.
  double offset = 0;       // From the right ray's origin.
};

Misfire misfire(const Bug& bug, const Picker& picker, const Vec2& pixel, Filter filter = {});

}  // namespace raypick::lesson
