#pragma once

#include "pick/math/space.h"

namespace raypick {

struct ShipPose {
  Vec3 position{0};
  double heading = 0;  // Radians about +y. Zero is along +z.
  double bank = 0;     // Radians of roll. Positive dips the wing on the ship's +x side.

  bool operator==(const ShipPose&) const = default;
  [[nodiscard]] Affine world_from_ship(double scale) const;
};

// The ship's flight: it eases toward the velocity that is asked for, turns its nose that way and
// leans into the turn. It comes to a complete stop, so that drawing can stop too.
class Ship {
 public:
  Ship() = default;
  explicit Ship(const ShipPose& pose) : pose_(pose), course_(pose.heading) {}

  // `wish` has a length of at most 1. The ship stays within `leash` of `anchor`.
  void fly(const Vec3& wish, double top_speed, const Vec3& anchor, double leash, double seconds);

  [[nodiscard]] const ShipPose& pose() const { return pose_; }
  [[nodiscard]] bool moving() const { return moving_; }
  [[nodiscard]] double thrust() const { return thrust_; }  // 0 to 1.

 private:
  ShipPose pose_;
  Vec3 velocity_{0};
  double course_ = 0;  // The heading that it is turning to.
  double thrust_ = 0;
  bool moving_ = false;
};

}  // namespace raypick
