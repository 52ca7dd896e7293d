// Four floats at once. This is the only file that knows about WebAssembly's SIMD. Each routine has
// a scalar twin for native builds, which also says what it means.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace raypick {

#ifdef __wasm_simd128__

struct Float4 {
  v128_t lanes;

  static Float4 of(float a, float b, float c, float d) { return {wasm_f32x4_make(a, b, c, d)}; }
  static Float4 all(float value) { return {wasm_f32x4_splat(value)}; }
  static Float4 load(const float* from) { return {wasm_v128_load(from)}; }
  void store(float* to) const { wasm_v128_store(to, lanes); }
};

inline Float4 operator+(Float4 a, Float4 b) { return {wasm_f32x4_add(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {wasm_f32x4_sub(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {wasm_f32x4_mul(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {wasm_f32x4_div(a.lanes, b.lanes)}; }
inline Float4 min(Float4 a, Float4 b) { return {wasm_f32x4_pmin(a.lanes, b.lanes)}; }
inline Float4 max(Float4 a, Float4 b) { return {wasm_f32x4_pmax(a.lanes, b.lanes)}; }
inline Float4 abs(Float4 a) { return {wasm_f32x4_abs(a.lanes)}; }

inline unsigned at_most(Float4 a, Float4 b) {
  return wasm_i32x4_bitmask(wasm_f32x4_le(a.lanes, b.lanes));
}

template <int A, int B, int C, int D>
Float4 shuffle(Float4 a, Float4 b) {
  return {wasm_i32x4_shuffle(a.lanes, b.lanes, A, B, C, D)};
}

template <int Index>
float lane(Float4 a) {
  return wasm_f32x4_extract_lane(a.lanes, Index);
}

#else

struct Float4 {
  std::array<float, 4> lanes;

  static Float4 of(float a, float b, float c, float d) { return {{a, b, c, d}}; }
  static Float4 all(float value) { return of(value, value, value, value); }
  static Float4 load(const float* from) { return of(from[0], from[1], from[2], from[3]); }
  void store(float* to) const { std::memcpy(to, lanes.data(), sizeof lanes); }
};

template <typename Operation>
Float4 by_lane(Float4 a, Float4 b, Operation operation) {
  return Float4::of(operation(a.lanes[0], b.lanes[0]), operation(a.lanes[1], b.lanes[1]),
                    operation(a.lanes[2], b.lanes[2]), operation(a.lanes[3], b.lanes[3]));
}

inline Float4 operator+(Float4 a, Float4 b) {
  return by_lane(a, b, [](float x, float y) { return x + y; });
}
inline Float4 operator-(Float4 a, Float4 b) {
  return by_lane(a, b, [](float x, float y) { return x - y; });
}
inline Float4 operator*(Float4 a, Float4 b) {
  return by_lane(a, b, [](float x, float y) { return x * y; });
}
inline Float4 operator/(Float4 a, Float4 b) {
  return by_lane(a, b, [](float x, float y) { return x / y; });
}

// On NaN these two return `a`, so a running value that is passed first ignores a NaN.
inline Float4 min(Float4 a, Float4 b) {
  return by_lane(a, b, [](float x, float y) { return y < x ? y : x; });
}
inline Float4 max(Float4 a, Float4 b) {
  return by_lane(a, b, [](float x, float y) { return x < y ? y : x; });
}

inline Float4 abs(Float4 a) {
  return by_lane(a, a, [](float x, float /*same*/) { return std::abs(x); });
}

// Bit i is set where a[i] <= b[i].
inline unsigned at_most(Float4 a, Float4 b) {
  unsigned mask = 0;
  for (unsigned i = 0; i < 4; ++i) mask |= (a.lanes[i] <= b.lanes[i] ? 1U : 0U) << i;
  return mask;
}

// Lanes 0 to 3 are a's, and 4 to 7 are b's.
template <int A, int B, int C, int D>
Float4 shuffle(Float4 a, Float4 b) {
  const auto choose = [&](int i) { return (i < 4 ? a : b).lanes[i % 4]; };
  return Float4::of(choose(A), choose(B), choose(C), choose(D));
}

template <int Index>
float lane(Float4 a) {
  return a.lanes[Index];
}

#endif

template <int Index>
Float4 spread(Float4 a) {
  return shuffle<Index, Index, Index, Index>(a, a);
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
