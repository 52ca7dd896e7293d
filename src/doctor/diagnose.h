// Names the mistakes in a picker from the rays that it gave.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "doctor/advice.h"
#include "doctor/case.h"
#include "doctor/hypothesis.h"

namespace raypick::doctor {

enum class Verdict : std::uint8_t { kRight, kMistaken, kAmbiguous, kUnknown };

// One sample beside the right ray.
struct Reading {
  Ray right;
  double angle = 0;     // Between the directions, in degrees.
  double distance = 0;  // From where the ray may start to where it does; 0 if that was not given.
  double length = 0;    // Of the direction.
};

struct Diagnosis {
  Verdict verdict = Verdict::kUnknown;
  // One for each set of mistakes that explains the samples: one in all unless the verdict is
  // kAmbiguous. For kUnknown there is none, or one with a clue.
  std::vector<Hypothesis> explanations;
  std::optional<Next> next;  // For kAmbiguous.
  MistakeSet untested;       // For kRight: those that this camera hides at every pixel.
  std::vector<Reading> readings;
  double tolerance = 0;  // The largest angle that rounding could account for, in degrees.
};

Diagnosis diagnose(const Case& given);

double degrees_between(const Vec3& a, const Vec3& b);

}  // namespace raypick::doctor
