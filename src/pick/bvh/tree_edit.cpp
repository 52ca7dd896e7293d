// Moves one item. A small move stretches the boxes above it, and a large one takes the item out and
// puts it in again. Rebuilding, of a subtree or of everything, is paid for by the moves before it.
#include <algorithm>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// A node may stretch to this many times its built area before the item that does it has to move.
constexpr float kMostStretch = 2;

// The tree is built afresh once its wear passes this share of its items.
constexpr float kMostWear = 0.25F;

// The most wear that one node can add in one move. It bounds the average cost of a move.
constexpr float kMostWearPerNode = 8;

// A subtree is too deep for its items when they number less than this to the power of its height.
// 1.3 to the power of kMaxDepth is more than a tree can hold, so a path that long always has one.
constexpr double kLeastFanOut = 1.3;
constexpr unsigned kLeastHeightToRebuild = 8;

// The child whose box has to grow least to take in `box`, and then the smallest.
unsigned best_lane(const Node& node, const Box& box) {
  unsigned best = 0;
  std::pair<float, float> least{kFloatInfinity, kFloatInfinity};
  for (unsigned i = 0; i < 4; ++i) {
    if (node.children[i] == kNoChild) continue;
    const float area = node.box(i).area();
    const std::pair<float, float> cost{merge(node.box(i), box).area() - area, area};
    if (cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

// 4 if the node is full.
unsigned free_lane(const Node& node) {
  return static_cast<unsigned>(std::find(node.children.begin(), node.children.end(), kNoChild) -
                               node.children.begin());
}

}  // namespace

void Tree::retire(std::uint32_t index) {
  nodes_[index].clear();
  nodes_[index].place = kNoChild;
}

unsigned Tree::depth_of(std::uint32_t index) const {
  unsigned depth = 0;
  for (; index != kRoot; index = nodes_[index].place / 4) ++depth;
  return depth;
}

void Tree::update(std::uint32_t id, const Items& items) {
  const Box box = items.box(id, origin_);
  const Place place = places_[id];
  nodes_[place / 4].set_box(place % 4, box);
  if (refit_upward(place / 4, false)) return;
  remove(id);
  wear_ += 1;
  if (!insert(id, box, items) || wear_ > kMostWear * static_cast<float>(size())) build(items);
}

// Without care, it stops and returns false at a node that stretches too far.
bool Tree::refit_upward(std::uint32_t index, bool is_placed_with_care) {
  for (;;) {
    Node& node = nodes_[index];
    const Box box = node.bounds();
    const float area = box.area();
    if (is_placed_with_care && area > node.built_area) {
      wear_ += std::min((area - node.built_area) / (node.built_area + 1e-30F), kMostWearPerNode);
      node.built_area = area;
    }
    if (area > kMostStretch * node.built_area) return false;
    if (index == kRoot) return true;

    Node& parent = nodes_[node.place / 4];
    const Box before = parent.box(node.place % 4);
    const unsigned same =
        at_most(abs(before.low - box.low) + abs(before.high - box.high), Float4::all(0));
    if (!is_placed_with_care && (same & 7U) == 7U) return true;
    parent.set_box(node.place % 4, box);
    index = node.place / 4;
  }
}

void Tree::remove(std::uint32_t id) {
  const Place place = places_[id];
  std::uint32_t index = place / 4;
  Node& node = nodes_[index];
  node.children[place % 4] = kNoChild;
  node.set_box(place % 4, {});
  if (index != kRoot && std::count(node.children.begin(), node.children.end(), kNoChild) == 3) {
    // The only child takes its parent's place.
    const Place above = node.place;
    attach(above, *std::min_element(node.children.begin(), node.children.end()));
    nodes_[above / 4].set_box(above % 4, node.bounds());
    retire(index);
    index = above / 4;
  }
  refit_upward(index, true);
}

// False if it takes a build to make room.
bool Tree::insert(std::uint32_t id, const Box& box, const Items& items) {
  std::uint32_t index = kRoot;
  unsigned best = best_lane(nodes_[index], box);
  unsigned depth = 1;
  for (; is_node(nodes_[index].children[best]); ++depth) {
    index = nodes_[index].children[best];
    best = best_lane(nodes_[index], box);
  }

  if (free_lane(nodes_[index]) == 4) {
    // The item joins its best neighbour in a new node.
    if (spare_nodes() == 0) return false;
    const std::uint32_t pair = used_nodes_++;
    const Box neighbour = nodes_[index].box(best);
    nodes_[pair].clear();
    nodes_[pair].set_box(0, neighbour);
    nodes_[pair].built_area = merge(neighbour, box).area();
    attach(4 * pair, nodes_[index].children[best]);
    attach(4 * index + best, pair);
    index = pair;
    ++depth;
  }
  const unsigned vacant = free_lane(nodes_[index]);
  attach(4 * index + vacant, kItem | id);
  nodes_[index].set_box(vacant, box);
  refit_upward(index, true);
  return depth < kMaxDepth || rebalance(index, items);
}

// As in a scapegoat tree: rebuilds the lowest subtree above `index` that is too deep for its items.
bool Tree::rebalance(std::uint32_t index, const Items& items) {
  std::uint32_t count = count_items(index);
  unsigned height = 1;
  for (double due = kLeastFanOut; height < kLeastHeightToRebuild || count >= due;
       due *= kLeastFanOut, ++height) {
    const std::uint32_t parent = nodes_[index].place / 4;
    if (parent == kRoot) return false;
    for (const std::uint32_t sibling : nodes_[parent].children) {
      if (sibling != index) count += count_items(sibling);
    }
    index = parent;
  }
  if (spare_nodes() <= most_nodes_for(count)) return false;
  const Place place = nodes_[index].place;
  take_apart(index, keys_.data());
  build_subtree(place, count, height / 2, items);
  return true;
}

std::uint32_t Tree::count_items(std::uint32_t child) const {
  if (!is_node(child)) return child == kNoChild ? 0 : 1;
  std::uint32_t count = 0;
  for (const std::uint32_t below : nodes_[child].children) count += count_items(below);
  return count;
}

// Retires the nodes from `index` down and lists their items. Returns the end of the list.
Key* Tree::take_apart(std::uint32_t index, Key* keys) {
  for (const std::uint32_t child : nodes_[index].children) {
    if (is_node(child)) {
      keys = take_apart(child, keys);
    } else if (child != kNoChild) {
      *keys++ = {0, child & ~kItem};
    }
  }
  retire(index);
  return keys;
}

}  // namespace raypick
