// The children that a depth-first search has yet to look into, with the most promising on top.
#pragma once

#include <array>

#include "pick/bvh/tree.h"

namespace raypick {

class SearchStack {
 public:
  struct Entry {
    Child child;
    double bound;
  };

  SearchStack() { push(Child::node(Tree::kRoot), -kInfinity); }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  Entry pop() {
    first_sibling_ = --size_;
    return entries_[size_];
  }

  // Sorts it among those pushed since the last pop(), so that the lowest bound is on top.
  void push(Child child, double bound) {
    std::size_t at = size_++;
    for (; at > first_sibling_ && entries_[at - 1].bound < bound; --at)
      entries_[at] = entries_[at - 1];
    entries_[at] = {child, bound};
  }

  // Those pushed since the last pop().
  [[nodiscard]] std::span<const Entry> siblings() const {
    return {entries_.data() + first_sibling_, size_ - first_sibling_};
  }

 private:
  std::array<Entry, 3 * Tree::kMaxDepth + 4> entries_;
  std::size_t size_ = 0;
  std::size_t first_sibling_ = 0;
};

}  // namespace raypick
