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
};

// What a broken picker answers, beside what it should have.
struct Misfire {
  Ray ray;                 // With a unit direction.
  std::optional<Hit> hit;  // Its distance is the one that the broken picker reports.
  double angle = 0;        // From the right ray, in degrees.
  double offset = 0;       // From the right ray's origin.
};

// `pixel_ratio` is device pixels per CSS pixel, and matters to kDevicePixels alone.
Misfire misfire(Mistake mistake, const Picker& picker, const Vec2& pixel, double pixel_ratio = 1);

}  // namespace raypick::lesson
