// Notices a tree that has become slow to search, whatever edits led there, by sampling it.
//
// A dead end is a node that holds a point although none of its children does. A search for a point
// meets a few in a good tree, and thousands where the nodes overlap. Unlike the count of nodes
// opened, theirs does not grow with the items that truly lie there.
//
// An item is blurred if it is so far from the tree's origin that its box is mostly padding.
#include <algorithm>
#include <array>
#include <bit>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// No search of a smaller tree is slow.
constexpr std::uint32_t kLeastItemsToSample = 64;

constexpr unsigned kMostNodesToProbe = 256;
constexpr std::uint32_t kEditsBetweenProbes = 32;

// A build is paid for by edits to this share of the items.
constexpr std::uint32_t kItemsForEachEdit = 8;

float most_dead_ends(float when_built) { return 2 * when_built + 8; }

bool is_mostly_padding(const Box& box) {
  const Float4 padding = padding_for(max(abs(box.low), abs(box.high)));
  return !box.is_empty() && lane<0>(largest(box.high - box.low)) < 16 * lane<0>(padding);
}

}  // namespace

// By a random walk down from the root.
Slot Tree::sample_leaf(std::uint32_t seed) const {
  for (std::uint32_t index = kRoot;;) {
    seed = (seed ^ seed >> 15) * 0x2C1B'3C6DU + 0x297A'2D39U;
    unsigned lane = seed >> 30;
    while (nodes_[index].children[lane].is_none()) lane = (lane + 1) % 4;
    if (nodes_[index].children[lane].is_item()) return {index, lane};
    index = nodes_[index].children[lane].index();
  }
}

std::uint32_t Tree::sample_item(std::uint32_t number, bool in_proportion) const {
  const std::uint32_t seed = 0x9E37'79B9U * number;
  Slot slot = in_proportion ? slots_[std::uint64_t{seed} * size() >> 32] : Slot::none();
  if (slot.is_none()) slot = sample_leaf(seed);
  return nodes_[slot.node()].children[slot.lane()].index();
}

bool Tree::is_blurred(std::uint32_t id) const {
  const Slot slot = slots_[id];
  return !slot.is_none() && is_mostly_padding(nodes_[slot.node()].box(slot.lane()));
}

unsigned Tree::dead_ends_at(Float4 point) const {
  const std::array axes{spread<0>(point), spread<1>(point), spread<2>(point)};
  std::array<std::uint32_t, 3 * kMaxDepth + 4> stack;
  std::size_t size = 0;
  stack[size++] = kRoot;
  unsigned dead_ends = 0;
  for (unsigned opened = 0; size > 0 && opened < kMostNodesToProbe; ++opened) {
    count_work();
    const Node& node = nodes_[stack[--size]];
    unsigned holding = 15;
    for (unsigned axis = 0; axis < 3; ++axis) {
      holding &=
          at_most(node.side(2 * axis), axes[axis]) & at_most(axes[axis], node.side(2 * axis + 1));
    }
    dead_ends += holding == 0 ? 1 : 0;
    for (; holding != 0; holding &= holding - 1) {
      const Child child = node.children[std::countr_zero(holding)];
      if (child.is_node()) stack[size++] = child.index();
    }
  }
  return dead_ends;
}

float Tree::sample_dead_ends() const {
  if (leaf_count_ < kLeastItemsToSample) return 0;
  const std::uint32_t samples = std::clamp(leaf_count_ / 1024, std::min(leaf_count_ / 32, 8U), 32U);
  unsigned total = 0;
  for (std::uint32_t i = 0; i < samples; ++i) {
    const Slot slot = sample_leaf(0x9E37'79B9U * (edits_ + i));
    total += dead_ends_at(nodes_[slot.node()].box(slot.lane()).centre());
  }
  return static_cast<float>(total) / static_cast<float>(samples);
}

bool Tree::has_many_dead_ends() const {
  return sample_dead_ends() > most_dead_ends(built_dead_ends_);
}

bool Tree::needs_rebuild_after_edit(const Box& box, const Items& items) {
  ++edits_;
  if (edits_ % kEditsBetweenProbes != 0 || edits_ < leaf_count_ / kItemsForEachEdit) return false;
  if (is_mostly_padding(box) && recentre(items)) return true;
  // One probe is cheap, and the whole sample is only to be sure.
  return static_cast<float>(dead_ends_at(box.centre())) > most_dead_ends(built_dead_ends_) &&
         has_many_dead_ends();
}

// The first guess, for a tree with nothing in it.
void Tree::seed_origin(std::uint32_t id, const Items& items) {
  const Box box = items.box(id, Vec3(0));
  origin_ = is_mostly_padding(box) ? from_lanes(box.centre()) : Vec3(0);
}

// Moves the origin if many more of the items would be sharp. A build must follow.
bool Tree::recentre(const Items& items) {
  if (leaf_count_ < kLeastItemsToSample) return false;
  // Walks find the small clusters. The other half of the sample is in proportion to the items.
  constexpr std::uint32_t kSamples = 32;
  std::array<std::uint32_t, kSamples> ids{};
  // Fewer are enough to come upon a crowd in a small tree.
  const std::uint32_t first_look = std::min(kSamples, leaf_count_ / 16);
  bool is_any_blurred = false;
  for (std::uint32_t i = 0; i < kSamples; ++i) {
    if (i == first_look && !is_any_blurred) return false;
    ids[i] = sample_item(i, i < kSamples / 2);
    is_any_blurred = is_any_blurred || is_blurred(ids[i]);
  }
  if (!is_any_blurred) return false;

  // Items in one place count once: they are parked there, and no origin tells them apart.
  const auto count_sharp = [&](const Vec3& origin, std::uint32_t samples) {
    std::array<Box, kSamples> boxes;
    items.bounds({ids.data(), samples}, origin, boxes.data());
    unsigned count = 0;
    for (const Box& box : boxes) {
      if (box.is_empty() || is_mostly_padding(box)) continue;
      const Box* first = boxes.data();
      while (from_lanes(first->centre()) != from_lanes(box.centre())) ++first;
      count += first == &box ? 1 : 0;
    }
    return count;
  };
  // The world's origin wins if it suits a fair share, since what is far from it is often parked.
  const auto score = [&](const Vec3& origin) {
    return origin == Vec3(0) && count_sharp(origin, kSamples / 2) > 1
               ? 4 * kSamples
               : count_sharp(origin, kSamples);
  };
  const Vec3 before = origin_;
  unsigned most = 2 * score(before);
  if (most >= 4 * kSamples) return false;
  const auto consider = [&](const Vec3& origin) {
    const unsigned value = score(origin);
    if (value <= most) return;
    most = value;
    origin_ = origin;
  };
  consider(Vec3(0));
  for (const std::uint32_t id : ids) {
    const Box box = items.box(id, Vec3(0));
    if (is_mostly_padding(box)) consider(from_lanes(box.centre()));
  }
  return origin_ != before;
}

}  // namespace raypick
