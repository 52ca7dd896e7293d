// Items in Morton order, which a build cuts where their codes part.
#pragma once

#include <bit>

#include "pick/bvh/tree.h"

namespace raypick {

struct Run {
  Key* first = nullptr;
  std::uint32_t size = 0;

  // The bits in which its codes differ. The highest says how large a cell it spans.
  [[nodiscard]] std::uint32_t spread() const { return first->code ^ first[size - 1].code; }

  // How many keys lie in the lower half of that cell.
  [[nodiscard]] std::uint32_t lower_half() const {
    if (spread() == 0) return size / 2;
    const std::uint32_t bit = 0x8000'0000U >> std::countl_zero(spread());
    std::uint32_t low = 0;
    for (std::uint32_t left = size; left > 1; left -= left / 2) {
      low += (first[low + left / 2].code & bit) == 0 ? left / 2 : 0;
    }
    return low + 1;
  }

  // Gives the keys codes on a grid that just covers them, and sorts them. `scratch` has room for
  // four floats for each key, and for three keys more.
  void sort(const Tree::Items& items, const Vec3& origin, float* scratch) const;
};

}  // namespace raypick
