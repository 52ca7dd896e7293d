// The two-point route from the window to a ray, which serves any camera with a finite far plane.
#pragma once

#include "pick/camera/camera.h"

namespace raypick::lesson {

struct TwoPoints {
  Vec4 near;  // Both as the matrix leaves them, before the divide.
  Vec4 far;
  Vec3 start;
  Vec3 end;
  Vec3 direction;  // Unit, or zero if the two points are one.
};

// `divide` is false for the mistake of dropping w.
TwoPoints unproject(const Camera& camera, const Vec2& centred, bool divide);

}  // namespace raypick::lesson
