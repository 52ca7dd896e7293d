// The tree's invariants, for builds with assertions.
#include <algorithm>
#include <cassert>

#include "pick/bvh/tree.h"

namespace raypick {

void Tree::validate([[maybe_unused]] const Items& items) const {
#ifndef NDEBUG
  const auto holds = [](const Box& outer, const Box& inner) {
    return inner.is_empty() ||
           (at_most(outer.low, inner.low) & at_most(inner.high, outer.high) & 7U) == 7U;
  };
  std::uint32_t leaves = 0;
  for (std::uint32_t id = 0; id < size(); ++id) {
    const Slot slot = slots_[id];
    const Box box = items.box(id, origin_);
    assert(!slot.is_none() || box.is_empty());
    if (slot.is_none()) continue;
    ++leaves;
    const Child child = nodes_[slot.node()].children[slot.lane()];
    assert(child.is_item() && child.index() == id);
    assert(holds(nodes_[slot.node()].box(slot.lane()), box));
  }
  assert(leaves == leaf_count_);

  std::uint32_t unused = 0;
  for (std::uint32_t index = first_free_; index != kRoot; index = nodes_[index].next_free) ++unused;
  for (std::uint32_t index = 0; index < used_nodes_; ++index) {
    const Node& node = nodes_[index];
    if (index != kRoot && node.slot.is_none()) {
      assert(unused > 0 && node.child_count() == 0);
      --unused;
      continue;
    }
    assert(index == kRoot || node.child_count() > 1);
    std::uint32_t height = 0;
    for (unsigned lane = 0; lane < 4; ++lane) {
      const Child child = node.children[lane];
      height = std::max(height, height_of(child));
      assert(!child.is_none() || node.box(lane).is_empty());
      assert(!child.is_item() || slots_[child.index()] == Slot(index, lane));
      assert(!child.is_node() || nodes_[child.index()].slot == Slot(index, lane));
      assert(!child.is_node() || holds(node.box(lane), nodes_[child.index()].bounds()));
    }
    assert(node.height == height + 1 && node.height <= kMaxDepth);
  }
  assert(unused == 0);
#endif
}

}  // namespace raypick
