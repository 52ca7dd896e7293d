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
  Lasso lasso;
  Buffer<Edge>& edges = lasso.edges_;
  if (!list_edges(points, edges)) return std::nullopt;

  // About one band for each edge. Long edges are in many bands, so a scribble gets fewer.
  const double height = max(bottom - top, 1.0);
  double rows = 0;
  for (const Edge& edge : edges) rows += min(edge.to.y - edge.from.y, height);
  const double affordable =
      (4.0 * static_cast<double>(edges.size()) + 1024) * height / max(rows, height);
  const auto bands =
      static_cast<std::uint32_t>(min(affordable, glm::clamp<double>(edges.size(), 1, kMostBands)));
  lasso.top_ = top;
  lasso.bands_per_pixel_ = bands / height;
  lasso.last_band_ = bands - 1;

  // A counting sort: sizes, then the ends of the runs, which filling from the back moves to their
  // starts.
  Buffer<Band>& all = lasso.bands_;
  if (!all.grow(bands + 1)) return std::nullopt;
  std::fill(all.begin(), all.end(), Band{});
  const auto for_each_entry = [&](FunctionRef<void(Band&, std::uint32_t)> visit) {
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
      const std::uint32_t last = lasso.band_of(edges[edge].to.y);
      for (std::uint32_t band = lasso.band_of(edges[edge].from.y); band <= last; ++band)
        visit(all[band], edge);
    }
  };
  for_each_entry([](Band& band, std::uint32_t edge) { band = {band.first_run + 1, edge + 1}; });
  for (std::uint32_t band = 1; band <= bands; ++band) {
    all[band].first_run += all[band - 1].first_run;
    all[band].end_above = std::max(all[band].end_above, all[band - 1].end_above);
  }
  if (!lasso.runs_.grow(all[bands].first_run)) return std::nullopt;
  for_each_entry([&](Band& band, std::uint32_t edge) { lasso.runs_[--band.first_run] = edge; });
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

// Each edge comes once: those that reach into the first band, then those that start below it.
template <typename Test>
bool Lasso::any_edge_between(double top, double bottom, Test test) const {
  const Band* const first = &bands_[band_of(top)];
  const std::uint32_t in_first = first[1].first_run - first->first_run;
  const std::uint32_t count = in_first + bands_[band_of(bottom)].end_above - first->end_above;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (test(edges_[i < in_first ? runs_[first->first_run + i] : first->end_above + i - in_first]))
      return true;
  }
  return false;
}

bool Lasso::contains(const Vec2& point) const {
  const Band* const band = &bands_[band_of(point.y)];
  bool is_inside = false;
  for (std::uint32_t i = band->first_run; i < band[1].first_run; ++i) {
    is_inside ^= passes_beside(edges_[runs_[i]], point);
  }
  return is_inside;
}

bool Lasso::any_edge(const Vec2& low, const Vec2& high, FunctionRef<bool(const Edge&)> test) const {
  const Vec2 from = low - kTouching;
  const Vec2 to = high + kTouching;
  return any_edge_between(
      from.y, to.y, [&](const Edge& edge) { return !is_clear_of(edge, from, to) && test(edge); });
}

Overlap Lasso::overlap(const Affine& box) const {
  const auto flat = [&](int column) {
    return FlatBoxes::Vector{splat(box[column].x), splat(box[column].y)};
  };
  return overlaps({flat(3), {flat(0), flat(1), flat(2)}, Float4::all(0)}).of(0);
}

// A box that no edge comes near is where its centre is.
[[gnu::flatten]] Overlaps Lasso::overlaps(const FlatBoxes& boxes) const {
  const Float4 x = boxes.centre.x;
  const Float4 y = boxes.centre.y;
  const auto& [a, b, c] = boxes.axes;
  const Float4 width = abs(a.x) + abs(b.x) + abs(c.x);
  const Float4 height = abs(a.y) + abs(b.y) + abs(c.y);
  const Float4 magnitude = abs(x) + abs(y) + width + height + boxes.blur;
  const Float4 blur = boxes.blur + Float4::all(kSingleRounding) * magnitude + splat(kTouching);
  const Float4 left = x - width - blur;
  const Float4 right = x + width + blur;
  // No product below overflows for these. The others stay in doubt.
  const Bits4 is_usable = magnitude <= Float4::all(1e18F);
  const Float4 top = choose(is_usable, y - height - blur, Float4::all(1e19F));
  const Float4 bottom = choose(is_usable, y + height + blur, Float4::all(-1e19F));

  unsigned clear = top_bits(is_usable);
  unsigned inside = 0;
  const auto leaves_none_clear = [&](const Edge& edge) {
    const Float4 from_x = splat(edge.from.x);
    const Float4 from_y = splat(edge.from.y);
    const Float4 to_x = splat(edge.to.x);
    const Float4 to_y = splat(edge.to.y);
    const Float4 least_x = min(from_x, to_x);
    const Float4 most_x = max(from_x, to_x);
    const Vec2 normal{edge.from.y - edge.to.y, edge.to.x - edge.from.x};
    const Float4 normal_x = splat(normal.x);
    const Float4 normal_y = splat(normal.y);
    const auto across = [&](const FlatBoxes::Vector& v) { return normal_x * v.x + normal_y * v.y; };
    const Float4 side = across(boxes.centre) - splat(glm::dot(normal, edge.from));
    const Float4 reach = abs(across(boxes.axes[0])) + abs(across(boxes.axes[1])) +
                         abs(across(boxes.axes[2])) + (abs(normal_x) + abs(normal_y)) * blur +
                         Float4::all(1e-30F);
    clear &= ~top_bits((least_x <= right) & (left <= most_x) & (from_y <= bottom) & (top <= to_y) &
                       (abs(side) <= reach));
    // Rounding may bring an edge's end into a row that only its line crosses, far from there.
    const Bits4 is_to_the_right = (x <= most_x) & ((x <= least_x) | (Float4::all(0) <= side));
    inside ^= (at_most(from_y, y) ^ at_most(to_y, y)) & top_bits(is_to_the_right);
    return clear == 0;
  };
  if (clear != 0)
    any_edge_between(-largest_lane(Float4::all(0) - top), largest_lane(bottom), leaves_none_clear);
  return {clear & ~inside, clear & inside};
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
