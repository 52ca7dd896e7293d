// A bounding volume hierarchy, four wide. It knows boxes and ids, and calls back for the shapes.
// It may offer an item that the query misses, but never leaves out one that it meets.
#pragma once

#include <cstdint>
#include <span>

#include "pick/bvh/morton.h"
#include "pick/bvh/node.h"
#include "pick/math/buffer.h"
#include "pick/math/four_boxes.h"
#include "pick/math/function_ref.h"
#include "pick/math/measure.h"
#include "pick/math/prefetch.h"

namespace raypick {

#ifdef NDEBUG
inline void count_work(std::uint64_t /*nodes*/ = 1) {}
#else
// How many nodes have been opened, changed or built, and instances checked. Tests count this in
// place of time.
inline thread_local std::uint64_t work_done = 0;
inline void count_work(std::uint64_t nodes = 1) { work_done += nodes; }
#endif

class Tree {
 public:
  static constexpr unsigned kMaxDepth = 64;
  static constexpr std::uint32_t kRoot = 0;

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

  // Tests an item. It may shorten the range that the traversal was given.
  using Leaf = const FunctionRef<void(std::uint32_t id)>&;

  // One step of trace(): it opens a node, or tests an item.
  struct Step {
    Child child = Child::none();
    unsigned found = 0;  // A bit for each box crossed; or 1 if the item shortened the range.
  };
  using Watcher = FunctionRef<void(const Step&)>;

  struct BatchRay {
    std::uint32_t index = 0;
    Ray ray;
    Range range;
  };

  // How search() turns the tree's boxes into the ones that it measures.
  struct Placement {
    const Affine* matrix = nullptr;      // From the items' space, if that is not the measure's.
    float overhang = 0;                  // Each box grows by this share of its size on every side.
    std::span<const Affine> oriented{};  // A second box for each node, if there are any.
  };

  // Says which of a node's boxes are outside a region, and which inside.
  using Sieve = FunctionRef<Overlaps(const FourBoxes&)>;

  // Sets how many ids there are, with room for `spare` more. New ones are not in the tree until a
  // build() or update(), and dropped ones must be out of it. This takes the memory for a build, so
  // no other edit or query can fail. False, with nothing changed, when there is not enough.
  [[nodiscard]] bool resize(std::uint32_t count, std::uint32_t spare = 0);

  void build(const Items& items);

  // After many items moved. False if that leaves the tree too slow, and then a build must follow.
  [[nodiscard]] bool try_refit(const Items& items);

  // After one item moved, appeared or became empty. Costs about log n.
  void update(std::uint32_t id, const Items& items);

  // Tests the items whose boxes the ray crosses within `range`, roughly nearest first. `records`
  // is what `leaf` will read.
  void traverse(const TreeRay& ray, const Range& range, Leaf leaf,
                const Records& records = {}) const;

  // The same for `count` rays, which take turns. `start` fills in a ray and its range, or returns
  // false to skip it. Inlined, its large frame would weigh on callers that nest through callbacks.
  [[gnu::noinline]] void traverse_batch(std::uint32_t count, FunctionRef<bool(BatchRay&)> start,
                                        FunctionRef<void(std::uint32_t id, BatchRay&)> leaf,
                                        Records records) const;

  // The same for one ray, a box at a time and strictly nearest first. It is slower, but can be
  // watched, and can grow each box by `overhang` times its size on every side.
  void trace(const TreeRay& ray, const Range& range, Leaf leaf, float overhang,
             Watcher watch = {}) const;

  // Offers the items whose boxes the measure admits, those with lower bounds first.
  void search(const Measure& measure, const Placement& placement, Leaf leaf) const;

  // Offers, in no order, the items whose boxes are not outside a region. `records` is what `leaf`
  // will read for one that is not inside it either.
  void select(Sieve sieve, float overhang, const Records& records,
              FunctionRef<void(std::uint32_t id, bool is_inside)> leaf) const;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
  [[nodiscard]] bool is_empty() const { return leaf_count_ == 0; }

