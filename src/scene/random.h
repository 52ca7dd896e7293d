#pragma once

#include <cstdint>

namespace raypick {

// SplitMix64. Links name a field by its seed, so this sequence must never change; the standard
// library's distributions differ between implementations.
class Random {
 public:
  explicit Random(std::uint32_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }

  // Uniform in [-1, 1), in steps of 2^-23, with no rounding.
  double signed_unit() { return static_cast<double>(next() >> 40U) / (1U << 23U) - 1; }

 private:
  std::uint64_t state_;
};

}  // namespace raypick
