#include "pick/queries/lasso.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "pick/math/simd.h"
#include "pick/math/sort.h"

namespace raypick {
namespace {

// In pixels. It makes touching count, however a projection rounds.
constexpr double kTouching = 1e-9;

constexpr std::uint32_t kMostBands = 1024;

double cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

// Whether the edge crosses the point's row on its right. These two have no branches of their own,
// which would be hard to predict.
bool passes_beside(const Lasso::Edge& edge, const Vec2& point) {
  const auto& [from, to] = edge;
  return (from.y <= point.y) & (point.y < to.y) & (cross(to - from, point - from) > 0);
}

bool is_clear_of(const Lasso::Edge& edge, const Vec2& low, const Vec2& high) {
  const auto& [from, to] = edge;
  return max(max(low.x - max(from.x, to.x), min(from.x, to.x) - high.x),
             max(low.y - to.y, from.y - high.y)) > 0;
}

// An edge that is drawn twice has the same on both sides, so both copies are left out.
[[gnu::cold]] bool list_edges(std::span<const Vec2> points, Buffer<Lasso::Edge>& edges) {
  const auto order = [](const Lasso::Edge& e) {
    return std::tie(e.from.y, e.from.x, e.to.y, e.to.x);
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Lasso::Edge edge{points[i], points[(i + 1) % points.size()]};
    const Lasso::Edge reversed{edge.to, edge.from};
    if (edge.from != edge.to && !edges.push(order(edge) < order(reversed) ? edge : reversed))
      return false;
  }
  sort(edges, [&](const Lasso::Edge& a, const Lasso::Edge& b) { return order(a) < order(b); });
  std::size_t kept = 0;
  for (const Lasso::Edge& edge : edges) {
    if (kept > 0 && order(edges[kept - 1]) == order(edge)) {
      --kept;
    } else {
      edges[kept++] = edge;
    }
  }
  edges.resize(kept);
  return true;
}

// Whether an edge meets the hull of some points, grown by `margin`, which may be negative.
bool meets(const Lasso::Edge& edge, std::span<const Vec2> points, double margin) {
  const double length = glm::length(edge.to - edge.from);
  const Vec2 direction = (edge.to - edge.from) / length;
  const auto seen = [&](const Vec2& point) {
    return Vec2(glm::dot(direction, point - edge.from), cross(direction, point - edge.from));
  };
  // Where the edge's line is inside the hull: between the places where it crosses from a point on
  // one side to a point on the other.
  Range across{kInfinity, -kInfinity};
  Range along{kInfinity, -kInfinity};
  const auto include = [](Range& range, double value) {
    range = {min(range.near, value), max(range.far, value)};
  };
  for (const Vec2& point : points) {
    const Vec2 a = seen(point);
    include(across, a.y);
    if (std::abs(a.y) <= kTouching) include(along, a.x);
    if (a.y <= 0) continue;
    for (const Vec2& other : points) {
      const Vec2 b = seen(other);
      if (b.y < 0) include(along, a.x + (b.x - a.x) * a.y / (a.y - b.y));
    }
  }
  return across.near <= margin && across.far >= -margin && along.far >= -margin &&
         along.near <= length + margin;
}

}  // namespace

[[gnu::cold]] std::optional<Lasso> Lasso::through(std::span<const Vec2> points, double top,
                                                  double bottom) {
  Buffer<Edge> edges;
  if (!list_edges(points, edges)) return std::nullopt;

  // About one band for each edge. Long edges are in many bands, so a scribble gets fewer.
  const double height = max(bottom - top, 1.0);
  double rows = 0;
  for (const Edge& edge : edges) rows += min(edge.to.y - edge.from.y, height);
  const double affordable =
      (4.0 * static_cast<double>(edges.size()) + 1024) * height / max(rows, height);
  const auto bands =
      static_cast<std::uint32_t>(min(affordable, glm::clamp<double>(edges.size(), 1, kMostBands)));
  Lasso lasso;
  lasso.top_ = top;
  lasso.bands_per_pixel_ = bands / height;
  lasso.last_band_ = bands - 1;

  // A counting sort: sizes, then the ends of the runs, which filling from the back moves to their
  // starts.
  Buffer<std::uint32_t>& starts = lasso.starts_;
  if (!starts.grow(bands + 1)) return std::nullopt;
  std::fill(starts.begin(), starts.end(), 0);
  const auto for_each_entry = [&](FunctionRef<void(std::uint32_t&, const Edge&)> visit) {
    for (const Edge& edge : edges) {
      const std::uint32_t last = lasso.band_of(edge.to.y);
      for (std::uint32_t band = lasso.band_of(edge.from.y); band <= last; ++band)
        visit(starts[band], edge);
    }
  };
  for_each_entry([](std::uint32_t& size, const Edge&) { ++size; });
  for (std::uint32_t band = 1; band <= bands; ++band) starts[band] += starts[band - 1];
  if (!lasso.edges_.grow(starts[bands])) return std::nullopt;
  for_each_entry([&](std::uint32_t& end, const Edge& edge) { lasso.edges_[--end] = edge; });
  return lasso;
}

std::uint32_t Lasso::band_of(double y) const {
  // Adding 2^52 leaves the nearest whole number in the lowest bits. A cast is slow in WebAssembly,
  // which has to check it.
  const double shifted = min(max(0.0, (y - top_) * bands_per_pixel_), last_band_) + 0x1p52;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &shifted, sizeof bits);
  return static_cast<std::uint32_t>(bits);
}

