// A node of the tree: four boxes side by side, so that one SIMD test covers them all.
#pragma once

#include <array>
#include <cstdint>

#include "pick/bvh/box.h"
#include "pick/math/prefetch.h"

namespace raypick {

// A child is a node's index, or an item's id with kItem set, or kNoChild.
inline constexpr std::uint32_t kItem = 0x8000'0000;
inline constexpr std::uint32_t kNoChild = 0xFFFF'FFFF;

inline bool is_node(std::uint32_t child) { return child < kItem; }
inline bool is_item(std::uint32_t child) { return child - kItem < kNoChild - kItem; }

// Where a child hangs: four times its parent's index, plus its lane there.
using Place = std::uint32_t;

struct alignas(128) Node {
  // Low x, high x, low y, high y, low z, high z; each for the four children.
  std::array<float, 24> sides;
  std::array<std::uint32_t, 4> children;
  Place place;       // Its own. The root and a retired node have kNoChild.
  float built_area;  // Its area when it was last placed with care: the measure of its decay.

  void fetch() const {
    prefetch(sides.data());
    prefetch(children.data());
  }

  [[nodiscard]] Float4 side(unsigned index) const { return Float4::load(&sides[4 * index]); }

  [[nodiscard]] Box box(unsigned i) const {
    return {Float4::of(sides[i], sides[8 + i], sides[16 + i], 0),
            Float4::of(sides[4 + i], sides[12 + i], sides[20 + i], 0)};
  }

  void set_box(unsigned i, const Box& box) {
    sides[i] = lane<0>(box.low);
    sides[4 + i] = lane<0>(box.high);
    sides[8 + i] = lane<1>(box.low);
    sides[12 + i] = lane<1>(box.high);
    sides[16 + i] = lane<2>(box.low);
    sides[20 + i] = lane<2>(box.high);
  }

  void clear() {
    for (unsigned axis = 0; axis < 3; ++axis) {
      Box{}.low.store(&sides[8 * axis]);
      Box{}.high.store(&sides[8 * axis + 4]);
    }
    Bits4::all(kNoChild).store(children.data());
  }

  [[nodiscard]] Box bounds() const {
    const std::array<Float4, 4> low = transpose(side(0), side(2), side(4), side(4));
    const std::array<Float4, 4> high = transpose(side(1), side(3), side(5), side(5));
    return {min(min(low[0], low[1]), min(low[2], low[3])),
            max(max(high[0], high[1]), max(high[2], high[3]))};
  }
};

static_assert(sizeof(Node) == 128, "A node fills two cache lines.");

// The slab test of shapes.h, for a node's four boxes at once.
class NodeRay {
 public:
  NodeRay() = default;

  // The ray is measured from the tree's origin.
  NodeRay(const Vec3& origin, const Vec3& direction) {
    const Float4 start = to_lanes(origin);
    const Float4 step = Float4::all(1) / to_lanes(direction);
    // The sign of 1 / direction says which side the ray meets first, for -0 too.
    const Bits4 sign = as_bits(step) & as_bits(Float4::all(-0.0F));
    const Float4 padding = as_floats(as_bits(padding_for(abs(start))) | sign);
    const Float4 ahead = start + padding;
    const Float4 behind = start - padding;
    const unsigned backward = top_bits(sign);
    axes_ = {Axis{spread<0>(ahead), spread<0>(behind), spread<0>(step), backward & 1U},
             Axis{spread<1>(ahead), spread<1>(behind), spread<1>(step), 2 | (backward >> 1 & 1U)},
             Axis{spread<2>(ahead), spread<2>(behind), spread<2>(step), 4 | (backward >> 2 & 1U)}};
  }

  // Sets lane i if the ray is in box i somewhere from `enter` to `exit`, and leaves in `enter`
  // where it gets there. Each box first grows by `overhang` times its size on every side.
  Bits4 cross(const Node& node, Float4& enter, Float4 exit, float overhang = 0) const {
    for (const Axis& axis : axes_) {
      Float4 first = node.side(axis.first_side);
      Float4 second = node.side(axis.first_side ^ 1U);
      if (overhang != 0) {
        const Float4 growth = (second - first) * Float4::all(overhang);
        first = first - growth;
        second = second + growth;
      }
      // A ray that lies in a side gives 0 times infinity there, and max and min ignore the NaN.
      enter = max(enter, (first - axis.origin_ahead) * axis.step);
      exit = min(exit, (second - axis.origin_behind) * axis.step);
    }
    return enter <= exit;
  }

 private:
  struct Axis {
    Float4 origin_ahead;
    Float4 origin_behind;
    Float4 step;
    unsigned first_side;
  };

  std::array<Axis, 3> axes_{};
};

// A distance along a ray, as the boxes' test takes it: finite, and in single precision.
inline float box_distance(double distance) {
  return static_cast<float>(max(-1e30, min(1e30, distance)));
}

}  // namespace raypick
