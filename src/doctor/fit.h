// Finding the numbers of a hypothesis.
#pragma once

#include <optional>

#include "doctor/evidence.h"
#include "doctor/hypothesis.h"

namespace raypick::doctor {

struct Fit {
  Hypothesis hypothesis;  // With its numbers.
  double misfit = 0;
};

// Empty if no numbers that a real program could have make `candidate` explain every sample.
std::optional<Fit> fit(const Hypothesis& candidate, const Evidence& evidence);

}  // namespace raypick::doctor
