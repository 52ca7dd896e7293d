// A heap sort: n log n at worst, in a tenth of the code that std::sort adds to the wasm.
#pragma once

#include <algorithm>

namespace raypick {

template <typename Items, typename Before>
void sort(Items& items, Before before) {
  for (auto end = items.begin(); end != items.end();) std::push_heap(items.begin(), ++end, before);
  std::sort_heap(items.begin(), items.end(), before);
}

}  // namespace raypick
