// A bounding volume hierarchy, four wide. It knows boxes and ids, and calls back for the shapes.
// It may offer an item that the query misses, but never leaves out one that it meets.
#pragma once

#include <cstdint>
#include <span>

#include "pick/bvh/morton.h"
#include "pick/bvh/node.h"
#include "pick/math/buffer.h"
#include "pick/math/function_ref.h"
#include "pick/math/prefetch.h"

namespace raypick {

class Tree {
 public:
  static constexpr unsigned kMaxDepth = 64;

  // The things in the tree, with ids from 0.
  class Items {
   public:
    // Writes each item's padded box, measured from `origin`. One with an empty box is never
    // offered. Asking for many at once lets their reads from memory overlap.
    virtual void bounds(std::span<const std::uint32_t> ids, const Vec3& origin,
                        Box* boxes) const = 0;

    [[nodiscard]] Box box(std::uint32_t id, const Vec3& origin) const {
      Box result;
      bounds({&id, 1}, origin, &result);
      return result;
    }

   protected:
    Items() = default;
    Items(const Items&) = default;
    Items(Items&&) = default;
    Items& operator=(const Items&) = default;
    Items& operator=(Items&&) = default;
    ~Items() = default;
  };

  // Tests an item. It may shorten the ray by lowering `far`, and returns whether it found a hit.
  using Offer = FunctionRef<bool(std::uint32_t id, double& far)>;

  // One step of a search along a ray: it opens a node, or offers an item.
  struct Step {
    std::uint32_t child = 0;  // The node or item, as in Node::children.
    unsigned found = 0;       // A bit for each box crossed; or 1 if the item shortened the ray.
  };
  using Watcher = FunctionRef<void(const Step&)>;

  // One of the rays of along_many().
  struct Errand {
    std::uint32_t index = 0;
    Ray ray;
    Range range;
  };

  // Takes all the memory that the tree will ever need, so that no edit or query can fail. False
  // when there is not enough. build() must follow.
  [[nodiscard]] bool allocate(std::uint32_t count);

  void build(const Items& items);

  // After many items moved. Builds afresh if refitting leaves the tree too slow.
  void refit(const Items& items);

  // After one item moved. Costs about log n, averaged over many calls.
  void update(std::uint32_t id, const Items& items);

  // Offers the items whose boxes the ray crosses within `range`, roughly nearest first. Boxes grow
  // by `overhang` times their size on every side.
  void along(const Ray& ray, const Range& range, Offer offer, float overhang = 0,
             Watcher watch = {}) const;

  // The same search in an order that suits the processor, at the price of a few more boxes.
  // `records` is what `offer` will read.
  void along_quickly(const Ray& ray, const Range& range, Offer offer, Records records = {}) const;

  // The same for `count` rays, which take turns. `aim` fills in an errand's ray and range, or
  // returns false to skip it. `offer` may lower `range.far`.
  void along_many(std::uint32_t count, FunctionRef<bool(Errand&)> aim,
                  FunctionRef<bool(std::uint32_t id, Errand&)> offer, Records records) const;

  // Offers the items whose boxes reach inside all the planes, of which there are at most six.
  // `offer(id, whole)` learns whether the box is certain to be wholly inside.
  void within(std::span<const Plane> planes, float overhang,
              FunctionRef<void(std::uint32_t, bool)> offer) const;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(places_.size()); }

  // Boxes are measured from here, a point among the items, which keeps their precision when the
  // whole scene is far from the world's origin.
  [[nodiscard]] const Vec3& origin() const { return origin_; }
  [[nodiscard]] Box bounds() const;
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

  void attach(Place place, std::uint32_t child) {
    nodes_[place / 4].children[place % 4] = child;
    *(is_node(child) ? &nodes_[child].place : &places_[child & ~kItem]) = place;
  }

  // Makes a subtree of the first `count` keys, at most `levels` deep if they allow it, out of
  // spare nodes. The first of those is its top, which hangs at `place`.
  void build_subtree(Place place, std::uint32_t count, unsigned levels, const Items& items);

  // Sets the boxes of the nodes from `first` on, and returns by how much each node has grown since
  // it was built, on average.
  float fit_nodes(std::uint32_t first, const Items& items, bool are_new);

  bool refit_upward(std::uint32_t index, bool is_placed_with_care);
  void remove(std::uint32_t id);
  [[nodiscard]] bool insert(std::uint32_t id, const Box& box, const Items& items);
  [[nodiscard]] bool rebalance(std::uint32_t index, const Items& items);
  [[nodiscard]] std::uint32_t count_items(std::uint32_t child) const;
  Key* take_apart(std::uint32_t index, Key* keys);
  void retire(std::uint32_t index);

  // A node always comes after its parent, so one backward pass over the array refits them all.
  // That is why a retired node stays unused until the next build.
  Buffer<Node> nodes_;
  Buffer<Place> places_;  // Of each item.
  Buffer<Key> keys_;      // A build's scratch space.
  Vec3 origin_{0};
  std::uint32_t used_nodes_ = 0;
  float wear_ = 0;  // The harm that reinsertions have done since the build, counted in items.
};

}  // namespace raypick
