// The nearest object at each of many pixels.
#include "pick/bvh/morton.h"
#include "pick/picker.h"
#include "pick/queries/along_ray.h"

namespace raypick {
namespace {

// A smaller scene stays in the processor's cache, whatever the order of the rays.
constexpr std::uint32_t kLeastItemsToSortFor = 16'384;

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

void Picker::pick_many(std::span<const Vec2> pixels, const Query& query, const Picks& picks) const {
  const auto write = [&](std::size_t i, const Rank& rank) {
    picks.ids[i] = rank.distance == kInfinity ? -1 : static_cast<std::int32_t>(rank.object.id);
    picks.distances[i] = rank.distance;
    picks.kinds[i] = rank.object.kind;
    picks.instances[i] = rank.object.instance;
  };
  const auto read = [&](std::size_t i) {
    return Rank(picks.distances[i],
                {picks.kinds[i], static_cast<std::uint32_t>(picks.ids[i]), picks.instances[i]});
  };
  for (std::size_t i = 0; i < pixels.size(); ++i) write(i, {});

  const bool is_large =
      cubes_.size() >= kLeastItemsToSortFor || (!query.cubes_only && meshes_.size() > 0);
  const Buffer<Key> order =
      is_large && viewport_.has_area() ? order_by_tile(pixels, viewport_) : Buffer<Key>();
  const auto start = [&](Tree::BatchRay& each) {
    if (!order.empty()) each.index = order[pixels.size() + each.index].id;
    if (!viewport_.contains(pixels[each.index])) return false;
    const Sightline line = sightline(pixels[each.index]);
    const double so_far = picks.distances[each.index];
    each.ray = line.ray;
    each.range = counted_range(line.ray, line.range, query);
    each.range.far = min(each.range.far, so_far + tie_margin(line.ray, so_far));
    return true;
  };

  Nearest nearest;
  for_each_store(query, [&](const Objects& store) {
    const auto test = [&](std::uint32_t item, Tree::BatchRay& each) {
      nearest.rank = read(each.index);
      nearest.test(store, item, each.ray, each.range, query);
      if (nearest.crossing) write(each.index, nearest.rank);
      nearest.crossing.reset();
    };
    const auto count = static_cast<std::uint32_t>(pixels.size());
    // Rays that take turns cannot grow their boxes, and fill too much of the stack to call back.
    const bool is_plain = store.overhang(query.test) == 0 && !query.filter && !query.accept;
    if (is_plain && store.tree().island_count() == 0) {
      return store.tree().main().traverse_batch(count, start, test, store.records());
    }
    for (std::uint32_t index = 0; index < count; ++index) {
      Tree::BatchRay each{index, {}, {}};
      if (!start(each)) continue;
      traverse(store, each.ray, each.range, query.test,
               [&](std::uint32_t item) { test(item, each); });
    }
  });
}

}  // namespace raypick
