// What a picker with one mistake in it hits, for the tutorial's figures.
#pragma once

#include <optional>

#include "lesson/broken_picker.h"
#include "pick/picker.h"

namespace raypick::lesson {

// A broken picker. Each number is read by one mistake alone: see Amounts.
struct Bug {
  Mistake mistake = Mistake::kNone;
  double pixel_ratio = 1;
  Test test = Test::kExact;
  Vec2 offset{0};
  std::optional<Vec2> stale_size = std::nullopt;
  std::optional<Affine> stale_pose = std::nullopt;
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
