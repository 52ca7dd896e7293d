// The calls of web/wasm/doctor.ts.
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bindings/wire.h"
#include "doctor/diagnose.h"
#include "doctor/finding.h"
#include "doctor/picture.h"

namespace raypick::doctor {
namespace {

using lesson::Route;

enum class Singular : std::uint8_t { kView, kProjection };

struct GivenCamera {
  std::optional<CameraDescription> description;
  std::optional<CameraMatrices> matrices;
};

struct Report {
  Verdict verdict = Verdict::kUnknown;
  std::vector<Finding> findings;
  std::optional<Next> next;
  std::vector<Mistake> untested;
  std::vector<Reading> readings;
  double tolerance = 0;
  std::optional<Picture> picture;
};

std::optional<Camera> camera_of(const GivenCamera& given, double aspect) {
  if (given.description) return Camera::from_description(*given.description, aspect);
  if (!given.matrices) return std::nullopt;
  const auto& [view, projection, depth] = *given.matrices;
  return Camera::from_matrices(view, projection, depth);
}

std::optional<Singular> singular_in(const GivenCamera& camera) {
  if (camera_of(camera, 1)) return std::nullopt;
  const bool has_view = camera.matrices && !is_singular(camera.matrices->view);
  return has_view ? Singular::kProjection : Singular::kView;
}

std::optional<CameraMatrices> matrices_of(const GivenCamera& given, const Viewport& viewport) {
  const std::optional<Camera> camera = camera_of(given, viewport.aspect());
  if (!camera) return std::nullopt;
  return CameraMatrices{camera->view_from_world(), camera->gl_clip_from_view(), {}};
}

std::optional<Report> examine(const Viewport& viewport, const GivenCamera& given_camera,
                              const std::vector<GivenCamera>& misprints,
                              std::vector<Sample> samples, bool with_picture) {
  const std::optional<Camera> camera = camera_of(given_camera, viewport.aspect());
  if (!camera || samples.empty()) return std::nullopt;
  Case given{viewport, *camera, {{-1, 1}, {0, 1}, {1, 0}, {1, -1}}, {}, std::move(samples)};
  if (given_camera.matrices) given.depth_ranges = {given_camera.matrices->depth};
  for (const GivenCamera& misprint : misprints) {
    if (const auto other = camera_of(misprint, viewport.aspect()))
      given.misprints.push_back(*other);
  }

  const Diagnosis diagnosis = diagnose(given);
  Report report{diagnosis.verdict,  {},
                diagnosis.next,     members(diagnosis.untested),
                diagnosis.readings, diagnosis.tolerance,
                std::nullopt};
  for (const Hypothesis& each : diagnosis.explanations) {
    report.findings.push_back(finding_of(each, *camera));
  }
  if (with_picture) report.picture = draw(given, diagnosis);
  return report;
}

}  // namespace

#include "boundary/doctor.h"

}  // namespace raypick::doctor
