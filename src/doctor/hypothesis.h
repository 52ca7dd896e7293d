// One guess at what a picker does, and the rays that follow from it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lesson/broken_picker.h"

namespace raypick::doctor {

using lesson::BrokenRay;
using lesson::Mistake;
using lesson::MistakeSet;

// Ways to be wrong that are none of the named mistakes. Two of those together can often mimic one,
// so they are tried too, lest the pair be blamed.
enum class Clue : std::uint8_t {
  kMirrored,     // Left and right are swapped.
  kReversed,     // The direction is negated.
  kSwapped,      // The window's x and y are swapped.
  kUncentred,    // The window runs from 0 to 1.
  kFieldOfView,  // The rays spread too much or too little about the centre.
  kLateStart,    // The ray is on the right line, and starts past the near plane or behind the eye.
  kDrift,        // One vector is added to every direction.
};

// What is fitted to the samples.
enum class Unknown : std::uint8_t {
  kPixelRatio,
  kOffset,
  kWidth,
  kHeight,
  kPosition,
  kRotation,
  kClipDepth,
  kViewDepth,
  kSpread,
  kStretch,
  kDrift,
};

// How many numbers that is.
int size_of(Unknown unknown);

struct Hypothesis {
  MistakeSet mistakes{};
  lesson::Style style{};
  lesson::Amounts amounts{};
  std::vector<Unknown> unknowns{};

  std::optional<Clue> clue = std::nullopt;
  Vec2 spread{1};  // Multiplies the centred pixel.
  Vec3 drift{0};

  [[nodiscard]] bool fits(Unknown unknown) const;
  [[nodiscard]] int fitted_numbers() const;

  // Whether it jumbles a 4 x 4 product. That magnifies rounding, and can pass a ray's points
  // through infinity as the pixel moves.
  [[nodiscard]] bool is_ill_conditioned() const;
};

// The picker that a hypothesis describes. Its arguments must outlive it.
class Model {
 public:
  Model(const Hypothesis& hypothesis, const Viewport& viewport, const Camera& camera);

  [[nodiscard]] BrokenRay ray_at(const Vec2& pixel) const;

 private:
  const Hypothesis* hypothesis_;
  const Viewport* viewport_;
  const Camera* camera_;
  lesson::BrokenPicker picker_;
};

// From the nearest place where `ray` may start, to `origin`.
Vec3 start_error(const BrokenRay& ray, const Vec3& origin);

}  // namespace raypick::doctor
