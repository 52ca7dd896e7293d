// A fitted hypothesis in the terms that its programmer would use.
#pragma once

#include <optional>
#include <vector>

#include "doctor/hypothesis.h"

namespace raypick::doctor {

// A number is there only if it belongs to one of the mistakes, or to the clue.
struct Finding {
  std::vector<Mistake> mistakes;
  std::optional<Clue> clue;
  lesson::Route route = lesson::Route::kDiagonal;
  bool swaps_depths = false;

  std::optional<double> pixel_ratio;
  std::optional<Vec2> offset;
  std::optional<Vec2> size;
  std::optional<double> aspect;
  std::optional<Vec3> position;
  std::optional<Vec3> direction;
  std::optional<double> turn;  // In degrees.
  std::optional<Vec2> spread;
};

Finding finding_of(const Hypothesis& hypothesis, const Camera& camera);

std::vector<Mistake> members(MistakeSet set);

}  // namespace raypick::doctor
