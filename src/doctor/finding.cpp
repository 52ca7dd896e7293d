#include "doctor/finding.h"

#include <algorithm>
#include <cmath>

namespace raypick::doctor {
namespace {

void add_stale_camera(Finding& finding, const Hypothesis& hypothesis, const Camera& camera) {
  const Affine pose = hypothesis.amounts.stale_pose.value_or(camera.world_from_view());
  if (hypothesis.fits(Unknown::kPosition)) finding.position = pose[3];
  if (!hypothesis.fits(Unknown::kRotation)) return;
  finding.direction = unit(transform_vector(pose, camera.sightline(Vec2(0)).view_ray.direction));
  const Affine turn = compose(pose, camera.view_from_world());
  const double cosine = (turn[0].x + turn[1].y + turn[2].z - 1) / 2;
  finding.turn = std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / kPi;
}

}  // namespace

std::vector<Mistake> members(MistakeSet set) {
  std::vector<Mistake> list;
  for (int i = 0; i < lesson::kMistakeCount; ++i) {
    if (set.has(static_cast<Mistake>(i))) list.push_back(static_cast<Mistake>(i));
  }
  return list;
}

Finding finding_of(const Hypothesis& hypothesis, const Camera& camera) {
  const MistakeSet& set = hypothesis.mistakes;
  const lesson::Amounts& amounts = hypothesis.amounts;
  Finding finding;
  finding.clue = hypothesis.clue;
  if (hypothesis.clue == Clue::kFieldOfView) finding.spread = hypothesis.spread;
  if (hypothesis.clue) return finding;

  finding.mistakes = members(set);
  finding.route = hypothesis.style.route;
  finding.swaps_depths = hypothesis.style.swaps_depths;
  if (set.has(Mistake::kDevicePixels)) finding.pixel_ratio = amounts.pixel_ratio;
  if (set.has(Mistake::kViewportOffset)) finding.offset = amounts.offset;
  if (set.has(Mistake::kStaleSize) && amounts.stale_size) {
    const Vec2& size = *amounts.stale_size;
    if (hypothesis.style.size_use != lesson::SizeUse::kAspect) finding.size = size;
    if (hypothesis.style.size_use != lesson::SizeUse::kCentring) finding.aspect = size.x / size.y;
  }
  if (set.has(Mistake::kStaleCamera)) add_stale_camera(finding, hypothesis, camera);
  return finding;
}

}  // namespace raypick::doctor