  // Boxes are measured from here, a point among the items, which keeps their precision when the
  // whole scene is far from the world's origin.
  [[nodiscard]] const Vec3& origin() const { return origin_; }
  [[nodiscard, gnu::always_inline]] NodeRay node_ray(const TreeRay& ray) const {
    return {ray, origin_, least_area_};
  }
  [[nodiscard]] Box bounds() const { return is_empty() ? Box{} : nodes_[kRoot].bounds(); }
  [[nodiscard]] const Node& node(std::uint32_t index) const { return nodes_[index]; }
  [[nodiscard]] std::uint32_t node_count() const { return used_nodes_; }
  [[nodiscard]] unsigned depth_of(std::uint32_t index) const;

  // A pseudo-random item of a tree that is not empty. Unless it is chosen in proportion to the
  // items it comes from a walk down the tree, which also finds a cluster that has few of them.
  [[nodiscard]] std::uint32_t sample_item(std::uint32_t number, bool in_proportion) const;

  // Whether the item is so far from the origin that its box is mostly padding.
  [[nodiscard]] bool is_blurred(std::uint32_t id) const;

  // Asserts every invariant, in time n. It does nothing where assertions are off.
  void validate(const Items& items) const;

 private:
  class Builder;
  static constexpr unsigned kMostNodesAtATime = 3;

  // No build needs more. Every node has four children or spares one that is counted here.
  static std::uint32_t most_nodes_for(std::size_t count) {
    return static_cast<std::uint32_t>(2 * count / 3 + 2);
  }

  void attach(Slot slot, Child child) {
    nodes_[slot.node()].children[slot.lane()] = child;
    if (!child.is_none())
      (child.is_node() ? nodes_[child.index()].slot : slots_[child.index()]) = slot;
  }

  void set_box(Slot slot, const Box& box) { nodes_[slot.node()].set_box(slot.lane(), box); }

  // traverse.cpp
  void traverse_in_order(const TreeRay& given, const Range& range, Leaf leaf) const;
  void traverse_in_rounds(const TreeRay& ray, const Range& range, Leaf leaf,
                          const Records& records) const;

  // build.cpp
  [[nodiscard]] bool make_room_for_nodes(std::uint32_t count);
  void rebuild(const Items& items);

  // refit.cpp. fit_nodes() returns by how much the average node has grown since it settled.
  float fit_nodes(const Items& items, bool are_new);
  void refit_ancestors(std::uint32_t index);

  // edit.cpp
  [[nodiscard]] bool stretch(Slot slot, const Box& box);
  void remove(std::uint32_t id);
  [[nodiscard]] bool insert(std::uint32_t id, const Box& box);
  [[nodiscard]] bool split_off(std::uint32_t index, Child child, const Box& box);
  void rotate(std::uint32_t index);
  void settle(std::uint32_t index);
  bool settle_one(std::uint32_t index);
  void place(Slot slot, Child child, const Box& box);
  void collapse_if_thin(std::uint32_t index);
  [[nodiscard]] std::uint32_t height_of(Child child) const;

  // quality.cpp
  void seed_origin(std::uint32_t id, const Items& items);
  [[nodiscard]] bool recentre(const Items& items);
  [[nodiscard]] bool needs_rebuild_after_edit(const Box& box, const Items& items);
  [[nodiscard]] bool has_many_dead_ends() const;
  [[nodiscard]] float sample_dead_ends() const;
  [[nodiscard]] unsigned dead_ends_at(Float4 point) const;
  [[nodiscard]] Slot sample_leaf(std::uint32_t seed) const;

  Buffer<Node> nodes_;
  Buffer<Slot> slots_;  // Of each item. One with an empty box may have none.
  Buffer<Key> keys_;    // A build's scratch space.
  Vec3 origin_{0};
  std::uint32_t leaf_count_ = 0;  // How many items have a slot.
  std::uint32_t used_nodes_ = 0;
  std::uint32_t first_free_ = kRoot;  // The root is never free, so it ends the list.
  std::uint32_t edits_ = 0;           // Since the last build.
  float built_dead_ends_ = 0;
  float least_area_ = kFloatInfinity;  // Of a node at the last refit, or an item edited since.
  unsigned nodes_at_a_time_ = 2;       // How many traverse() opens together.
};

}  // namespace raypick
