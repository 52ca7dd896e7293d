#include "lesson/coverage.h"

#include <algorithm>

namespace raypick::lesson {
namespace {

Verdict judge(const Picker& picker, Test test, const Vec2& pixel) {
  const bool claimed = picker.pick(pixel, {.test = test}).has_value();
  if (picker.pick(pixel)) return claimed ? Verdict::kRight : Verdict::kMissed;
  return claimed ? Verdict::kFalseHit : Verdict::kEmpty;
}

// Of the pixels that are right or `fault`, the share that are `fault`.
double share(const std::vector<Verdict>& pixels, Verdict fault) {
  const auto faults = std::count(pixels.begin(), pixels.end(), fault);
  const auto all = faults + std::count(pixels.begin(), pixels.end(), Verdict::kRight);
  return all == 0 ? 0 : static_cast<double>(faults) / static_cast<double>(all);
}

}  // namespace

Coverage measure_coverage(const Picker& picker, Test test, int side) {
  Coverage coverage{.pixels = std::vector<Verdict>(static_cast<std::size_t>(side) * side)};
  auto verdict = coverage.pixels.begin();
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Vec2 centred{(2.0 * column + 1) / side - 1, 1 - (2.0 * row + 1) / side};
      *verdict++ = judge(picker, test, picker.viewport().pixel_at(centred));
    }
  }
  coverage.missed = share(coverage.pixels, Verdict::kMissed);
  coverage.false_hits = share(coverage.pixels, Verdict::kFalseHit);
  return coverage;
}

}  // namespace raypick::lesson
