#pragma once

#include "pick/camera/camera.h"
#include "pick/math/space.h"

namespace raypick {

// A camera of any kind, in the terms that moving it and drawing through it need. Its directions
// are those of the picture, so nothing that uses them has to know about handedness.
struct Lens {
  explicit Lens(const Camera& camera);

  [[nodiscard]] Vec4 clip(const Vec3& point) const {
    return clip_from_relative * Vec4(point - origin, 1);
  }

  // The height of what is seen at a point's depth, in world units.
  [[nodiscard]] double height_at(const Vec3& point) const { return 2 * clip(point).w / zoom; }

  // Unit, along the ray through a point and against its direction.
  [[nodiscard]] Vec3 toward_viewer(const Vec3& point) const {
    return orthographic || point == eye ? -forward : unit(eye - point);
  }

  Vec3 origin;              // Of view space. A "relative" point has had this subtracted.
  Mat4 clip_from_relative;  // With depth from -1 to 1.
  bool orthographic;
  // The ray through the middle of the picture.
  Vec3 eye;
  Vec3 forward;
  Vec3 right;
  Vec3 up;
  double zoom;  // Clip-space y for each world unit upward.
};

}  // namespace raypick
