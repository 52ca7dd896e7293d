// The camera as the queries on the screen use it: where points and boxes land, in pixels.
#pragma once

#include <array>
#include <optional>

#include "pick/math/four_boxes.h"
#include "pick/picker.h"

namespace raypick {

class Screen {
 public:
  // Pixels are counted from `reference`.
  Screen(const Picker& picker, const Vec2& reference);

  // The pixel is x and y over z, which is positive in front of the eye.
  [[nodiscard]] Vec3 homogeneous(const Vec3& point) const {
    return transform_point(matrix_, point - eye_);
  }

  [[nodiscard]] Affine homogeneous(const Affine& box) const;

  [[nodiscard]] Vec2 pixel(const Vec3& point) const {
    const Vec3 h = homogeneous(point);
    return Vec2(h) / h.z;
  }

  // The pixels of the corners of a box from homogeneous() that lies in front of the eye.
  static std::array<Vec2, 8> corners(const Affine& seen);

  // A flat box, in its matrix's x and y, that covers a box's picture. Empty if the box reaches
  // behind the eye, where it has none.
  [[nodiscard]] std::optional<Affine> footprint(const Affine& box) const;
  [[nodiscard]] FlatBoxes footprints(const FourBoxes& boxes) const;

  // The eye or, for an orthographic camera, a point in its plane.
  [[nodiscard]] const Vec3& eye() const { return eye_; }
  [[nodiscard]] bool is_orthographic() const { return is_orthographic_; }

  // The direction in which a point is seen, of any length.
  [[nodiscard]] Vec3 sight(const Vec3& point) const {
    return is_orthographic_ ? direction_ : point - eye_;
  }

  // The plane that cuts a sphere at its outline, in its own space, with the front half inside.
  [[nodiscard]] Plane rim(const Shape& sphere) const;

  // In the world, the plane that has a sphere's front or back inside it.
  [[nodiscard]] Plane half_with(Side side, const Shape& sphere) const;

  // Inside it is what is seen to one side of a line on the screen: where `direction` . pixel is at
  // least `least`.
  [[nodiscard]] Plane plane_through(const Vec2& direction, double least) const;

 private:
  Vec3 eye_;
  Vec3 direction_;
  Affine matrix_;
  bool is_orthographic_;
};

// Inside them is what lies between two distances along a ray. Infinite ones need no plane.
void add_planes_across(const Ray& ray, const Range& range, Planes& planes);

}  // namespace raypick
