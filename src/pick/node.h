// A node of the tree: four boxes side by side, so that one SIMD test covers them all.
#pragma once

#include <array>
#include <cstdint>

#include "pick/box.h"

namespace raypick {

// A child is a node's index, or an item's id with kItem set, or kNoChild.
inline constexpr std::uint32_t kItem = 0x8000'0000;
inline constexpr std::uint32_t kNoChild = 0xFFFF'FFFF;

inline bool is_node(std::uint32_t child) { return child < kItem; }

// Where a child hangs: four times its parent's index, plus its lane there.
using Place = std::uint32_t;

struct alignas(128) Node {
  // Low x, high x, low y, high y, low z, high z; each for the four children.
  std::array<float, 24> sides;
  std::array<std::uint32_t, 4> children;
  Place place;       // Its own. A free node keeps the next free one's index here.
  float built_area;  // Its area when it was last placed with care: the measure of its decay.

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

  // Returns the box around all four.
  Box set_boxes(const std::array<Box, 4>& b) {
    const std::array<Float4, 4> low = transpose(b[0].low, b[1].low, b[2].low, b[3].low);
    const std::array<Float4, 4> high = transpose(b[0].high, b[1].high, b[2].high, b[3].high);
    for (unsigned axis = 0; axis < 3; ++axis) {
      low[axis].store(&sides[8 * axis]);
      high[axis].store(&sides[8 * axis + 4]);
    }
    return merge(merge(b[0], b[1]), merge(b[2], b[3]));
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
  // The ray is measured from the tree's origin.
  NodeRay(const Vec3& origin, const Vec3& direction) {
    const Float4 start = to_lanes(origin);
    const Float4 step = Float4::all(1) / to_lanes(direction);
    // The sign of 1 / direction says which side the ray meets first, for -0 too.
    const unsigned backward = at_most(step, Float4::all(0));
    const float padding = lane<0>(padding_for(abs(start)));
    axes_ = {along(0, lane<0>(start), lane<0>(step), backward & 1U, padding),
             along(1, lane<1>(start), lane<1>(step), backward >> 1 & 1U, padding),
             along(2, lane<2>(start), lane<2>(step), backward >> 2 & 1U, padding)};
  }

  // Sets bit i if the ray is in box i somewhere from `enter` to `exit`, and leaves in `enter` where
  // it gets there. Each box first grows by `overhang` times its size on every side.
  unsigned cross(const Node& node, Float4& enter, Float4 exit, float overhang = 0) const {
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
    return at_most(enter, exit);
  }

 private:
  struct Axis {
    Float4 origin_ahead;
    Float4 origin_behind;
    Float4 step;
    unsigned first_side;
  };

  static Axis along(unsigned axis, float origin, float step, unsigned backward, float padding) {
    const float ahead = std::copysign(padding, step);
    return {Float4::all(origin + ahead), Float4::all(origin - ahead), Float4::all(step),
            2 * axis + backward};
  }

  std::array<Axis, 3> axes_{};
};

}  // namespace raypick
