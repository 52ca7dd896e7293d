// Four numbers at once. Each instruction set has a file of its own, and all give the same bits.
#pragma once

#include <array>
#include <cstdint>

#if defined(__wasm_simd128__)
#include "pick/math/simd_wasm.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "pick/math/simd_sse2.h"
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include "pick/math/simd_neon.h"
#else
#include "pick/math/simd_scalar.h"
#endif

namespace raypick {

// What a short sum of products in single precision is off by, as a share of its largest term: 16
// roundings.
inline constexpr float kSingleRounding = 0x1p-20F;

inline Float4 splat(double value) { return Float4::all(static_cast<float>(value)); }

// For reorder(): the numbers of a lane's four bytes.
constexpr std::uint32_t from_lane(unsigned index) { return 0x0302'0100U + 0x0404'0404U * index; }

// Bit i is set where a[i] <= b[i].
inline unsigned at_most(Float4 a, Float4 b) { return top_bits(a <= b); }

template <int Index>
Float4 spread(Float4 a) {
  return shuffle<Index, Index, Index, Index>(a, a);
}

inline float largest_lane(Float4 a) {
  const Float4 halves = max(a, shuffle<2, 3, 0, 1>(a, a));
  return lane<0>(max(halves, spread<1>(halves)));
}

// Rows become columns.
inline std::array<Float4, 4> transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
  const Float4 ab_low = shuffle<0, 4, 1, 5>(a, b);
  const Float4 cd_low = shuffle<0, 4, 1, 5>(c, d);
  const Float4 ab_high = shuffle<2, 6, 3, 7>(a, b);
  const Float4 cd_high = shuffle<2, 6, 3, 7>(c, d);
  return {shuffle<0, 1, 4, 5>(ab_low, cd_low), shuffle<2, 3, 6, 7>(ab_low, cd_low),
          shuffle<0, 1, 4, 5>(ab_high, cd_high), shuffle<2, 3, 6, 7>(ab_high, cd_high)};
}

}  // namespace raypick
