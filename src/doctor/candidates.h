// Every hypothesis that the doctor tries.
#pragma once

#include <cstdint>
#include <vector>

#include "doctor/evidence.h"
#include "doctor/hypothesis.h"

namespace raypick::doctor {

// A tier is tried only if none before it explains the samples.
enum class Tier : std::uint8_t {
  kOneMistake,
  kTwoMistakes,  // With the clues that a pair could mimic, and single mistakes at unusual depths.
  kCluesAlone,
};

// Those with the fewest numbers to fit come first. None has kNotNormalised, which turns no ray.
std::vector<Hypothesis> candidates(Tier tier, const Evidence& evidence);

// Whether a picker for `camera` can make `mistake` at all.
bool applies(Mistake mistake, const Camera& camera);

}  // namespace raypick::doctor
