#include "doctor/hypothesis.h"

#include <algorithm>

namespace raypick::doctor {

int size_of(Unknown unknown) {
  switch (unknown) {
    case Unknown::kOffset:
      return 2;
    case Unknown::kPosition:
    case Unknown::kRotation:
    case Unknown::kDrift:
      return 3;
    default:
      return 1;
  }
}

bool Hypothesis::fits(Unknown unknown) const {
  return std::find(unknowns.begin(), unknowns.end(), unknown) != unknowns.end();
}

int Hypothesis::fitted_numbers() const {
  int count = 0;
  for (const Unknown unknown : unknowns) count += size_of(unknown);
  return count;
}

bool Hypothesis::is_ill_conditioned() const {
  return style.route != lesson::Route::kDiagonal &&
         mistakes.has_any({Mistake::kTransposed, Mistake::kOverwrite, Mistake::kNoWDivide});
}

Model::Model(const Hypothesis& hypothesis, const Viewport& viewport, const Camera& camera)
    : hypothesis_(&hypothesis),
      viewport_(&viewport),
      camera_(&camera),
      picker_(hypothesis.mistakes, hypothesis.amounts, hypothesis.style, viewport, camera) {}

BrokenRay Model::ray_at(const Vec2& pixel) const {
  const std::optional<Clue>& clue = hypothesis_->clue;
  if (!clue) return picker_.ray_at(pixel);

  Vec2 centred = centre_pixel(pixel, *viewport_);
  if (clue == Clue::kMirrored) centred.x = -centred.x;
  if (clue == Clue::kSwapped) centred = {centred.y, centred.x};
  if (clue == Clue::kUncentred) centred = (centred * hypothesis_->spread + 1.0) / 2.0;
  if (clue == Clue::kFieldOfView) centred *= hypothesis_->spread;

  BrokenRay broken = picker_.ray_at(viewport_->pixel_at(centred));
  Ray& ray = broken.ray;
  if (clue == Clue::kReversed) ray.direction = -ray.direction;
  if (clue == Clue::kDrift) ray.direction += hypothesis_->drift;
  if (clue == Clue::kLateStart && hypothesis_->style.route == lesson::Route::kEyeToPoint) {
    const Vec3 start = ray.at(1);
    broken = {{start, camera_->sightline(centred).ray.direction}, start};
  } else if (clue == Clue::kLateStart) {
    constexpr double kAnyDistance = 1e7;
    broken = {{ray.at(-kAnyDistance), ray.direction}, ray.at(kAnyDistance)};
  }
  return broken;
}

Vec3 start_error(const BrokenRay& ray, const Vec3& origin) {
  const Vec3 span = ray.near_point - ray.ray.origin;
  const Vec3 offset = origin - ray.ray.origin;
  const double squared = glm::dot(span, span);
  return squared > 0 ? offset - std::clamp(glm::dot(offset, span) / squared, 0.0, 1.0) * span
                     : offset;
}

}  // namespace raypick::doctor
