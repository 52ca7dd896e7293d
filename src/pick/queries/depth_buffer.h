// A depth buffer that errs on one side, for finding the pixels at which something may be seen.
//
// It is drawn twice. As occluders, primitives shrink and recede by their rounding error, so each
// pixel gets a depth that a pick there is sure not to pass. As probes, they grow and come forward,
// and report the pixels at which they are not behind that depth.
#pragma once

#include <cstdint>

#include "pick/hit.h"
#include "pick/math/buffer.h"

namespace raypick {

// A point is a column, a row and a nearness, which is anything that falls with depth and is linear
// on the screen. Pixels have their centres at whole numbers.
class DepthBuffer {
 public:
  // How far off a primitive's points may be.
  struct Error {
    double pixels = 0;
    double nearness = 0;
    double slopes = 0;  // More nearness, in units of the most that a face gains in one pixel.
  };

  // False when memory runs out.
  [[nodiscard]] bool allocate(int columns, int rows);

  // Whether anything in a rectangle, and no nearer than this, could be seen at some pixel.
  [[nodiscard]] bool may_show(const Vec2& low, const Vec2& high, double nearness) const;

  // The front is the side from which the corners turn from +x toward +y.
  void draw_triangle(const Vec3& a, const Vec3& b, const Vec3& c, Side side, const Error& error);

  // What is within `radius` of a segment, at the depth of its nearest point. Or, for a point, a
  // square.
  void draw_thin(const Vec3& from, const Vec3& to, bool is_point, double radius,
                 const Error& error);

  // Passes each pixel to `probe` that has not been: all of them, or those that no occluder covers.
  void probe_rest(bool even_if_covered);

  bool is_probing = false;

  // Gets each pixel once at most. It returns false to end the primitive.
  FunctionRef<bool(int column, int row)> probe;

  // Asked before the next pixel is changed or probed, and then forgotten. False ends the primitive.
  FunctionRef<bool()> filter;

 private:
  struct Span {
    int first;
    int last;
  };

  // The whole numbers from `low` to `high` that are below `count` and not negative.
  static Span span(double low, double high, int count);

  // +1 for probes and -1 for occluders.
  [[nodiscard]] double outward() const { return is_probing ? 1 : -1; }
  bool draw_pixel(int column, int row, double nearness);

  Buffer<float> nearness_;  // Infinite once a pixel has been probed.
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace raypick
