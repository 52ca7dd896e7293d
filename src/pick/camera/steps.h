// From a pixel to a ray in three steps. The fourth, testing the ray, is in shapes.h.
#pragma once

#include "pick/camera/viewport.h"
#include "pick/math/space.h"

namespace raypick {

// Step 1. Pixels count from the top-left corner with y down, as in Flash. The projection window is
// centred, with y up, and spans -1 to 1.
// [snippet centre]
inline Vec2 centre_pixel(const Vec2& pixel, const Viewport& viewport) {
  // Dividing last rounds only once.
  const double x = 2 * (pixel.x - viewport.x) - viewport.width;
  const double y = viewport.height - 2 * (pixel.y - viewport.y);
  return {x / viewport.width, y / viewport.height};
}
// [/snippet]

// Step 2, for a symmetric perspective camera; Camera has the general case. The projection's [2][3]
// is 1 if the camera looks along +z, and -1 if it looks along -z.
// [snippet unproject]
inline Ray undo_projection(const Vec2& centred, const Mat4& projection) {
  const double x = centred.x / projection[0][0];
  const double y = centred.y / projection[1][1];
  const double forward = projection[2][3];
  return {.origin = {0, 0, 0}, .direction = {x, y, forward}};
}
// [/snippet]

// Step 3. `world_from_view` is the inverse of the view matrix.
// [snippet into-world]
inline Ray into_world(const Ray& ray, const Affine& world_from_view) {
  const Vec3 origin = world_from_view * Vec4(ray.origin, 1);
  const Vec3 direction = world_from_view * Vec4(ray.direction, 0);
  return {origin, direction / glm::length(direction)};
}
// [/snippet]

}  // namespace raypick
