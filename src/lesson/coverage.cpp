#include "lesson/coverage.h"

namespace raypick::lesson {
namespace {

Outline hits_of(const Picker& picker, Test test) {
  const auto hits = [&](const Vec2& pixel) {
    return picker.pick(pixel, {.test = test}).has_value();
  };
  return trace_outline(hits, picker.viewport());
}

double share_beyond(double whole, double part) { return whole > part ? 1 - part / whole : 0; }

}  // namespace

// Every stand-in lies inside the cube or around it, so the two areas say it all.
Coverage measure_coverage(const Picker& picker, Test test) {
  Coverage coverage{.cube = hits_of(picker, Test::kExact), .claimed = hits_of(picker, test)};
  const double cube = area_of(coverage.cube);
  const double claimed = area_of(coverage.claimed);
  coverage.missed = share_beyond(cube, claimed);
  coverage.false_hits = share_beyond(claimed, cube);
  return coverage;
}

}  // namespace raypick::lesson
