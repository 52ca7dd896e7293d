// Morton order: sorting by it puts things that are close in space close in an array.
#pragma once

#include <cstdint>
#include <span>

#include "pick/bvh/box.h"

namespace raypick {

// Keys are also sorted in memory that is borrowed from unused nodes.
struct [[gnu::may_alias]] Key {
  std::uint32_t code;
  std::uint32_t id;
};

inline constexpr unsigned kMortonBits = 30;
inline constexpr std::uint32_t kLastCode = (1U << kMortonBits) - 1;

// A grid of 1024 equal cubic cells a side. A cell's code interleaves the bits of its x, y and z, so
// each bit from the top halves the space once more.
class MortonGrid {
 public:
  explicit MortonGrid(const Box& extent);

  // The codes of four points, of four floats each. A point that is NaN gets kLastCode, which no
  // other has.
  [[nodiscard]] Bits4 codes(const float* points) const {
    const std::array<Float4, 4> axes =
        transpose(cell(points), cell(points + 4), cell(points + 8), cell(points + 12));
    return spaced(axes[0]) << 2 | spaced(axes[1]) << 1 | spaced(axes[2]);
  }

 private:
  // Adding 2^23 leaves a float's whole part in its lowest bits.
  [[nodiscard]] Float4 cell(const float* point) const {
    return min(Float4::all(0x1p23F + 1023),
               (Float4::load(point) - corner_) * scale_ + Float4::all(0x1p23F - 0.5F));
  }

  // Puts two zeros between each of the lowest ten bits.
  static Bits4 spaced(Float4 cells) {
    Bits4 bits = as_bits(max(Float4::all(0x1p23F), cells)) & Bits4::all(1023);
    bits = (bits | bits << 16) & Bits4::all(0x0300'00FFU);
    bits = (bits | bits << 8) & Bits4::all(0x0300'F00FU);
    bits = (bits | bits << 4) & Bits4::all(0x030C'30C3U);
    return (bits | bits << 2) & Bits4::all(0x0924'9249U);
  }

  Float4 corner_;
  Float4 scale_;
};

// Sorts `unsorted` by code into `sorted`, which is as long, in linear time. It spoils `unsorted`.
void sort_by_code(std::span<Key> unsorted, std::span<Key> sorted);

}  // namespace raypick
