// Morton order: sorting by it puts things that are close in space close in an array.
#pragma once

#include <cstdint>
#include <span>

#include "pick/box.h"

namespace raypick {

// Keys are also sorted in memory that is borrowed from unused nodes.
struct [[gnu::may_alias]] Key {
  std::uint32_t code;
  std::uint32_t id;
};

inline constexpr unsigned kMortonBits = 30;

// A grid of 1024 equal cubic cells a side. A cell's code interleaves the bits of its x, y and z, so
// each bit from the top halves the space once more.
class MortonGrid {
 public:
  explicit MortonGrid(const Box& extent);

  // A point that is NaN gets the last code, which no cell has.
  [[nodiscard]] std::uint32_t code(Float4 point) const {
    if (std::isnan(lane<0>(point))) return kNowhere;
    const Float4 cell = min(Float4::all(1022), (point - corner_) * scale_);
    return spaced(lane<0>(cell)) << 2 | spaced(lane<1>(cell)) << 1 | spaced(lane<2>(cell));
  }

  static constexpr std::uint32_t kNowhere = (1U << kMortonBits) - 1;

 private:
  // Puts two zeros between each of ten bits.
  static std::uint32_t spaced(float cell) {
    auto bits = static_cast<std::uint32_t>(static_cast<std::int32_t>(cell));
    bits = (bits | bits << 16) & 0x0300'00FFU;
    bits = (bits | bits << 8) & 0x0300'F00FU;
    bits = (bits | bits << 4) & 0x030C'30C3U;
    return (bits | bits << 2) & 0x0924'9249U;
  }

  Float4 corner_;
  Float4 scale_;
};

// Sorts `unsorted` by code into `sorted`, which is as long, in linear time. It spoils `unsorted`.
void sort_by_code(std::span<Key> unsorted, std::span<Key> sorted);

}  // namespace raypick
