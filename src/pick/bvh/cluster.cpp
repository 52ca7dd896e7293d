// Morton order cuts the items into small cells. It would leave a quarter of the clusters' room
// empty, so each cell is then cut across its longest axis, at a multiple of four.
#include "pick/bvh/cluster.h"

#include <array>

namespace raypick {
namespace {

constexpr std::uint32_t kCellSize = 32;

struct Point {
  std::array<float, 3> centre;
  std::uint32_t id;
};

std::uint32_t cut_cell(std::span<Point> points, Key* keys) {
  const auto size = static_cast<std::uint32_t>(points.size());
  if (size <= 4) {
    for (const Point& point : points) *keys++ = {size, point.id};
    return 1;
  }
  Box extent;
  for (const Point& point : points) {
    const Float4 centre = Float4::of(point.centre[0], point.centre[1], point.centre[2], 0);
    extent = merge(extent, {centre, centre});
  }
  const Float4 lengths = extent.high - extent.low;
  const int axis = std::countr_zero(at_most(largest(lengths), lengths) | 4U);
  for (std::uint32_t i = 1; i < size; ++i) {
    const Point point = points[i];
    const float place = points[i].centre[axis];
    std::uint32_t at = i;
    for (; at > 0 && points[at - 1].centre[axis] > place; --at) points[at] = points[at - 1];
    points[at] = point;
  }
  const std::uint32_t lower = (size + 4) / 8 * 4;
  return cut_cell(points.first(lower), keys) + cut_cell(points.subspan(lower), keys + lower);
}

struct Clustering {
  const Tree::Items& items;
  float* scratch;

  [[nodiscard, gnu::noinline]] std::uint32_t fill_cell(const Run& run, const Vec3& origin) const {
    std::array<std::uint32_t, kCellSize> ids{};
    std::array<Box, kCellSize> boxes;
    std::array<Point, kCellSize> points;
    for (std::uint32_t i = 0; i < run.size; ++i) ids[i] = run.first[i].id;
    items.bounds({ids.data(), run.size}, origin, boxes.data());
    for (std::uint32_t i = 0; i < run.size; ++i) {
      const Float4 centre = boxes[i].centre();
      points[i] = {{lane<0>(centre), lane<1>(centre), lane<2>(centre)}, ids[i]};
    }
    return cut_cell({points.data(), run.size}, run.first);
  }

  // Keys that share a code get a finer grid, measured from among them, unless they share their
  // very centre.
  [[nodiscard]] std::uint32_t cut(const Run& run, Vec3 origin, bool is_coincident) const {
    if (run.spread() == 0 && !is_coincident) {
      origin = from_lanes(items.box(run.first->id, Vec3(0)).centre());
      run.sort(items, origin, scratch);
      is_coincident = run.spread() == 0;
    }
    if (run.size <= kCellSize) return fill_cell(run, origin);
    const std::uint32_t lower = run.lower_half();
    return cut({run.first, lower}, origin, is_coincident) +
           cut({run.first + lower, run.size - lower}, origin, is_coincident);
  }
};

}  // namespace

std::optional<std::uint32_t> cluster(std::span<Key> keys, const Tree::Items& items) {
  if (keys.empty()) return 0;
  Buffer<float> scratch;
  if (!scratch.grow(4 * (keys.size() + 3))) return std::nullopt;
  return Clustering{items, scratch.data()}.cut(
      {keys.data(), static_cast<std::uint32_t>(keys.size())}, Vec3(0), false);
}

}  // namespace raypick
