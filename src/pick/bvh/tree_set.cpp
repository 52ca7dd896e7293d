// The queries of a set of trees: the main tree's, then each island's.
#include "pick/bvh/tree_set.h"

namespace raypick {

[[gnu::noinline]] void TreeSet::traverse_islands(const TreeRay& ray, const Range& range,
                                                 Tree::Leaf leaf) const {
  for (const Island& island : islands_)
    island.tree.traverse(ray, range, [&](std::uint32_t index) { leaf(island.ids[index]); });
}

void TreeSet::trace(const TreeRay& ray, const Range& range, Tree::Leaf leaf, float overhang,
                    Tree::Watcher watch) const {
  main_.trace(ray, range, leaf, overhang, watch);
  std::uint32_t number = 0;
  for (const Island& island : islands_) {
    number += 1U << kIndexBits;
    const auto renumber = [&](const Tree::Step& step) {
      const std::uint32_t index = step.child.index();
      const Child child =
          step.child.is_node() ? Child::node(number | index) : Child::item(island.ids[index]);
      if (watch) watch({child, step.found});
    };
    island.tree.trace(
        ray, range, [&](std::uint32_t index) { leaf(island.ids[index]); }, overhang, renumber);
  }
}

void TreeSet::search(const Measure& measure, const Tree::Placement& placement,
                     Tree::Leaf leaf) const {
  main_.search(measure, placement, leaf);
  for (const Island& island : islands_)
    island.tree.search(measure, placement, [&](std::uint32_t index) { leaf(island.ids[index]); });
}

void TreeSet::select(Tree::Sieve sieve, float overhang, const Records& records,
                     FunctionRef<void(std::uint32_t, bool)> leaf) const {
  main_.select(sieve, overhang, records, leaf);
  for (const Island& island : islands_) {
    island.tree.select(sieve, overhang, {}, [&](std::uint32_t index, bool is_inside) {
      leaf(island.ids[index], is_inside);
    });
  }
}

TreeSet::TracedNode TreeSet::node(std::uint32_t number) const {
  const Island* const island =
      number > kIndexMask ? &islands_[(number >> kIndexBits) - 1] : nullptr;
  const Tree& tree = island == nullptr ? main_ : island->tree;
  const std::uint32_t index = number & kIndexMask;
  TracedNode traced{tree.node(index), tree.origin(), tree.depth_of(index)};
  for (Child& child : traced.node.children) {
    if (island != nullptr && child.is_item()) child = Child::item(island->ids[child.index()]);
  }
  return traced;
}

Affine TreeSet::bounds(float overhang) const {
  Box all = main_.bounds();
  for (const Island& island : islands_) {
    const Box own = island.tree.bounds();
    if (own.is_empty()) continue;
    const Vec3 shift = island.tree.origin() - main_.origin();
    all = merge(all, Box::padded(to_lanes(from_lanes(own.low) + shift),
                                 to_lanes(from_lanes(own.high) + shift)));
  }
  return all.placed(main_.origin(), overhang);
}

}  // namespace raypick
