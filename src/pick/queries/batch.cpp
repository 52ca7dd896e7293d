// The nearest cube at each of many pixels.
#include "pick/bvh/morton.h"
#include "pick/picker.h"

namespace raypick {
namespace {

// A smaller field stays in the processor's cache, whatever the order of the rays.
constexpr std::uint32_t kLeastCubesToSortFor = 16'384;

// Numbers the viewport's 512 x 512 tiles so that neighbours tend to have close numbers.
std::uint32_t tile_code(const Vec2& pixel, const Viewport& viewport) {
  const auto tile = [](double share) {
    return static_cast<std::uint32_t>(static_cast<int>(max(0.0, min(1.0, share)) * 511));
  };
  const auto spaced = [](std::uint32_t bits) {
    return (bits & 0700U) << 6 | (bits & 070U) << 3 | (bits & 07U);
  };
  return spaced(tile((pixel.y - viewport.y) / viewport.height)) << 3 |
         spaced(tile((pixel.x - viewport.x) / viewport.width));
}

// Rays that are close on the screen meet the same nodes, and taking them together fetches each
// node once. The order is the second half of the result, which is empty when memory runs out.
Buffer<Key> order_by_tile(std::span<const Vec2> pixels, const Viewport& viewport) {
  Buffer<Key> keys;
  const std::size_t count = pixels.size();
  if (!keys.grow(2 * count)) return keys;
  for (std::uint32_t i = 0; i < count; ++i) keys[i] = {tile_code(pixels[i], viewport), i};
  sort_by_code({keys.data(), count}, {keys.data() + count, count});
  return keys;
}

}  // namespace

void Picker::pick_many(std::span<const Vec2> pixels, const Query& query,
                       std::span<std::int32_t> ids, std::span<double> distances) const {
  const bool is_plain = query.test == Test::kExact && !query.filter;
  const Query cubes_alone{.test = query.test, .filter = query.filter, .cubes_only = true};
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    ids[i] = -1;
    distances[i] = kInfinity;
    if (is_plain) continue;
    if (const std::optional<Hit> hit = pick(pixels[i], cubes_alone)) {
      ids[i] = static_cast<std::int32_t>(hit->id);
      distances[i] = hit->distance;
    }
  }
  if (!is_plain) return;

  const Buffer<Key> order =
      cubes_.size() < kLeastCubesToSortFor ? Buffer<Key>() : order_by_tile(pixels, viewport_);
  const auto aim = [&](Tree::Errand& errand) {
    if (!order.empty()) errand.index = order[pixels.size() + errand.index].id;
    const Vec2& pixel = pixels[errand.index];
    if (!viewport_.contains(pixel)) return false;
    const Sightline line = sightline(pixel);
    errand.ray = line.ray;
    errand.range = line.range;
    return true;
  };
  cubes_.nearest_of_each(aim, ids, distances);
}

}  // namespace raypick
