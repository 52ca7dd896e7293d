// The searches of the tree that are not inlined into their callers.
#include "pick/tree.h"

namespace raypick {
namespace {

// A plane, ready to be tested against a node's four boxes at once.
class NodePlane {
 public:
  NodePlane() = default;
  NodePlane(const Plane& plane, const Vec3& origin) {
    const auto offset = static_cast<float>(glm::clamp(plane.height(origin), -1e30, 1e30));
    // The boxes' padding covers the rounding of the products. This covers the offset's.
    const float slack =
        std::abs(offset) * 0x1p-20F + static_cast<float>(std::abs(plane.offset) * 0x1p-48);
    offset_ = Float4::all(offset);
    slack_ = Float4::all(slack);
    for (int axis = 0; axis < 3; ++axis) {
      normal_[axis] = Float4::all(static_cast<float>(plane.normal[axis]));
      inner_side_[axis] = 2 * axis + (plane.normal[axis] >= 0 ? 1 : 0);
    }
  }

  // Clears the bit in `reaching` of each box that is wholly outside, and the bit in `whole` of each
  // that is not wholly inside.
  void test(const Node& node, Float4 overhang, unsigned& reaching, unsigned& whole) const {
    Float4 highest = offset_;
    Float4 lowest = offset_;
    for (unsigned axis = 0; axis < 3; ++axis) {
      highest = highest + normal_[axis] * node.side(inner_side_[axis]);
      lowest = lowest + normal_[axis] * node.side(inner_side_[axis] ^ 1U);
    }
    // An empty box gives NaN or minus infinity here, and is dropped.
    reaching &= at_most(Float4::all(0), highest + (highest - lowest) * overhang + slack_);
    whole &= at_most(slack_, lowest);
  }

 private:
  std::array<Float4, 3> normal_{};
  Float4 offset_{};
  Float4 slack_{};
  std::array<unsigned, 3> inner_side_{};
};

}  // namespace

void Tree::along_any(const Ray& ray, const Range& range,
                     FunctionRef<bool(std::uint32_t, double&)> offer, float overhang,
                     Watcher watch) const {
  along(ray, range, offer, overhang, watch);
}

void Tree::within(std::span<const Plane> planes, float overhang,
                  FunctionRef<void(std::uint32_t, bool)> offer) const {
  if (size() == 0) return;
  std::array<NodePlane, 6> probes;
  for (std::size_t i = 0; i < planes.size(); ++i) probes[i] = NodePlane(planes[i], origin_);

  struct Pending {
    std::uint32_t index;
    bool whole;
  };
  std::array<Pending, 3 * kMaxDepth + 4> stack{};
  std::size_t top = 0;
  stack[top++] = {kRoot, false};
  while (top > 0) {
    const Pending next = stack[--top];
    const Node& node = nodes_[next.index];
    unsigned reaching = at_most(node.side(0), node.side(1));
    unsigned whole = reaching;
    for (std::size_t i = 0; i < planes.size() && !next.whole; ++i) {
      probes[i].test(node, Float4::all(overhang), reaching, whole);
    }
    for (; reaching != 0; reaching &= reaching - 1) {
      const int i = std::countr_zero(reaching);
      const bool is_whole = (whole >> i & 1U) != 0;
      if (is_node(node.children[i])) {
        stack[top++] = {node.children[i], is_whole};
      } else {
        offer(node.children[i] & ~kItem, is_whole);
      }
    }
  }
}

}  // namespace raypick
