// A bounding volume hierarchy, four wide. It knows boxes and ids, and calls back for the shapes.
// It may offer an item that the query misses, but never leaves out one that it meets.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "pick/buffer.h"
#include "pick/function_ref.h"
#include "pick/morton.h"
#include "pick/node.h"

namespace raypick {

class Tree {
 public:
  static constexpr unsigned kMaxDepth = 64;

  // The things in the tree, with ids from 0.
  class Items {
   public:
    // An item's padded box, measured from `origin`. One with an empty box is never offered.
    [[nodiscard]] virtual Box bounds(std::uint32_t id, const Vec3& origin) const = 0;

   protected:
    Items() = default;
    Items(const Items&) = default;
    Items(Items&&) = default;
    Items& operator=(const Items&) = default;
    Items& operator=(Items&&) = default;
    ~Items() = default;
  };

  // One step of a search along a ray: it opens a node, or offers an item.
  struct Step {
    std::uint32_t child = 0;  // The node or item, as in Node::children.
    unsigned found = 0;       // A bit for each box crossed; or 1 if the item shortened the ray.
  };
  using Watcher = FunctionRef<void(const Step&)>;

  // Takes all the memory that the tree will ever need, so that no edit or query can fail. False
  // when there is not enough. build() must follow.
  [[nodiscard]] bool allocate(std::uint32_t count);

  void build(const Items& items);

  // After many items moved. Builds afresh if refitting leaves the tree too slow.
  void refit(const Items& items);

  // After one item moved. Costs about log n, averaged over many calls.
  void update(std::uint32_t id, const Items& items);

  // Offers the items whose boxes the ray crosses within `range`, roughly nearest first.
  // `offer(id, far)` may shorten the ray by lowering `far`, and returns whether it found a hit.
  // Boxes grow by `overhang` times their size on every side.
  template <typename Offer>
  void along(const Ray& ray, const Range& range, Offer offer, float overhang = 0,
             Watcher watch = {}) const;

  // The same search behind a call, for callers that need no copy of their own.
  void along_any(const Ray& ray, const Range& range,
                 FunctionRef<bool(std::uint32_t, double&)> offer, float overhang = 0,
                 Watcher watch = {}) const;

  // Offers the items whose boxes reach inside all the planes, of which there are at most six.
  // `offer(id, whole)` learns whether the box is certain to be wholly inside.
  void within(std::span<const Plane> planes, float overhang,
              FunctionRef<void(std::uint32_t, bool)> offer) const;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(places_.size()); }

  // Boxes are measured from here, a point among the items, which keeps their precision when the
  // whole scene is far from the world's origin.
  [[nodiscard]] const Vec3& origin() const { return origin_; }
  [[nodiscard]] Box bounds() const { return size() == 0 ? Box{} : nodes_[kRoot].bounds(); }
  [[nodiscard]] const Node& node(std::uint32_t index) const { return nodes_[index]; }
  [[nodiscard]] unsigned depth_of(std::uint32_t index) const;

 private:
  class Builder;
  static constexpr std::uint32_t kRoot = 0;

  // No build needs more. Every node has four children or spares one that is counted here.
  static std::uint32_t most_nodes_for(std::size_t count) {
    return static_cast<std::uint32_t>(2 * count / 3 + 1);
  }

  [[nodiscard]] std::uint32_t spare_nodes() const {
    return static_cast<std::uint32_t>(nodes_.size()) - used_nodes_;
  }
  std::uint32_t take_node();
  void free_node(std::uint32_t index);
  void attach(Place place, std::uint32_t child);

  // Fills the node `index` with a subtree of `keys`, at most `levels` deep if they allow it.
  Box build_subtree(std::uint32_t index, std::span<Key> keys, unsigned levels, const Items& items);
  Box refit_subtree(std::uint32_t index, const Items& items, double& decay);

  bool refit_upward(std::uint32_t index, bool is_placed_with_care);
  void remove(std::uint32_t id);
  [[nodiscard]] bool insert(std::uint32_t id, const Box& box, const Items& items);
  [[nodiscard]] bool rebalance(std::uint32_t index, const Items& items);
  [[nodiscard]] std::uint32_t count_items(std::uint32_t child) const;
  Key* take_apart(std::uint32_t index, Key* keys);

  Buffer<Node> nodes_;
  Buffer<Place> places_;  // Of each item.
  Buffer<Key> keys_;      // A build's scratch space.
  Vec3 origin_{0};
  std::uint32_t used_nodes_ = 0;  // Those from here on have never been used since the build.
  std::uint32_t built_nodes_ = 0;
  std::uint32_t free_nodes_ = kNoChild;
  float wear_ = 0;  // The harm that reinsertions have done since the build, counted in items.
};

// [snippet tree]
template <typename Offer>
void Tree::along(const Ray& ray, const Range& range, Offer offer, float overhang,
                 Watcher watch) const {
  if (size() == 0) return;
  struct Pending {
    std::uint32_t child;
    float enter;
  };
  std::array<Pending, 3 * kMaxDepth + 4> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  Pending* top = stack.data();
  const NodeRay probe(ray.origin - origin_, ray.direction);
  const Float4 near = Float4::all(static_cast<float>(glm::max(range.near, -1e30)));
  double far = range.far;
  auto limit = static_cast<float>(glm::min(far, 1e30));
  *top++ = {kRoot, -kFloatInfinity};
  while (top != stack.data()) {
    const Pending next = *--top;
    if (next.enter > limit) continue;
    if (!is_node(next.child)) {
      const bool found = offer(next.child & ~kItem, far);
      if (watch) watch({next.child, found ? 1U : 0U});
      limit = static_cast<float>(glm::min(far, 1e30));
      continue;
    }
    const Node& node = nodes_[next.child];
    Float4 enter = near;
    unsigned crossed = probe.cross(node, enter, Float4::all(limit), overhang);
    if (watch) watch({next.child, crossed});
    std::array<float, 4> enters{};
    enter.store(enters.data());
    Pending* const base = top;
    for (; crossed != 0; crossed &= crossed - 1) {
      const int i = std::countr_zero(crossed);
      Pending* at = top++;
      for (; at != base && at[-1].enter < enters[i]; --at) *at = at[-1];
      *at = {node.children[i], enters[i]};
    }
  }
}
// [/snippet]

}  // namespace raypick
