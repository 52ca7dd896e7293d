// simd.h in SSE2, which every x86-64 processor has.
#pragma once

#include <emmintrin.h>

#include <array>
#include <cstdint>

namespace raypick {

struct Float4 {
  __m128 lanes;

  static Float4 of(float a, float b, float c, float d) { return {_mm_setr_ps(a, b, c, d)}; }
  static Float4 all(float value) { return {_mm_set1_ps(value)}; }
  static Float4 load(const float* from) { return {_mm_loadu_ps(from)}; }
  void store(float* to) const { _mm_storeu_ps(to, lanes); }
};

struct Bits4 {
  __m128i lanes;

  static Bits4 all(std::uint32_t value) { return {_mm_set1_epi32(static_cast<int>(value))}; }
  static Bits4 load(const std::uint32_t* from) {
    return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(from))};
  }
  void store(std::uint32_t* to) const { _mm_storeu_si128(reinterpret_cast<__m128i*>(to), lanes); }
};

inline Bits4 as_bits(Float4 a) { return {_mm_castps_si128(a.lanes)}; }
inline Float4 as_floats(Bits4 a) { return {_mm_castsi128_ps(a.lanes)}; }

inline Float4 operator+(Float4 a, Float4 b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {_mm_div_ps(a.lanes, b.lanes)}; }

// On NaN these instructions return their second operand, which must be `a`.
inline Float4 min(Float4 a, Float4 b) { return {_mm_min_ps(b.lanes, a.lanes)}; }
inline Float4 max(Float4 a, Float4 b) { return {_mm_max_ps(b.lanes, a.lanes)}; }
inline double min(double a, double b) { return b < a ? b : a; }
inline double max(double a, double b) { return a < b ? b : a; }

inline Float4 abs(Float4 a) { return {_mm_andnot_ps(_mm_set1_ps(-0.0F), a.lanes)}; }
inline Bits4 operator<=(Float4 a, Float4 b) { return as_bits({_mm_cmple_ps(a.lanes, b.lanes)}); }

inline Bits4 operator&(Bits4 a, Bits4 b) { return {_mm_and_si128(a.lanes, b.lanes)}; }
inline Bits4 operator|(Bits4 a, Bits4 b) { return {_mm_or_si128(a.lanes, b.lanes)}; }
inline Bits4 operator<<(Bits4 a, unsigned shift) {
  return {_mm_slli_epi32(a.lanes, static_cast<int>(shift))};
}
inline unsigned top_bits(Bits4 a) { return _mm_movemask_ps(as_floats(a).lanes); }

inline Bits4 where_top_bit_is_clear(Bits4 a) {
  return {_mm_cmpgt_epi32(a.lanes, _mm_set1_epi32(-1))};
}

inline Float4 choose(Bits4 where, Float4 a, Float4 b) {
  const __m128 mask = as_floats(where).lanes;
  return {_mm_or_ps(_mm_and_ps(mask, a.lanes), _mm_andnot_ps(mask, b.lanes))};
}

// SSE2 has no shuffle whose order is chosen at run time.
inline Bits4 reorder(Bits4 a, Bits4 order) {
  std::array<std::uint32_t, 4> values{};
  std::array<std::uint32_t, 4> places{};
  a.store(values.data());
  order.store(places.data());
  const auto take = [&](int i) { return static_cast<int>(values[(places[i] & 0xFFU) / 4]); };
  return {_mm_setr_epi32(take(0), take(1), take(2), take(3))};
}

// One instruction fills its low half from one vector and its high half from another.
template <int A, int B, int C, int D>
Float4 shuffle(Float4 a, Float4 b) {
  const auto holding = [&](int i) { return (i < 4 ? a : b).lanes; };
  if constexpr (A / 4 == B / 4 && C / 4 == D / 4) {
    return {_mm_shuffle_ps(holding(A), holding(C), _MM_SHUFFLE(D % 4, C % 4, B % 4, A % 4))};
  } else {
    return shuffle<0, 2, 4, 6>(shuffle<A, A, B, B>(a, b), shuffle<C, C, D, D>(a, b));
  }
}

template <int Index>
float lane(Float4 a) {
  return _mm_cvtss_f32(shuffle<Index, Index, Index, Index>(a, a).lanes);
}

}  // namespace raypick
