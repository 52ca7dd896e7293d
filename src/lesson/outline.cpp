#include "lesson/outline.h"

#include <cmath>
#include <optional>

namespace raypick::lesson {
namespace {

constexpr int kGridSide = 32;
constexpr int kHalvings = 18;
constexpr int kMaxDepth = 12;
constexpr double kTolerance = 1e-4;

double cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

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

// Each spoke from the middle of a convex region crosses its edge once.
struct Tracer {
  Region contains;
  Viewport viewport;
  Vec2 middle;
  Outline outline;

  [[nodiscard]] double size() const { return viewport.width + viewport.height; }

  [[nodiscard]] Vec2 edge_toward(const Vec2& direction) const {
    Vec2 inside = middle;
    Vec2 outside = middle + size() * direction;
    for (int i = 0; i < kHalvings; ++i) {
      const Vec2 half_way = (inside + outside) / 2.0;
      (viewport.contains(half_way) && contains(half_way) ? inside : outside) = half_way;
    }
    return inside;
  }

  // Adds the edge after `from`, up to `to`. Spokes crowd only at curves and corners.
  void follow(const Vec2& from, const Vec2& to, int depth) {
    const Vec2 chord = to - from;
    const Vec2 between = (from + to) / 2.0 - middle;
    if (depth == kMaxDepth || between == Vec2(0)) return outline.push_back(to);
    const Vec2 edge = edge_toward(glm::normalize(between));
    if (std::abs(cross(chord, edge - from)) <= kTolerance * size() * glm::length(chord)) {
      outline.push_back(edge);
      return outline.push_back(to);
    }
    follow(from, edge, depth + 1);
    follow(edge, to, depth + 1);
  }
};

}  // namespace

Outline trace_outline(Region contains, const Viewport& viewport) {
  const std::optional<Vec2> middle = middle_of(contains, viewport);
  if (!middle) return {};
  Tracer tracer{contains, viewport, *middle, {}};
  Vec2 direction{1, 0};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 next{-direction.y, direction.x};
    tracer.follow(tracer.edge_toward(direction), tracer.edge_toward(next), 0);
    direction = next;
  }
  return tracer.outline;
}

double area_of(const Outline& outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
  }
  return std::abs(twice) / 2;
}

}  // namespace raypick::lesson
