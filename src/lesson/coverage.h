// How well a stand-in volume covers a cube: where it is picked, against where the cube is.
#pragma once

#include "lesson/outline.h"
#include "pick/picker.h"

namespace raypick::lesson {

struct Coverage {
  Outline cube;
  Outline claimed;        // By the test.
  double missed = 0;      // The share of the cube's pixels that the test misses.
  double false_hits = 0;  // The share of the test's hits that are not on the cube.
};

// For a scene of one cube.
Coverage measure_coverage(const Picker& picker, Test test);

}  // namespace raypick::lesson
