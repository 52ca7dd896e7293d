// Prints the bits that each routine of simd.h gives on awkward numbers, one line for each routine.
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <limits>

#ifdef RAYPICK_SCALAR
#include "pick/math/simd_scalar.h"
#else
#include "pick/math/simd.h"
#endif

namespace {

using raypick::Bits4;
using raypick::Float4;
using Limits = std::numeric_limits<float>;

constexpr std::array kNumbers{0.0F,
                              -0.0F,
                              1.0F,
                              -1.5F,
                              0.1F,
                              Limits::max(),
                              Limits::denorm_min(),
                              Limits::infinity(),
                              -Limits::infinity(),
                              Limits::quiet_NaN(),
                              3.0F};

// Every pair of the numbers meets in every lane.
Float4 starting_at(std::size_t index) {
  const auto at = [&](std::size_t step) { return kNumbers[(index + step) % kNumbers.size()]; };
  return Float4::of(at(0), at(1), at(2), at(3));
}

void print(unsigned value) { std::printf(" %x", value); }

// Processors differ in which NaN they make.
void print(float value) { print(value != value ? ~0U : std::bit_cast<std::uint32_t>(value)); }

void print(Bits4 value) {
  std::array<std::uint32_t, 4> lanes{};
  value.store(lanes.data());
  for (const std::uint32_t bits : lanes) print(bits);
}

void print(Float4 value) {
  std::array<float, 4> lanes{};
  value.store(lanes.data());
  for (const float number : lanes) print(number);
}

template <typename Routine>
void show(const char* name, Routine routine) {
  std::printf("%s:", name);
  for (std::size_t i = 0; i < kNumbers.size(); ++i) {
    for (std::size_t j = 0; j < kNumbers.size(); ++j)
      print(routine(starting_at(i), starting_at(j)));
  }
  std::printf("\n");
}

#define SHOW(...)    \
  show(#__VA_ARGS__, \
       []([[maybe_unused]] Float4 a, [[maybe_unused]] Float4 b) { return __VA_ARGS__; })

}  // namespace

int main() {
  using raypick::lane;
  using raypick::shuffle;
  static constexpr std::array<std::uint32_t, 4> kOrder{0x0B0A'0908, 0x0302'0100, 0x0F0E'0D0C,
                                                       0x0302'0100};
  SHOW(Float4::load(&kNumbers[1]));
  SHOW(Float4::all(lane<1>(a)));
  SHOW(as_floats(Bits4::all(0x4040'0000)));
  SHOW(a + b);
  SHOW(a - b);
  SHOW(a * b);
  SHOW(a / b);
  SHOW(min(a, b));
  SHOW(max(a, b));
  SHOW(static_cast<float>(raypick::min(lane<0>(a), lane<3>(b))));
  SHOW(static_cast<float>(raypick::max(lane<2>(a), lane<0>(b))));
  SHOW(abs(a));
  SHOW(a <= b);
  SHOW(as_bits(a) & as_bits(b));
  SHOW(as_bits(a) | as_bits(b));
  SHOW(as_bits(a) << 5);
  SHOW(top_bits(as_bits(a)));
  SHOW(where_top_bit_is_clear(as_bits(a)));
  SHOW(choose(a <= b, a, b));
  SHOW(reorder(as_bits(a), Bits4::load(kOrder.data())));
  SHOW(shuffle<1, 2, 3, 3>(a, b));
  SHOW(shuffle<6, 5, 0, 3>(a, b));
  SHOW(shuffle<2, 6, 3, 7>(a, b));
  SHOW(shuffle<4, 1, 1, 0>(a, b));
}
