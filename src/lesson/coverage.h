// How well a stand-in volume covers the cubes: every pixel is picked with it, and picked exactly.
#pragma once

#include <cstdint>
#include <vector>

#include "pick/picker.h"

namespace raypick::lesson {

enum class Verdict : std::uint8_t { kEmpty, kRight, kMissed, kFalseHit };

struct Coverage {
  std::vector<Verdict> pixels;  // Row by row from the top left.
  double missed = 0;            // The share of the cubes' pixels that the test misses.
  double false_hits = 0;        // The share of the test's hits that are on no cube.
};

// Divides the viewport into `side` by `side` pixels, and picks at the centre of each.
Coverage measure_coverage(const Picker& picker, Test test, int side);

}  // namespace raypick::lesson
