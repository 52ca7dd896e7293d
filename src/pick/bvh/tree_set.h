// The tree over a store's items, and one more for each crowd that lies too far from it.
//
// A tree's boxes are measured from one point, in single precision. A million item sizes from there
// they are mostly padding, and a search would offer every item of a crowd. Such a crowd becomes an
// island: a region whose items are in a tree of their own. Nearly all scenes have none.
#pragma once

#include "pick/bvh/tree.h"

namespace raypick {

// Its calls are Tree's.
class TreeSet {
 public:
  using Items = Tree::Items;

  // Every query visits each of them.
  static constexpr std::uint32_t kMaxIslands = 64;

  // A node that trace() has named, with the store's ids for its items.
  struct TracedNode {
    Node node;
    Vec3 origin;
    unsigned depth = 0;
  };

  // An island takes more memory than this does, and is left out if there is none.
  [[nodiscard]] bool resize(std::uint32_t count, std::uint32_t spare = 0) {
    return main_.resize(count, spare);
  }

  void build(const Items& items);
  void refit(const Items& items);
  void update(std::uint32_t id, const Items& items);

  void traverse(const TreeRay& ray, const Range& range, Tree::Leaf leaf,
                const Records& records = {}) const {
    main_.traverse(ray, range, leaf, records);
    if (island_count_ > 0) traverse_islands(ray, range, leaf);
  }

  void trace(const TreeRay& ray, const Range& range, Tree::Leaf leaf, float overhang,
             Tree::Watcher watch = {}) const;
  void search(const Measure& measure, const Tree::Placement& placement, Tree::Leaf leaf) const;
  void select(Tree::Sieve sieve, float overhang, const Records& records,
              FunctionRef<void(std::uint32_t id, bool is_inside)> leaf) const;

  [[nodiscard]] std::uint32_t size() const { return main_.size(); }
  [[nodiscard]] bool is_empty() const { return main_.is_empty() && island_count_ == 0; }
  [[nodiscard]] std::uint32_t island_count() const { return island_count_; }
  [[nodiscard]] const Tree& main() const { return main_; }
  [[nodiscard]] TracedNode node(std::uint32_t number) const;

  // A box around all the items, as Box::placed() gives it.
  [[nodiscard]] Affine bounds(float overhang) const;

  void validate(const Items& items) const;

 private:
  // Marks an entry of Island::ids that is free. Its other bits are the next free entry.
  static constexpr std::uint32_t kFree = 1U << 31;

  // A place, and a traced node's number, is the island's number from 1, then an index in its tree.
  static constexpr unsigned kIndexBits = 24;
  static constexpr std::uint32_t kIndexMask = (1U << kIndexBits) - 1;

  struct Island {
    Box region;  // In the world. It holds an item whose centre is inside.
    Tree tree;
    Buffer<std::uint32_t> ids;     // The store's, for each of the tree's.
    std::uint32_t first_free = 0;  // The list of free entries ends at ids.size().
    std::uint32_t count = 0;       // With none, another island can take its number.
  };

  class MainItems;
  class IslandItems;

  [[nodiscard]] std::uint32_t place_of(std::uint32_t id) const {
    return id < places_.size() ? places_[id] : 0;
  }

  // tree_set.cpp
  void traverse_islands(const TreeRay& ray, const Range& range, Tree::Leaf leaf) const;

  // islands.cpp
  void find_islands(const Items& items);
  [[nodiscard]] bool split_off_crowd(std::uint32_t id, const Items& items);
  [[nodiscard]] bool is_crowded(const Vec3& point, const Items& items) const;
  [[nodiscard]] bool make_room(Island& island, std::uint32_t more);
  std::uint32_t join(Island& island, std::uint32_t id);
  void leave(Island& island, std::uint32_t id, const Items& items);

  Tree main_;
  Buffer<Island> islands_;
  Buffer<std::uint32_t> places_;  // Of each item. Zero, or past the end, for the main tree.
  std::uint32_t island_count_ = 0;
  std::uint32_t edits_ = 0;  // Of the main tree, since the last build.
};

}  // namespace raypick
