// The children that a search has yet to look into, with the most promising on top.
#pragma once

#include <array>

#include "pick/bvh/tree.h"

namespace raypick {

// While it holds fewer than `Sorted` entries it keeps them all in order, and the search is best
// first. Beyond that it sorts only siblings, and the search is depth first, which needs little
// room.
template <std::size_t Sorted = 0>
class SearchStack {
 public:
  struct Entry {
    Child child;
    double bound;
  };

  SearchStack() { push(Child::node(Tree::kRoot), -kInfinity); }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  Entry pop() {
    --size_;
    first_to_sort_ = size_ < Sorted ? 0 : size_;
    return entries_[size_];
  }

  void push(Child child, double bound) {
    std::size_t at = size_++;
    for (; at > first_to_sort_ && entries_[at - 1].bound < bound; --at)
      entries_[at] = entries_[at - 1];
    entries_[at] = {child, bound};
  }

 private:
  std::array<Entry, Sorted + 3 * Tree::kMaxDepth + 4> entries_;
  std::size_t size_ = 0;
  std::size_t first_to_sort_ = 0;
};

}  // namespace raypick
