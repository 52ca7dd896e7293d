// A closed outline on the screen, concave or crossing itself, and filled by the even-odd rule.
// Its edges count as inside it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/camera/viewport.h"
#include "pick/math/buffer.h"
#include "pick/math/four_boxes.h"
#include "pick/math/function_ref.h"

namespace raypick {

class Lasso {
 public:
  struct Edge {
    Vec2 from;  // Never below `to`.
    Vec2 to;
  };

  // It answers for what lies between the rows `top` and `bottom`. Empty when memory runs out.
  static std::optional<Lasso> through(std::span<const Vec2> points, double top, double bottom);

  [[nodiscard]] bool lies_in(const Viewport& viewport) const;
  [[nodiscard]] bool contains(const Vec2& point) const;

  // For a flat box: the x and y of a matrix. kPartial is also the answer when in doubt.
  [[nodiscard]] Overlap overlap(const Affine& box) const;
  [[nodiscard]] Overlaps overlaps(const FlatBoxes& boxes) const;

  // Exactly, for the convex hull of some points.
  [[nodiscard]] bool touches(std::span<const Vec2> points) const;
  [[nodiscard]] bool covers(std::span<const Vec2> points) const;

  // Whether `test` holds for an edge that comes near a rectangle.
  bool any_edge(const Vec2& low, const Vec2& high, FunctionRef<bool(const Edge&)> test) const;

 private:
  [[nodiscard]] std::uint32_t band_of(double y) const;
  [[nodiscard]] bool any_edge_meets(std::span<const Vec2> points, double margin) const;

  template <typename Test>
  bool any_edge_between(double top, double bottom, Test test) const;

  // The screen is cut into bands of rows.
  struct Band {
    std::uint32_t first_run = 0;  // Where the numbers of the edges that reach into it start.
    std::uint32_t end_above = 0;  // How many edges start in it or above it.
  };

  Buffer<Edge> edges_;  // From the top down.
  Buffer<std::uint32_t> runs_;
  Buffer<Band> bands_;
  double top_ = 0;
  double bands_per_pixel_ = 0;
  double last_band_ = 0;
};

}  // namespace raypick
