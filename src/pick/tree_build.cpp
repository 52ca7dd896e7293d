// Builds the tree: sort the items into Morton order, then cut the array where the codes part.
#include <algorithm>

#include "pick/tree.h"

namespace raypick {
namespace {

// A build leaves the rest of kMaxDepth for insertions.
constexpr unsigned kBuildLevels = 40;

// Refitting gives way to a build when the average node has grown this much in area.
constexpr double kMostDecay = 1.5;

// The median of a few items' centres. An outlier cannot drag it away from the rest.
Vec3 typical_position(const Tree::Items& items, std::uint32_t count) {
  constexpr std::uint32_t kSamples = 15;
  std::array<std::array<double, kSamples>, 3> sorted{};
  std::uint32_t taken = 0;
  for (std::uint32_t id = 0; id < count && taken < kSamples; ++id) {
    const Box box = items.bounds(id, Vec3(0));
    if (box.is_empty()) continue;
    const Vec3 centre = from_lanes(box.centre());
    for (int axis = 0; axis < 3; ++axis) {
      auto& values = sorted[axis];
      std::uint32_t at = taken;
      for (; at > 0 && values[at - 1] > centre[axis]; --at) values[at] = values[at - 1];
      values[at] = centre[axis];
    }
    ++taken;
    id += count / (kSamples + 1);
  }
  return {sorted[0][taken / 2], sorted[1][taken / 2], sorted[2][taken / 2]};
}

// The levels that a perfectly even tree needs.
unsigned fewest_levels(std::size_t count) {
  return static_cast<unsigned>(33 - std::countl_zero(static_cast<std::uint32_t>(count - 1))) / 2;
}

// A run of sorted keys that will become one child.
struct Run {
  Key* first = nullptr;
  std::uint32_t size = 0;

  // The bits in which its codes differ. The highest says how large a cell it spans.
  [[nodiscard]] std::uint32_t spread() const { return first->code ^ first[size - 1].code; }

  // How many keys lie in the lower half of that cell.
  [[nodiscard]] std::uint32_t lower_half() const {
    if (spread() == 0) return size / 2;
    const std::uint32_t bit = 0x8000'0000U >> std::countl_zero(spread());
    std::uint32_t low = 0;
    for (std::uint32_t left = size; left > 1; left -= left / 2) {
      low += (first[low + left / 2].code & bit) == 0 ? left / 2 : 0;
    }
    return low + 1;
  }
};

struct Runs {
  std::array<Run, 4> runs;
  unsigned count = 0;
};

Runs cut_evenly(Run run) {
  Runs result;
  for (; result.count < 4 && run.size > 0; ++result.count) {
    const std::uint32_t size = (run.size + 3 - result.count) / (4 - result.count);
    result.runs[result.count] = {run.first, size};
    run = {run.first + size, run.size - size};
  }
  return result;
}

// Halves the widest run until there are four. A run of up to four fits one node, so it is cut only
// if its items can all become children of this one.
Runs cut_by_space(const Run& whole) {
  Runs result{{whole}, 1};
  while (result.count < 4) {
    Run* widest = nullptr;
    std::uint64_t best = 0;
    for (unsigned i = 0; i < result.count; ++i) {
      Run& run = result.runs[i];
      const bool worth_cutting = run.size > 4 || (run.size > 1 && result.count + run.size <= 5);
      const std::uint64_t width =
          (run.size > 4 ? 1ULL << 63 : 0) | std::uint64_t{run.spread()} << 32 | run.size;
      if (worth_cutting && width > best) {
        best = width;
        widest = &run;
      }
    }
    if (widest == nullptr) break;
    const std::uint32_t lower = widest->lower_half();
    result.runs[result.count++] = {widest->first + lower, widest->size - lower};
    widest->size = lower;
  }
  return result;
}

}  // namespace

class Tree::Builder {
 public:
  Builder(Tree& tree, const Items& items) : tree_(tree), items_(items) {}

