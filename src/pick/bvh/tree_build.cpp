// Builds the tree: sort the items into Morton order, then cut the array where the codes part.
#include <algorithm>
#include <array>
#include <bit>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// A build leaves the rest of kMaxDepth for insertions.
constexpr unsigned kBuildLevels = 40;

// How many boxes to ask for at once.
constexpr std::uint32_t kBatch = 64;

// The median of a few items' centres. An outlier cannot drag it away from the rest.
Vec3 typical_position(const Tree::Items& items, std::uint32_t count) {
  constexpr std::uint32_t kSamples = 15;
  std::array<std::array<double, kSamples>, 3> sorted{};
  std::uint32_t taken = 0;
  for (std::uint32_t id = 0; id < count && taken < kSamples; ++id) {
    const Box box = items.box(id, Vec3(0));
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

  // Keys that share a code get a finer grid of their own, unless they share their very centre.
  void fill(std::uint32_t index, const Run& run, unsigned levels, bool is_pile) const {
    if (run.size <= 4) return fill_with_items(index, run);
    if (run.spread() == 0 && !is_pile) {
      sort(run);
      is_pile = run.spread() == 0;
    }
    const bool must_be_even = is_pile || levels <= fewest_levels(run.size);
    const Runs parts = must_be_even ? cut_evenly(run) : cut_by_space(run);

    Node& node = tree_.nodes_[index];
    node.clear();
    for (unsigned i = 0; i < parts.count; ++i) {
      const Run& part = parts.runs[i];
      // Siblings lie side by side, since a ray that needs one is likely to need the next.
      tree_.attach(4 * index + i, part.size == 1 ? kItem | part.first->id : tree_.used_nodes_++);
    }
    for (unsigned i = 0; i < parts.count; ++i) {
      if (is_node(node.children[i])) fill(node.children[i], parts.runs[i], levels - 1, is_pile);
    }
  }

 private:
  void fill_with_items(std::uint32_t index, const Run& run) const {
    Node& node = tree_.nodes_[index];
    node.clear();
    // Past the end it places the last item again, which spares a branch that is hard to predict.
    for (std::uint32_t step = 0; step < 4; ++step) {
      const std::uint32_t i = std::min(step, run.size - 1);
      node.children[i] = kItem | run.first[i].id;
      tree_.places_[run.first[i].id] = 4 * index + i;
    }
  }

  // Gives the keys codes on a grid that just covers them, and sorts them.
  [[gnu::noinline]] void sort(const Run& run) const {
    // The nodes that these keys will fill are still unused, and far larger than all this.
    auto* const centres = reinterpret_cast<float*>(tree_.nodes_.data() + tree_.used_nodes_);
    auto* const unsorted = reinterpret_cast<Key*>(centres);

    Box extent;
    std::array<std::uint32_t, kBatch> ids{};
    std::array<Box, kBatch> boxes;
    for (std::uint32_t first = 0; first < run.size; first += kBatch) {
      const std::uint32_t count = std::min(kBatch, run.size - first);
      for (std::uint32_t i = 0; i < count; ++i) ids[i] = run.first[first + i].id;
      items_.bounds({ids.data(), count}, tree_.origin_, boxes.data());
      for (std::uint32_t i = 0; i < count; ++i) {
        const Float4 centre = boxes[i].centre();
        centre.store(centres + 4 * (first + i));
        extent = merge(extent, {centre, centre});
      }
    }

    const MortonGrid grid(extent);
    for (std::uint32_t first = 0; first < run.size; first += 4) {
      std::array<std::uint32_t, 4> codes{};
      grid.codes(centres + 4 * first).store(codes.data());
      for (std::uint32_t i = 0; i < 4; ++i) {
        unsorted[first + i] = {codes[i], run.first[std::min(first + i, run.size - 1)].id};
      }
    }
    sort_by_code({unsorted, run.size}, {run.first, run.size});
  }

  Tree& tree_;
  const Items& items_;
};

bool Tree::allocate(std::uint32_t count) {
  // A few more nodes than a build needs leave room for insertions.
  const std::uint32_t node_count = most_nodes_for(count) + count / 256 + 4;
  Tree fresh;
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
  used_nodes_ = 0;
  wear_ = 0;
  for (std::uint32_t id = 0; id < size(); ++id) keys_[id] = {0, id};
  build_subtree(kNoChild, size(), kBuildLevels, items);
}

void Tree::build_subtree(Place place, std::uint32_t count, unsigned levels, const Items& items) {
  const std::uint32_t top = used_nodes_++;
  // The keys all have code 0, so the first thing that fill() does is to sort them.
  Builder(*this, items)
      .fill(top, {keys_.data(), count}, std::max(levels, fewest_levels(count)), false);
  nodes_[top].place = place;
  if (place != kNoChild) attach(place, top);
  fit_nodes(top, items, true);
}

}  // namespace raypick
