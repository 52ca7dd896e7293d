// simd.h in NEON, for 64-bit Arm.
#pragma once

#include <arm_neon.h>

#include <cstdint>

namespace raypick {

struct Float4 {
  float32x4_t lanes;

  static Float4 of(float a, float b, float c, float d) { return {float32x4_t{a, b, c, d}}; }
  static Float4 all(float value) { return {vdupq_n_f32(value)}; }
  static Float4 load(const float* from) { return {vld1q_f32(from)}; }
  void store(float* to) const { vst1q_f32(to, lanes); }
};

struct Bits4 {
  uint32x4_t lanes;

  static Bits4 all(std::uint32_t value) { return {vdupq_n_u32(value)}; }
  static Bits4 load(const std::uint32_t* from) { return {vld1q_u32(from)}; }
  void store(std::uint32_t* to) const { vst1q_u32(to, lanes); }
};

inline Bits4 as_bits(Float4 a) { return {vreinterpretq_u32_f32(a.lanes)}; }
inline Float4 as_floats(Bits4 a) { return {vreinterpretq_f32_u32(a.lanes)}; }

inline Float4 operator+(Float4 a, Float4 b) { return {vaddq_f32(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {vsubq_f32(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {vmulq_f32(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {vdivq_f32(a.lanes, b.lanes)}; }
inline Float4 abs(Float4 a) { return {vabsq_f32(a.lanes)}; }
inline Bits4 operator<=(Float4 a, Float4 b) { return {vcleq_f32(a.lanes, b.lanes)}; }

inline Float4 choose(Bits4 where, Float4 a, Float4 b) {
  return {vbslq_f32(where.lanes, a.lanes, b.lanes)};
}

// NEON's own minimum and maximum do not return `a` on NaN.
inline Float4 min(Float4 a, Float4 b) { return choose({vcltq_f32(b.lanes, a.lanes)}, b, a); }
inline Float4 max(Float4 a, Float4 b) { return choose({vcltq_f32(a.lanes, b.lanes)}, b, a); }
inline double min(double a, double b) { return b < a ? b : a; }
inline double max(double a, double b) { return a < b ? b : a; }

inline Bits4 operator&(Bits4 a, Bits4 b) { return {vandq_u32(a.lanes, b.lanes)}; }
inline Bits4 operator|(Bits4 a, Bits4 b) { return {vorrq_u32(a.lanes, b.lanes)}; }
inline Bits4 operator<<(Bits4 a, unsigned shift) {
  return {vshlq_u32(a.lanes, vdupq_n_s32(static_cast<int>(shift)))};
}

inline unsigned top_bits(Bits4 a) {
  return vaddvq_u32(vshlq_u32(vshrq_n_u32(a.lanes, 31), int32x4_t{0, 1, 2, 3}));
}

inline Bits4 where_top_bit_is_clear(Bits4 a) {
  return {vcgezq_s32(vreinterpretq_s32_u32(a.lanes))};
}

inline Bits4 reorder(Bits4 a, Bits4 order) {
  return {vreinterpretq_u32_u8(
      vqtbl1q_u8(vreinterpretq_u8_u32(a.lanes), vreinterpretq_u8_u32(order.lanes)))};
}

template <int Index>
float lane(Float4 a) {
  return vgetq_lane_f32(a.lanes, Index);
}

template <int A, int B, int C, int D>
Float4 shuffle(Float4 a, Float4 b) {
  return Float4::of(lane<A % 4>(A < 4 ? a : b), lane<B % 4>(B < 4 ? a : b),
                    lane<C % 4>(C < 4 ? a : b), lane<D % 4>(D < 4 ? a : b));
}

}  // namespace raypick
