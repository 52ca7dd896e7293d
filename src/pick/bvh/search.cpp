// The search behind every query that is not along a ray: a region, a radius and a near miss.
#include <algorithm>
#include <bit>

#include "pick/bvh/stack.h"

namespace raypick {

void Tree::for_each_item(std::uint32_t index, FunctionRef<void(std::uint32_t, bool)> leaf) const {
  count_work();
  const Node& node = nodes_[index];
  for (const Child child : node.children) {
    if (child.is_node()) nodes_[child.index()].fetch();
  }
  for (unsigned lanes = node.filled_lanes(); lanes != 0; lanes &= lanes - 1) {
    const Child child = node.children[std::countr_zero(lanes)];
    if (child.is_node()) {
      for_each_item(child.index(), leaf);
    } else {
      leaf(child.index(), true);
    }
  }
}

void Tree::search(const Measure& measure, const Placement& placement,
                  FunctionRef<void(std::uint32_t, bool)> leaf) const {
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
    const bool is_inside = bound == Measure::kInside;
    if (child.is_item()) {
      leaf(child.index(), is_inside);
      continue;
    }
    if (is_inside && placement.takes_all_inside) {
      for_each_item(child.index(), leaf);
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
      const double own = is_inside ? bound : bound_of(node.box(i), node.children[i]);
      if (!measure.admits(own)) continue;
      stack.push(node.children[i], own);
      to_fetch |= (node.children[i].is_node() || own != Measure::kInside ? 1U : 0U) << i;
    }
    // One after another, so that they wait together.
    for (; to_fetch != 0; to_fetch &= to_fetch - 1) {
      const Child next = node.children[std::countr_zero(to_fetch)];
      if (next.is_node()) {
        nodes_[next.index()].fetch();
      } else if (placement.records.size > 0) {
        placement.records.fetch(next.index());
      }
    }
  }
}

}  // namespace raypick
