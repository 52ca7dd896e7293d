#include "pick/queries/depth_buffer.h"

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// No less than any stored float that was rounded from this number or a smaller one.
double rounded_up(double nearness) {
  return nearness + kSingleRounding * std::abs(nearness) + 1e-37;
}

}  // namespace

bool DepthBuffer::allocate(int columns, int rows) {
  columns_ = columns;
  rows_ = rows;
  // The spare ones let the last pixel be loaded as four lanes.
  if (!nearness_.grow(static_cast<std::size_t>(columns) * rows + 3)) return false;
  std::fill(nearness_.begin(), nearness_.end(), -kFloatInfinity);
  return true;
}

DepthBuffer::Span DepthBuffer::span(double low, double high, int count) {
  const double end = count;
  return {static_cast<int>(min(end, max(0.0, std::ceil(low)))),
          static_cast<int>(max(-1.0, min(end - 1, std::floor(high))))};
}

bool DepthBuffer::may_show(const Vec2& low, const Vec2& high, double nearness) const {
  const Span columns = span(low.x, high.x, columns_);
  if (columns.first > columns.last) return false;
  const Span rows = span(low.y, high.y, rows_);
  const Float4 nearest = splat(min(1e38, rounded_up(nearness)));
  for (int row = rows.first; row <= rows.last; ++row) {
    const float* const stored = &nearness_[static_cast<std::size_t>(row) * columns_];
    for (int column = columns.first; column <= columns.last; column += 4) {
      const unsigned showing = at_most(Float4::load(stored + column), nearest);
      if (showing != 0 && column + std::countr_zero(showing) <= columns.last) return true;
    }
  }
  return false;
}

// False ends the primitive.
inline bool DepthBuffer::draw_pixel(int column, int row, double nearness) {
  float& stored = nearness_[static_cast<std::size_t>(row) * columns_ + column];
  if ((is_probing ? rounded_up(nearness) : nearness) < stored) return true;
  if (filter && !std::exchange(filter, {})()) return false;
  stored = is_probing ? kFloatInfinity : static_cast<float>(nearness);
  return !is_probing || probe(column, row);
}

void DepthBuffer::draw_triangle(const Vec3& a, const Vec3& b, const Vec3& c, Side side,
                                const Error& error) {
  const Vec2 low{min(min(a.x, b.x), c.x), min(min(a.y, b.y), c.y)};
  const Vec2 high{max(max(a.x, b.x), c.x), max(max(a.y, b.y), c.y)};
  const double size = high.x - low.x + high.y - low.y;
  const double blur = error.pixels + 4 * kRounding * size;
  // One that is no wider than its blur has no certain side, and no certain slope.
  const Vec3 normal = glm::cross(b - a, c - a);
  const bool is_edge_on = !(std::abs(normal.z) > 4 * blur * size);
  if (is_edge_on ? !is_probing : is_culled(side, normal.z > 0)) return;
  const double growth = outward() * blur;
  const double nearest = max(max(a.z, b.z), c.z);
  if (!may_show(low - growth, high + growth, nearest + error.nearness)) return;
  count_work();

  const double scale = is_edge_on ? 0 : -1 / normal.z;
  const double slack =
      std::abs(scale) * (4 * blur * size * (nearest - min(min(a.z, b.z), c.z)) +
                         error.slopes * max(std::abs(normal.x), std::abs(normal.y)));
  const double at_a = (is_edge_on ? nearest : a.z) + outward() * (slack + error.nearness);

  // Each edge that is not level limits a row on the left or on the right.
  struct Limit {
    double at_zero = -kInfinity;
    double slope = 0;
  };
  std::array<Limit, 3> lefts;
  std::array<Limit, 3> rights;  // Negated.
  const std::array corners{&a, &b, &c, &a};
  for (int i = 0; i < 3; ++i) {
    const Vec3& from = *corners[i];
    const Vec3 edge = *corners[i + 1] - from;
    if (edge.y == 0) continue;
    const double sign = (edge.y < 0) == (normal.z > 0) ? 1 : -1;
    const double run = sign * edge.x / edge.y;
    (sign > 0 ? lefts : rights)[i] = {sign * from.x - run * from.y - growth * (1 + std::abs(run)),
                                      run};
  }
  const Span rows = span(low.y - growth, high.y + growth, rows_);
  for (int row = rows.first; row <= rows.last; ++row) {
    double left = low.x - growth;
    double right = -high.x - growth;
    for (int i = 0; i < 3; ++i) {
      left = max(left, lefts[i].at_zero + lefts[i].slope * row);
      right = max(right, rights[i].at_zero + rights[i].slope * row);
    }
    const Span run = span(left, -right, columns_);
    const double at_zero = at_a + scale * (normal.y * (row - a.y) - normal.x * a.x);
    for (int column = run.first; column <= run.last; ++column) {
      if (!draw_pixel(column, row, at_zero + scale * normal.x * column)) return;
    }
  }
}

void DepthBuffer::draw_thin(const Vec3& from, const Vec3& to, bool is_point, double radius,
                            const Error& error) {
  count_work();
  const Vec3 edge = to - from;
  const double length = glm::length(Vec2(edge));
  const double blur = error.pixels + 4 * kRounding * length;
  const double reach = radius + outward() * blur;
  const double slack = error.nearness + std::abs(edge.z) * min(1.0, 4 * blur / length);
  const Vec2 along = Vec2(edge) / (length * length + 1e-300);
  const double rise = edge.y == 0 ? 1e-300 : edge.y;
  const auto share = [](double value) { return min(1.0, max(0.0, value)); };
  const Span rows = span(min(from.y, to.y) - reach, max(from.y, to.y) + reach, rows_);
  for (int row = rows.first; row <= rows.last && reach > 0; ++row) {
    // The ends of the part that is within reach of this row.
    const double y = row - from.y;
    const double first = from.x + edge.x * share((y - reach) / rise);
    const double last = from.x + edge.x * share((y + reach) / rise);
    const Span run = span(min(first, last) - reach, max(first, last) + reach, columns_);
    for (int column = run.first; column <= run.last; ++column) {
      const Vec2 offset{column - from.x, y};
      const double nearest = share(glm::dot(offset, along));
      const Vec2 aside = offset - Vec2(edge) * nearest;
      if (!is_point && glm::dot(aside, aside) > reach * reach) continue;
      if (!draw_pixel(column, row, from.z + edge.z * nearest + outward() * slack)) return;
    }
  }
}

void DepthBuffer::probe_rest(bool even_if_covered) {
  const float* stored = nearness_.data();
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column, ++stored) {
      if (even_if_covered ? *stored < kFloatInfinity : *stored == -kFloatInfinity)
        probe(column, row);
    }
  }
}

}  // namespace raypick
