// The plain traversal of one ray, which explain() shows step by step.
#include <array>

#include "pick/bvh/stack.h"

namespace raypick {

void Tree::trace(const TreeRay& ray, const Range& range, Leaf leaf, float overhang,
                 Watcher watch) const {
  if (is_empty()) return;
  const NodeRay slabs = node_ray(ray);
  SearchStack<> stack;
  // Pushes the children whose boxes the ray crosses, and returns a bit for each.
  const auto push_crossed = [&](const Node& node) {
    count_work();
    Float4 enter = slabs.along(range.near);
    const unsigned crossed = top_bits(slabs.cross(node, enter, slabs.along(range.far), overhang));
    std::array<float, 4> distances{};
    enter.store(distances.data());
    for (unsigned i = 0; i < 4; ++i) {
      if ((crossed >> i & 1U) != 0) stack.push(node.children[i], distances[i]);
    }
    return crossed;
  };
  const auto is_past = [&](double distance, double far) {
    return distance > lane<0>(slabs.along(far));
  };
  // [snippet tree]
  while (!stack.empty()) {
    const auto [child, distance] = stack.pop();  // The nearest box.
    const double far = range.far;
    if (is_past(distance, far)) continue;  // It starts beyond the best hit.
    if (child.is_node()) {
      const unsigned crossed = push_crossed(nodes_[child.index()]);
      if (watch) watch({child, crossed});
    } else {
      leaf(child.index());  // A hit lowers `far`.
      if (watch) watch({child, range.far < far});
    }
  }
  // [/snippet]
}

}  // namespace raypick
