// Works out every box of the tree, from the items up, and leaves its shape as it is.
#include <algorithm>
#include <array>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// Refitting gives way to a build when the average node has grown this much in area.
constexpr float kMostDecay = 1.5F;

// The most that one node's growth counts for, so that the sum stays finite.
constexpr float kMostGrowth = 1e20F;

constexpr std::uint32_t kNodesAtATime = 32;

}  // namespace

void Tree::refit(const Items& items) {
  if (size() == 0) return;
  const float decay = fit_nodes(kRoot, items, false);
  // A scene that shrinks as a whole should have smaller nodes to show for it.
  const float shrinkage =
      std::clamp((bounds().area() + 1e-30F) / (nodes_[kRoot].built_area + 1e-30F), 1e-6F, 1.0F);
  if (decay > kMostDecay * shrinkage) build(items);
}

float Tree::fit_nodes(std::uint32_t first, const Items& items, bool are_new) {
  Node* const nodes = nodes_.data();
  std::array<std::uint32_t, 4 * kNodesAtATime> ids{};
  std::array<Place, 4 * kNodesAtATime> places{};
  std::array<Box, 4 * kNodesAtATime> boxes;
  double growth = 0;
  std::uint32_t fitted = 0;
  for (std::uint32_t end = used_nodes_; end > first;) {
    const std::uint32_t begin = end - std::min(kNodesAtATime, end - first);
    for (std::uint32_t index = begin; index < end; ++index) nodes[index].fetch();
    std::uint32_t count = 0;
    for (std::uint32_t index = begin; index < end; ++index) {
      for (unsigned i = 0; i < 4; ++i) {
        const std::uint32_t child = nodes[index].children[i];
        ids[count] = child & ~kItem;
        places[count] = 4 * index + i;
        count += is_item(child) ? 1 : 0;
      }
    }
    items.bounds({ids.data(), count}, origin_, boxes.data());
    for (std::uint32_t i = 0; i < count; ++i) nodes[places[i] / 4].set_box(places[i] % 4, boxes[i]);

    for (; end > begin; --end) {
      Node& node = nodes[end - 1];
      const Box box = node.bounds();
      if (are_new) node.built_area = box.area();
      if (node.place == kNoChild) continue;
      nodes[node.place / 4].set_box(node.place % 4, box);
      growth += std::min(kMostGrowth, box.area() / (node.built_area + 1e-30F));
      ++fitted;
    }
  }
  return static_cast<float>(growth / std::max(fitted, 1U));
}

}  // namespace raypick