  // Gives the keys codes on a grid that just covers them, and sorts them.
  void sort(const Run& run) const {
    const std::span<Key> keys(run.first, run.size);
    const auto centre = [&](const Key& key) {
      return items_.bounds(key.id, tree_.origin_).centre();
    };
    Box extent;
    for (const Key& key : keys) {
      const Float4 point = centre(key);
      extent = merge(extent, {point, point});
    }
    // The nodes that these keys will fill are still unused, and far larger than the keys.
    const std::span<Key> scratch(reinterpret_cast<Key*>(tree_.nodes_.data() + tree_.used_nodes_),
                                 keys.size());
    const MortonGrid grid(extent);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      scratch[i] = {grid.code(centre(keys[i])), keys[i].id};
    }
    sort_by_code(scratch, keys);
  }

  // Keys that share a code get a finer grid of their own, unless they share their very centre.
  Box fill(std::uint32_t index, const Run& run, unsigned levels, bool is_pile) {
    if (run.size > 4 && run.spread() == 0 && !is_pile) {
      sort(run);
      is_pile = run.spread() == 0;
    }
    const bool must_be_even = run.size <= 4 || is_pile || levels <= fewest_levels(run.size);
    const Runs parts = must_be_even ? cut_evenly(run) : cut_by_space(run);

    Node& node = tree_.nodes_[index];
    node.children.fill(kNoChild);
    std::array<Box, 4> boxes;
    for (unsigned i = 0; i < parts.count; ++i) {
      const Run& part = parts.runs[i];
      if (part.size == 1) {
        tree_.attach(4 * index + i, kItem | part.first->id);
        boxes[i] = items_.bounds(part.first->id, tree_.origin_);
      } else {
        const std::uint32_t child = tree_.take_node();
        tree_.attach(4 * index + i, child);
        boxes[i] = fill(child, part, levels - 1, is_pile);
      }
    }
    const Box box = node.set_boxes(boxes);
    node.built_area = box.area();
    return box;
  }

 private:
  Tree& tree_;
  const Items& items_;
};

bool Tree::allocate(std::uint32_t count) {
  Tree fresh;
  // A few more nodes than a build needs leave room for insertions.
  const std::uint32_t node_count = most_nodes_for(count) + count / 64 + 4;
  if (count > 0 &&
      !(fresh.nodes_.grow(node_count) && fresh.places_.grow(count) && fresh.keys_.grow(count))) {
    return false;
  }
  *this = std::move(fresh);
  return true;
}

void Tree::build(const Items& items) {
  if (size() == 0) return;
  origin_ = typical_position(items, size());
  used_nodes_ = 1;
  free_nodes_ = kNoChild;
  wear_ = 0;
  for (std::uint32_t id = 0; id < size(); ++id) keys_[id] = {0, id};
  build_subtree(kRoot, {keys_.data(), size()}, kBuildLevels, items);
  built_nodes_ = used_nodes_;
}

Box Tree::build_subtree(std::uint32_t index, std::span<Key> keys, unsigned levels,
                        const Items& items) {
  // The keys all have code 0, so the first thing that fill() does is to sort them.
  const Run run{keys.data(), static_cast<std::uint32_t>(keys.size())};
  return Builder(*this, items).fill(index, run, std::max(levels, fewest_levels(run.size)), false);
}

void Tree::refit(const Items& items) {
  if (size() == 0) return;
  double decay = 0;
  const double area = refit_subtree(kRoot, items, decay).area();
  // A scene that shrinks as a whole should have smaller nodes to show for it.
  const double shrinkage =
      std::clamp((area + 1e-30) / (nodes_[kRoot].built_area + 1e-30), 1e-6, 1.0);
  if (decay > kMostDecay * shrinkage * built_nodes_) build(items);
}

Box Tree::refit_subtree(std::uint32_t index, const Items& items, double& decay) {
  Node& node = nodes_[index];
  std::array<Box, 4> boxes;
  for (unsigned i = 0; i < 4; ++i) {
    const std::uint32_t child = node.children[i];
    if (is_node(child)) {
      boxes[i] = refit_subtree(child, items, decay);
    } else if (child != kNoChild) {
      boxes[i] = items.bounds(child & ~kItem, origin_);
    }
  }
  const Box box = node.set_boxes(boxes);
  decay += box.area() / (node.built_area + 1e-30);
  return box;
}

}  // namespace raypick
