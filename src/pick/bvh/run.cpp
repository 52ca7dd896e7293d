#include "pick/bvh/run.h"

#include <algorithm>
#include <array>

namespace raypick {
namespace {

// How many boxes to ask for at once.
constexpr std::uint32_t kBatch = 64;

}  // namespace

[[gnu::noinline]] void Run::sort(const Tree::Items& items, const Vec3& origin,
                                 float* scratch) const {
  float* const centres = scratch;
  auto* const unsorted = reinterpret_cast<Key*>(scratch);

  Box extent;
  std::array<std::uint32_t, kBatch> ids{};
  std::array<Box, kBatch> boxes;
  for (std::uint32_t start = 0; start < size; start += kBatch) {
    const std::uint32_t count = std::min(kBatch, size - start);
    for (std::uint32_t i = 0; i < count; ++i) ids[i] = first[start + i].id;
    items.bounds({ids.data(), count}, origin, boxes.data());
    for (std::uint32_t i = 0; i < count; ++i) {
      const Float4 centre = boxes[i].centre();
      centre.store(centres + 4 * (start + i));
      extent = merge(extent, {centre, centre});
    }
  }

  const MortonGrid grid(extent);
  for (std::uint32_t start = 0; start < size; start += 4) {
    std::array<std::uint32_t, 4> codes{};
    grid.codes(centres + 4 * start).store(codes.data());
    for (std::uint32_t i = 0; i < 4; ++i) {
      unsorted[start + i] = {codes[i], first[std::min(start + i, size - 1)].id};
    }
  }
  sort_by_code({unsorted, size}, {first, size});
}

}  // namespace raypick
