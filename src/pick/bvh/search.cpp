// The search behind every query that is not along a ray: a region, a radius and a near miss.
#include <algorithm>

#include "pick/bvh/stack.h"

namespace raypick {

void Tree::search(const Measure& measure, const Placement& placement,
                  FunctionRef<void(std::uint32_t, bool)> leaf) const {
  if (is_empty()) return;
  const auto measure_placed = [&](const Affine& box) {
    return measure.bound(placement.matrix == nullptr ? box : compose(*placement.matrix, box));
  };
  const auto bound_of = [&](const Box& box, Child child) {
    const double first = measure_placed(box.placed(origin_, placement.overhang));
    const bool is_final = first == Measure::kInside || !measure.admits(first);
    if (is_final || placement.oriented.empty() || !child.is_node()) return first;
    const double second = measure_placed(placement.oriented[child.index()]);
    return second == Measure::kInside ? second : std::max(first, second);
  };

  SearchStack stack;
  while (!stack.empty() && measure.limit != Measure::kStop) {
    const auto [child, bound] = stack.pop();
    if (!measure.admits(bound)) continue;
    const bool is_inside = bound == Measure::kInside;
    if (child.is_item()) {
      leaf(child.index(), is_inside);
      continue;
    }
    count_work();
    const Node& node = nodes_[child.index()];
    for (unsigned i = 0; i < 4; ++i) {
      if (node.sides[i] > node.sides[4 + i]) continue;  // The box is empty.
      const double own = is_inside ? bound : bound_of(node.box(i), node.children[i]);
      if (measure.admits(own)) stack.push(node.children[i], own);
    }
  }
}

}  // namespace raypick
