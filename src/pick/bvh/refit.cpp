// Works out every box of the tree, from the items up, and leaves its shape as it is.
#include <algorithm>
#include <array>
#include <bit>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// Refitting gives way to a build when the average node has grown this much in area.
constexpr float kMostDecay = 1.5F;

// The most that one node's growth counts for, so that the sum stays finite.
constexpr float kMostGrowth = 1e20F;

constexpr std::uint32_t kNodesAtATime = 32;

}  // namespace

bool Tree::try_refit(const Items& items) {
  if (leaf_count_ == 0) return false;
  const float decay = fit_nodes(items, false);
  // A scene that shrinks as a whole should have smaller nodes to show for it.
  const float shrinkage =
      std::clamp((bounds().area() + 1e-30F) / (nodes_[kRoot].settled_area + 1e-30F), 1e-6F, 1.0F);
  if (decay > kMostDecay * shrinkage || has_many_dead_ends() || recentre(items)) return false;

  // Items that were empty may be so no longer. Past a point, a build takes them in sooner.
  std::uint32_t insertions = 0;
  for (std::uint32_t id = 0; id < size() && leaf_count_ < size(); ++id) {
    if (!slots_[id].is_none() || items.box(id, origin_).is_empty()) continue;
    if (++insertions > size() / 32) return false;
    update(id, items);
  }
  return true;
}

float Tree::fit_nodes(const Items& items, bool are_new) {
  Node* const nodes = nodes_.data();
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): written first.
  std::array<std::uint32_t, 4 * kNodesAtATime> ids;
  std::array<Slot, 4 * kNodesAtATime> slots;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init)
  std::array<Box, 4 * kNodesAtATime> boxes;
  double growth = 0;
  double areas = 0;
  Float4 least_area = Float4::all(kFloatInfinity);
  std::uint32_t fitted = 0;
  for (std::uint32_t end = used_nodes_; end > 0;) {
    const std::uint32_t begin = end - std::min(kNodesAtATime, end);
    for (std::uint32_t index = begin; index < end; ++index) nodes[index].fetch();
    std::uint32_t count = 0;
    for (std::uint32_t index = begin; index < end; ++index) {
      for (unsigned i = 0; i < 4; ++i) {
        const Child child = nodes[index].children[i];
        ids[count] = child.index();
        slots[count] = {index, i};
        count += child.is_item() ? 1 : 0;
      }
    }
    items.bounds({ids.data(), count}, origin_, boxes.data());
    for (std::uint32_t i = 0; i < count; ++i) set_box(slots[i], boxes[i]);

    for (; end > begin; --end) {
      Node& node = nodes[end - 1];
      const Box box = node.bounds();
      const float area = box.area();
      if (are_new) node.settled_area = area;
      if (node.slot.is_none()) continue;
      set_box(node.slot, box);
      // A build puts each parent before its children. One that an edit put later has had its turn.
      if (node.slot.node() >= end) refit_ancestors(node.slot.node());
      growth += std::min(kMostGrowth, area / (node.settled_area + 1e-30F));
      areas += area;
      least_area = min(least_area, Float4::all(area));
      ++fitted;
    }
  }
  least_area_ = std::min(lane<0>(least_area), bounds().area());
  // Opening several nodes together pays in a volume, where a ray needs most of them anyway. On a
  // surface the nearest usually has the hit.
  const double levels = std::bit_width(leaf_count_) / 2.0;
  const double nodes_a_level = areas / (bounds().area() + 1e-30F) / levels;
  nodes_at_a_time_ = nodes_a_level < 1.25 ? 1 : nodes_a_level < 2 ? 2 : kMostNodesAtATime;
  return static_cast<float>(growth / std::max(fitted, 1U));
}

void Tree::refit_ancestors(std::uint32_t index) {
  for (; index != kRoot; index = nodes_[index].slot.node()) {
    set_box(nodes_[index].slot, nodes_[index].bounds());
  }
}

}  // namespace raypick
