// Moving what was picked: the pointer's ray against a plane through the point that was grabbed.
#pragma once

#include <optional>

#include "pick/math/space.h"

namespace raypick::lesson {

// What is remembered from the press.
struct Grip {
  Vec3 point{0};     // The hit.
  Vec3 normal{0};    // Of the plane to slide along.
  Vec3 position{0};  // Of the object.
};

struct Dragged {
  double gap = 0;  // The numerator and the denominator of t.
  double approach = 0;
  std::optional<Vec3> position;  // Empty if the ray does not meet the plane within reach.
  double distance = 0;
  Vec3 point{0};
};

Dragged drag_along_plane(const Ray& ray, const Grip& grip, double reach);

}  // namespace raypick::lesson
