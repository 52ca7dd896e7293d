// Gathers items in fours, for a tree whose leaves hold that many.
#pragma once

#include <optional>

#include "pick/bvh/run.h"

namespace raypick {

// Orders the keys, whose codes are 0, in clusters of up to four that lie together, and returns how
// many there are. Each key gets its cluster's size for a code. Empty when memory runs out.
std::optional<std::uint32_t> cluster(std::span<Key> keys, const Tree::Items& items);

}  // namespace raypick
