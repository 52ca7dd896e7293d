#include "app/damage.h"

#include <cstddef>
#include <utility>

namespace raypick {
namespace {

constexpr std::size_t kMostParts = 8;

bool overlap(const PixelRect& a, const PixelRect& b) {
  return !PixelRect{glm::max(a.low, b.low), glm::min(a.high, b.high)}.empty();
}

}  // namespace

void Damage::add(const Scene& scene, const glm::ivec2& pixels, const Vec3& centre, const Vec3& half,
                 double margin) {
  if (all_) return;
  Vec2 low(kInfinity);
  Vec2 high(-kInfinity);
  int behind = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side = Vec3(corner % 2, corner / 2 % 2, corner < 4 ? 0 : 1) * 2.0 - 1.0;
    const Vec4 clip = scene.lens().clip(centre + side * half);
    behind += clip.w > 0 ? 0 : 1;
    const Vec2 at = (Vec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * Vec2(pixels);
    low = glm::min(low, at);
    high = glm::max(high, at);
  }
  // A box that reaches behind the eye has no bounds on the screen.
  all_ = behind > 0 && behind < 8;
  if (behind > 0) return;

  // Even corners keep the GPU's 2 × 2 blocks where a whole drawing has them, and so the same
  // pixels.
  const double reach = margin * pixels.y / scene.picker().viewport().height + 2;
  const auto snap = [&](const Vec2& at) {
    return glm::ivec2(glm::clamp(2.0 * glm::floor(at / 2.0), Vec2(0), Vec2(pixels)));
  };
  PixelRect rect{snap(low - reach), snap(high + reach + 2.0)};
  if (rect.empty()) return;

  for (std::size_t i = 0; i < parts_.size();) {
    if (!overlap(parts_[i], rect)) {
      ++i;
      continue;
    }
    rect = {glm::min(rect.low, parts_[i].low), glm::max(rect.high, parts_[i].high)};
    parts_[i] = parts_.back();
    parts_.pop_back();
    i = 0;
  }
  parts_.push_back(rect);
  all_ = parts_.size() > kMostParts;
}

std::vector<PixelRect> Damage::take(const glm::ivec2& pixels) {
  std::vector<PixelRect> parts = std::exchange(parts_, {});
  if (std::exchange(all_, false)) return {{{0, 0}, pixels}};
  return parts;
}

}  // namespace raypick
