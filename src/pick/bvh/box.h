// The tree's boxes: single precision, and padded so that this never loses a hit.
#pragma once

#include <limits>

#include "pick/math/simd.h"
#include "pick/math/space.h"

namespace raypick {

inline constexpr float kFloatInfinity = std::numeric_limits<float>::infinity();

// x, y and z in the first three lanes. The fourth lane of a point or a box means nothing.
inline Float4 to_lanes(const Vec3& v) {
  return Float4::of(static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0);
}

inline Vec3 from_lanes(Float4 v) { return {lane<0>(v), lane<1>(v), lane<2>(v)}; }

// The largest of x, y and z, in every lane.
inline Float4 largest(Float4 v) { return max(max(spread<0>(v), spread<1>(v)), spread<2>(v)); }

// A box test rounds a handful of times, and each time is off by at most 2^-24 of the box's
// coordinates or the ray origin's. Moving both by 16 such errors covers them all.
inline Float4 padding_for(Float4 magnitude) {
  return largest(magnitude) * Float4::all(kSingleRounding) + Float4::all(1e-20F);
}

struct Box {
  Float4 low = Float4::all(kFloatInfinity);  // Empty by default.
  Float4 high = Float4::all(-kFloatInfinity);

  static Box padded(Float4 low, Float4 high) {
    const Float4 padding = padding_for(max(abs(low), abs(high)));
    return {low - padding, high + padding};
  }

  [[nodiscard]] bool is_empty() const { return lane<0>(low) > lane<0>(high); }

  // NaN if the box is empty.
  [[nodiscard]] Float4 centre() const { return (low + high) * Float4::all(0.5F); }

  // As a cube's matrix. The box is measured from `origin`, and grows by `overhang` times its size
  // on every side.
  [[nodiscard]] Affine placed(const Vec3& origin, float overhang = 0) const {
    const Vec3 from = from_lanes(low);
    const Vec3 to = from_lanes(high);
    return aligned_box(origin + (from + to) / 2.0, (to - from) * (0.5 + overhang));
  }

  // Half the surface area, which is in proportion to how often a random ray crosses the box.
  [[nodiscard]] float area() const {
    const Float4 size = max(Float4::all(0), high - low);
    const Float4 faces = size * shuffle<1, 2, 0, 3>(size, size);
    return lane<0>(faces) + lane<1>(faces) + lane<2>(faces);
  }
};

inline Box merge(const Box& a, const Box& b) { return {min(a.low, b.low), max(a.high, b.high)}; }

}  // namespace raypick