bool Lasso::lies_in(const Viewport& viewport) const {
  return std::all_of(edges_.begin(), edges_.end(), [&](const Edge& edge) {
    return viewport.contains(edge.from) && viewport.contains(edge.to);
  });
}

bool Lasso::contains(const Vec2& point) const {
  const std::uint32_t band = band_of(point.y);
  bool is_inside = false;
  for (std::uint32_t i = starts_[band]; i < starts_[band + 1]; ++i) {
    is_inside ^= passes_beside(edges_[i], point);
  }
  return is_inside;
}

bool Lasso::any_edge(const Vec2& low, const Vec2& high, FunctionRef<bool(const Edge&)> test) const {
  const Vec2 from = low - kTouching;
  const Vec2 to = high + kTouching;
  const std::uint32_t first = band_of(from.y);
  const std::uint32_t last = band_of(to.y);
  for (std::uint32_t band = first; band <= last; ++band) {
    for (std::uint32_t i = starts_[band]; i < starts_[band + 1]; ++i) {
      const Edge& edge = edges_[i];
      if (is_clear_of(edge, from, to)) continue;
      const bool is_new = band == first || band_of(edge.from.y) == band;
      if (is_new && test(edge)) return true;
    }
  }
  return false;
}

// any_edge() and contains() in one loop, since each loop's end is a branch guessed wrong.
[[gnu::flatten]] Overlap Lasso::overlap(const Affine& box) const {
  const Vec2 centre(box[3]);
  const Vec2 half = Vec2(half_extent(box)) + kTouching;
  const std::uint32_t middle = band_of(centre.y);
  const std::uint32_t first_of_middle = starts_[middle];
  const std::uint32_t count_in_middle = starts_[middle + 1] - first_of_middle;
  const std::uint32_t end = starts_[band_of(centre.y + half.y) + 1];
  bool is_inside = false;
  for (std::uint32_t i = starts_[band_of(centre.y - half.y)]; i < end; ++i) {
    const Edge& edge = edges_[i];
    is_inside ^= (i - first_of_middle < count_in_middle) & passes_beside(edge, centre);
    if (is_clear_of(edge, centre - half, centre + half)) continue;
    const Vec3 normal{edge.from.y - edge.to.y, edge.to.x - edge.from.x, 0};
    const double margin = kTouching * (std::abs(normal.x) + std::abs(normal.y));
    if (std::abs(glm::dot(Vec2(normal), centre - edge.from)) <= reach_along(box, normal) + margin)
      return Overlap::kPartial;
  }
  return is_inside ? Overlap::kInside : Overlap::kOutside;
}

bool Lasso::any_edge_meets(std::span<const Vec2> points, double margin) const {
  Vec2 low(kInfinity);
  Vec2 high(-kInfinity);
  for (const Vec2& point : points) {
    low = {min(low.x, point.x), min(low.y, point.y)};
    high = {max(high.x, point.x), max(high.y, point.y)};
  }
  return any_edge(low, high, [&](const Edge& edge) { return meets(edge, points, margin); });
}

bool Lasso::touches(std::span<const Vec2> points) const {
  return contains(points[0]) || any_edge_meets(points, kTouching);
}

bool Lasso::covers(std::span<const Vec2> points) const {
  Vec2 middle(0);
  for (const Vec2& point : points) middle += point / static_cast<double>(points.size());
  return touches({&middle, 1}) && !any_edge_meets(points, -kTouching);
}

}  // namespace raypick
