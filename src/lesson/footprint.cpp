#include "lesson/footprint.h"

#include <cmath>
#include <optional>

namespace raypick::lesson {
namespace {

constexpr int kGridSide = 32;
constexpr int kSpokes = 180;
constexpr int kHalvings = 13;

using Region = FunctionRef<bool(const Vec2&)>;

std::optional<Vec2> middle_of(Region contains, const Viewport& viewport) {
  Vec2 sum{0};
  double count = 0;
  for (int row = 0; row < kGridSide; ++row) {
    for (int column = 0; column < kGridSide; ++column) {
      const Vec2 centred = (2.0 * Vec2(column, row) + 1.0) / double{kGridSide} - 1.0;
      const Vec2 pixel = viewport.pixel_at(centred);
      if (!contains(pixel)) continue;
      sum += pixel;
      ++count;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

Vec2 edge_between(Region contains, Vec2 inside, Vec2 outside) {
  for (int i = 0; i < kHalvings; ++i) {
    const Vec2 half_way = (inside + outside) / 2.0;
    (contains(half_way) ? inside : outside) = half_way;
  }
  return inside;
}

}  // namespace

// Every mistake leaves the direction an affine function of the pixel, so a footprint is convex,
// and each spoke from its middle crosses the outline once.
std::vector<Vec2> footprint(const Bug& bug, const Picker& picker, std::uint32_t id) {
  const Viewport& viewport = picker.viewport();
  const auto alone = [id](Kind kind, std::uint32_t other) {
    return kind == Kind::kCube && other == id;
  };
  const auto contains = [&](const Vec2& pixel) {
    return viewport.contains(pixel) && misfire(bug, picker, pixel, alone).hit.has_value();
  };
  const std::optional<Vec2> middle = middle_of(contains, viewport);
  if (!middle) return {};

  std::vector<Vec2> outline(kSpokes);
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const double angle = 2 * kPi * spoke / kSpokes;
    const Vec2 reach = (viewport.width + viewport.height) * Vec2(std::cos(angle), std::sin(angle));
    outline[spoke] = edge_between(contains, *middle, *middle + reach);
  }
  return outline;
}

}  // namespace raypick::lesson
