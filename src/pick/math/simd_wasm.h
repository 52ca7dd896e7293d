// simd.h in WebAssembly's SIMD.
#pragma once

#include <wasm_simd128.h>

#include <cstdint>

namespace raypick {

struct Float4 {
  v128_t lanes;

  static Float4 of(float a, float b, float c, float d) { return {wasm_f32x4_make(a, b, c, d)}; }
  static Float4 all(float value) { return {wasm_f32x4_splat(value)}; }
  static Float4 load(const float* from) { return {wasm_v128_load(from)}; }
  void store(float* to) const { wasm_v128_store(to, lanes); }
};

struct Bits4 {
  v128_t lanes;

  static Bits4 all(std::uint32_t value) { return {wasm_i32x4_splat(static_cast<int>(value))}; }
  static Bits4 load(const std::uint32_t* from) { return {wasm_v128_load(from)}; }
  void store(std::uint32_t* to) const { wasm_v128_store(to, lanes); }
};

inline Bits4 as_bits(Float4 a) { return {a.lanes}; }
inline Float4 as_floats(Bits4 a) { return {a.lanes}; }

inline Float4 operator+(Float4 a, Float4 b) { return {wasm_f32x4_add(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {wasm_f32x4_sub(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {wasm_f32x4_mul(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {wasm_f32x4_div(a.lanes, b.lanes)}; }
inline Float4 min(Float4 a, Float4 b) { return {wasm_f32x4_pmin(a.lanes, b.lanes)}; }
inline Float4 max(Float4 a, Float4 b) { return {wasm_f32x4_pmax(a.lanes, b.lanes)}; }
inline Float4 abs(Float4 a) { return {wasm_f32x4_abs(a.lanes)}; }
inline Bits4 operator<=(Float4 a, Float4 b) { return {wasm_f32x4_le(a.lanes, b.lanes)}; }

inline Bits4 operator&(Bits4 a, Bits4 b) { return {wasm_v128_and(a.lanes, b.lanes)}; }
inline Bits4 operator|(Bits4 a, Bits4 b) { return {wasm_v128_or(a.lanes, b.lanes)}; }
inline Bits4 operator<<(Bits4 a, unsigned shift) { return {wasm_i32x4_shl(a.lanes, shift)}; }
inline unsigned top_bits(Bits4 a) { return wasm_i32x4_bitmask(a.lanes); }

inline Bits4 where_top_bit_is_clear(Bits4 a) {
  return {wasm_i32x4_gt(a.lanes, wasm_i32x4_splat(-1))};
}

inline Float4 choose(Bits4 where, Float4 a, Float4 b) {
  return {wasm_v128_bitselect(a.lanes, b.lanes, where.lanes)};
}

inline Bits4 reorder(Bits4 a, Bits4 order) { return {wasm_i8x16_swizzle(a.lanes, order.lanes)}; }

template <int A, int B, int C, int D>
Float4 shuffle(Float4 a, Float4 b) {
  return {wasm_i32x4_shuffle(a.lanes, b.lanes, A, B, C, D)};
}

template <int Index>
float lane(Float4 a) {
  return wasm_f32x4_extract_lane(a.lanes, Index);
}

// Browsers compile a choice between two plain doubles to a branch, which random rays mispredict.
inline double min(double a, double b) {
  return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}
inline double max(double a, double b) {
  return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}

}  // namespace raypick
