#include "doctor/diagnose.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "doctor/candidates.h"
#include "doctor/evidence.h"
#include "doctor/fit.h"

namespace raypick::doctor {
namespace {

using Hypotheses = std::vector<Hypothesis>;

// Keeps one fit for each set of mistakes: of those with the fewest numbers, the closest.
void keep(std::vector<Fit>& fits, Fit found) {
  for (Fit& earlier : fits) {
    if (earlier.hypothesis.mistakes != found.hypothesis.mistakes) continue;
    const bool as_few = earlier.hypothesis.fitted_numbers() == found.hypothesis.fitted_numbers();
    if (as_few && found.misfit < earlier.misfit / 2) earlier = std::move(found);
    return;
  }
  fits.push_back(std::move(found));
}

// Whether `general`, with the right numbers, gives exactly the rays of `special`. That it fits as
// well then casts no doubt on the simpler one.
bool includes(const Hypothesis& general, const Hypothesis& special) {
  if (general.mistakes.has(Mistake::kStaleSize)) {
    return special.mistakes.has(Mistake::kDevicePixels);
  }
  return general.mistakes.has(Mistake::kStaleCamera) &&
         special.mistakes.has_any({Mistake::kViewNotInverted, Mistake::kTransposed});
}

// The explanations in one tier that have the fewest numbers. Where the samples are too few or too
// coarse for that to mean much, those with more numbers too.
Hypotheses explanations_in(Tier tier, const Evidence& evidence) {
  std::vector<Fit> fits;
  for (const Hypothesis& candidate : candidates(tier, evidence)) {
    const bool is_confirmable = evidence.can_confirm(candidate);
    if (candidate.clue && !is_confirmable) continue;
    if (!fits.empty() && candidate.fitted_numbers() > fits[0].hypothesis.fitted_numbers()) {
      const Hypothesis& best = fits[0].hypothesis;
      const bool doubts_digits = tier == Tier::kOneMistake && evidence.is_coarse();
      if (evidence.can_confirm(best)) {
        if (!doubts_digits || !is_confirmable) break;
        if (includes(candidate, best)) continue;
      }
    }
    std::optional<Fit> found = fit(candidate, evidence);
    if (!found) continue;
    // A clue wins only if nothing was found before it.
    if (candidate.clue) {
      if (fits.empty()) return {std::move(found->hypothesis)};
      continue;
    }
    keep(fits, std::move(*found));
  }
  Hypotheses result;
  for (Fit& each : fits) result.push_back(std::move(each.hypothesis));
  return result;
}

// Screens and zoom levels come in eighths, tenths and thirds.
bool is_usual_ratio(double ratio) {
  const double larger = std::max(ratio, 1 / ratio);
  const auto is_whole = [](double number) {
    return std::abs(number / std::round(number) - 1) < 2e-3;
  };
  return is_whole(8 * larger) || is_whole(10 * larger) || is_whole(3 * larger);
}

// Beside an offset, a stale size has one number to spare, and gives just the rays of a pixel ratio.
// Only a ratio that screens really have speaks for the latter.
void add_stale_size_for_odd_ratio(Hypotheses& found, const Evidence& evidence) {
  const MistakeSet by_ratio{Mistake::kDevicePixels, Mistake::kViewportOffset};
  if (found.size() != 1 || found[0].mistakes != by_ratio) return;
  if (is_usual_ratio(found[0].amounts.pixel_ratio)) return;
  const Hypothesis by_size{.mistakes = {Mistake::kViewportOffset, Mistake::kStaleSize},
                           .unknowns = {Unknown::kOffset, Unknown::kHeight}};
  if (auto other = fit(by_size, evidence)) found.push_back(std::move(other->hypothesis));
}

// A camera at (3.25, 1.5, 8) may have been rounded, or put just there. If the rays fit one of
// several explanations without that doubt, it was put there.
void narrow_by_exact_camera(Hypotheses& found, const Evidence& evidence) {
  if (found.size() < 2 || !evidence.is_coarse()) return;
  Case exact = evidence.given();
  exact.misprints.clear();
  Hypotheses narrower = explanations_in(Tier::kOneMistake, Evidence(exact));
  const auto was_found = [&](const Hypothesis& each) {
    return std::any_of(found.begin(), found.end(),
                       [&](const Hypothesis& other) { return other.mistakes == each.mistakes; });
  };
  if (!narrower.empty() && std::all_of(narrower.begin(), narrower.end(), was_found)) {
    found = std::move(narrower);
  }
}

Hypotheses explanations_of_wrong_rays(const Evidence& evidence) {
  Hypotheses found = explanations_in(Tier::kOneMistake, evidence);
  narrow_by_exact_camera(found, evidence);
  if (found.empty()) found = explanations_in(Tier::kTwoMistakes, evidence);
  if (found.empty()) found = explanations_in(Tier::kCluesAlone, evidence);
  add_stale_size_for_odd_ratio(found, evidence);
  return found;
}

Reading read(const Sample& sample, const Model& right) {
  const BrokenRay ray = right.ray_at(sample.pixel);
  return {.right = {ray.ray.origin, unit(ray.ray.direction)},
          .angle = degrees_between(sample.direction, ray.ray.direction),
          .distance = sample.origin ? glm::length(start_error(ray, *sample.origin)) : 0,
          .length = glm::length(sample.direction)};
}

Verdict verdict_on(const Hypotheses& explanations, const Evidence& evidence) {
  if (explanations.empty() || explanations[0].clue) return Verdict::kUnknown;
  if (explanations.size() > 1 || !evidence.can_confirm(explanations[0])) return Verdict::kAmbiguous;
  return explanations[0].mistakes.size() == 0 ? Verdict::kRight : Verdict::kMistaken;
}

}  // namespace

double degrees_between(const Vec3& a, const Vec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) * 180 / kPi;
}

Diagnosis diagnose(const Case& given) {
  const Evidence evidence(given);
  const Hypothesis right;
  const Model right_model(right, given.viewport, given.camera);
  Diagnosis result;
  result.tolerance = evidence.widest_tolerance().direction * 180 / kPi;
  bool is_normalised = true;
  for (const Sample& sample : given.samples) {
    result.readings.push_back(read(sample, right_model));
    is_normalised = is_normalised && Evidence::is_unit(sample, result.readings.back().length);
  }

  Hypotheses& explanations = result.explanations;
  if (!evidence.allows(right)) {
    explanations = explanations_of_wrong_rays(evidence);
  } else if (is_normalised) {
    Unseen unseen = unseen_mistakes(evidence);
    explanations = std::move(unseen.for_want_of_samples);
    if (explanations.empty()) result.untested = unseen.with_this_camera;
    explanations.insert(explanations.begin(), right);
  } else {
    explanations = {right};
  }

  // A direction's length is seen directly, whatever else is wrong with the ray.
  if (!is_normalised) {
    for (Hypothesis& each : explanations) each.mistakes.add(Mistake::kNotNormalised);
  }
  result.verdict = verdict_on(explanations, evidence);
  if (result.verdict == Verdict::kAmbiguous) result.next = next_step(explanations, evidence);
  return result;
}

}  // namespace raypick::doctor
