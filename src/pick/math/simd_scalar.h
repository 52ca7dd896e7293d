// simd.h in plain C++, for any processor. It says what each routine means.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace raypick {

struct Float4 {
  std::array<float, 4> lanes;

  static Float4 of(float a, float b, float c, float d) { return {{a, b, c, d}}; }
  static Float4 all(float value) { return of(value, value, value, value); }
  static Float4 load(const float* from) { return of(from[0], from[1], from[2], from[3]); }
  void store(float* to) const { std::memcpy(to, lanes.data(), sizeof lanes); }
};

struct Bits4 {
  std::array<std::uint32_t, 4> lanes;

  static Bits4 all(std::uint32_t value) { return {{value, value, value, value}}; }
  static Bits4 load(const std::uint32_t* from) { return {{from[0], from[1], from[2], from[3]}}; }
  void store(std::uint32_t* to) const { std::memcpy(to, lanes.data(), sizeof lanes); }
};

// The same sixteen bytes, as the other type.
inline Bits4 as_bits(Float4 a) {
  Bits4 result{};
  std::memcpy(&result, &a, sizeof a);
  return result;
}

inline Float4 as_floats(Bits4 a) {
  Float4 result{};
  std::memcpy(&result, &a, sizeof a);
  return result;
}

// Lane i of the result is `value(i)`.
template <typename Result = Float4, typename Value>
Result by_lane(Value value) {
  return {{value(0), value(1), value(2), value(3)}};
}

inline Float4 operator+(Float4 a, Float4 b) {
  return by_lane([&](int i) { return a.lanes[i] + b.lanes[i]; });
}
inline Float4 operator-(Float4 a, Float4 b) {
  return by_lane([&](int i) { return a.lanes[i] - b.lanes[i]; });
}
inline Float4 operator*(Float4 a, Float4 b) {
  return by_lane([&](int i) { return a.lanes[i] * b.lanes[i]; });
}
inline Float4 operator/(Float4 a, Float4 b) {
  return by_lane([&](int i) { return a.lanes[i] / b.lanes[i]; });
}

// On NaN min and max return `a`, so a running value that is passed first ignores a NaN.
inline Float4 min(Float4 a, Float4 b) {
  return by_lane([&](int i) { return b.lanes[i] < a.lanes[i] ? b.lanes[i] : a.lanes[i]; });
}
inline Float4 max(Float4 a, Float4 b) {
  return by_lane([&](int i) { return a.lanes[i] < b.lanes[i] ? b.lanes[i] : a.lanes[i]; });
}
inline double min(double a, double b) { return b < a ? b : a; }
inline double max(double a, double b) { return a < b ? b : a; }

inline Float4 abs(Float4 a) {
  return by_lane([&](int i) { return std::abs(a.lanes[i]); });
}

// A lane is all ones where the comparison holds, and else zero.
inline Bits4 operator<=(Float4 a, Float4 b) {
  return by_lane<Bits4>([&](int i) { return a.lanes[i] <= b.lanes[i] ? ~0U : 0U; });
}
inline Bits4 where_top_bit_is_clear(Bits4 a) {
  return by_lane<Bits4>([&](int i) { return a.lanes[i] >> 31 == 0 ? ~0U : 0U; });
}

inline Bits4 operator&(Bits4 a, Bits4 b) {
  return by_lane<Bits4>([&](int i) { return a.lanes[i] & b.lanes[i]; });
}
inline Bits4 operator|(Bits4 a, Bits4 b) {
  return by_lane<Bits4>([&](int i) { return a.lanes[i] | b.lanes[i]; });
}
inline Bits4 operator<<(Bits4 a, unsigned shift) {
  return by_lane<Bits4>([&](int i) { return a.lanes[i] << shift; });
}

// Bit i is the top bit of lane i.
inline unsigned top_bits(Bits4 a) {
  unsigned mask = 0;
  for (unsigned i = 0; i < 4; ++i) mask |= a.lanes[i] >> 31 << i;
  return mask;
}

// `where` is the result of a comparison.
inline Float4 choose(Bits4 where, Float4 a, Float4 b) {
  return by_lane([&](int i) { return (where.lanes[i] != 0 ? a : b).lanes[i]; });
}

// Each lane of `order` is a from_lane().
inline Bits4 reorder(Bits4 a, Bits4 order) {
  return by_lane<Bits4>([&](int i) { return a.lanes[(order.lanes[i] & 0xFFU) / 4]; });
}

// Lanes 0 to 3 are a's, and 4 to 7 are b's.
template <int A, int B, int C, int D>
Float4 shuffle(Float4 a, Float4 b) {
  const auto take = [&](int i) { return (i < 4 ? a : b).lanes[i % 4]; };
  return Float4::of(take(A), take(B), take(C), take(D));
}

template <int Index>
float lane(Float4 a) {
  return a.lanes[Index];
}

}  // namespace raypick
