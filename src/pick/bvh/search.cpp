// The search behind a radius, a near miss, and the faces of one object in a region.
#include <algorithm>
#include <bit>

#include "pick/bvh/stack.h"

namespace raypick {

void Tree::search(const Measure& measure, const Placement& placement, Leaf leaf) const {
  if (is_empty()) return;
  const auto measure_placed = [&](const Affine& box) {
    if (placement.matrix == nullptr) return measure.bound(box);
    return measure.bound(compose(*placement.matrix, box));
  };
  const auto bound_of = [&](const Box& box, Child child) {
    const double first = measure_placed(box.placed(origin_, placement.overhang));
    const bool is_final = first == Measure::kInside || !measure.admits(first);
    if (is_final || placement.oriented.empty() || !child.is_node()) return first;
    const double second = measure_placed(placement.oriented[child.index()]);
    return second == Measure::kInside ? second : std::max(first, second);
  };

  // Depth first, it would go through all of a subtree in which nothing counts, such as culled
  // faces.
  SearchStack<128> stack;
  while (!stack.empty() && measure.limit != Measure::kStop) {
    const auto [child, bound] = stack.pop();
    if (!measure.admits(bound)) continue;
    if (child.is_item()) {
      leaf(child.index());
      continue;
    }
    count_work();
    const Node& node = nodes_[child.index()];
    unsigned to_fetch = 0;
    // From the last lane down, so that items which tie come in the order of a build, lowest id
    // first.
    for (unsigned lanes = node.filled_lanes(); lanes != 0;) {
      const unsigned i = std::bit_width(lanes) - 1;
      lanes ^= 1U << i;
      const double own =
          bound == Measure::kInside ? bound : bound_of(node.box(i), node.children[i]);
      if (!measure.admits(own)) continue;
      stack.push(node.children[i], own);
      to_fetch |= (node.children[i].is_node() ? 1U : 0U) << i;
    }
    // One after another, so that they wait together.
    for (; to_fetch != 0; to_fetch &= to_fetch - 1)
      nodes_[node.children[std::countr_zero(to_fetch)].index()].fetch();
  }
}

}  // namespace raypick
