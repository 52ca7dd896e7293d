// The plain searches of the tree: along a ray, and within planes.
#include <array>
#include <bit>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// The boxes that a ray crosses and the search has yet to look into.
class WaitingBoxes {
 public:
  struct Entry {
    std::uint32_t child = 0;
    float distance = 0;
  };

  [[nodiscard]] bool empty() const { return size_ == 0; }
  void push(std::uint32_t child) { stack_[size_++] = {child, -kFloatInfinity}; }

  // The nearest of those that were pushed last.
  Entry pop_nearest() { return stack_[--size_]; }

  void push_crossed(const Node& node, unsigned crossed, Float4 enter) {
    std::array<float, 4> distances{};
    enter.store(distances.data());
    const std::size_t base = size_;
    for (; crossed != 0; crossed &= crossed - 1) {
      const int i = std::countr_zero(crossed);
      std::size_t at = size_++;
      for (; at > base && stack_[at - 1].distance < distances[i]; --at) stack_[at] = stack_[at - 1];
      stack_[at] = {node.children[i], distances[i]};
    }
  }

 private:
  std::array<Entry, 3 * Tree::kMaxDepth + 4> stack_;
  std::size_t size_ = 0;
};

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

Box Tree::bounds() const { return size() == 0 ? Box{} : nodes_[kRoot].bounds(); }

void Tree::along(const Ray& ray, const Range& range, Offer offer, float overhang,
                 Watcher watch) const {
  if (size() == 0) return;
  const NodeRay probe(ray.origin - origin_, ray.direction);
  const Float4 near = Float4::all(box_distance(range.near));
  double far = range.far;
  WaitingBoxes waiting;
  // [snippet tree]
  waiting.push(kRoot);
  while (!waiting.empty()) {
    const auto [child, distance] = waiting.pop_nearest();
    if (distance > box_distance(far)) continue;  // It starts beyond the best hit.
    unsigned found = 0;
    if (is_node(child)) {
      const Node& node = nodes_[child];
      Float4 enter = near;
      const Float4 exit = Float4::all(box_distance(far));
      found = top_bits(probe.cross(node, enter, exit, overhang));
      waiting.push_crossed(node, found, enter);
    } else {
      found = offer(child & ~kItem, far) ? 1 : 0;  // A hit lowers `far`.
    }
    if (watch) watch({child, found});
  }
  // [/snippet]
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
