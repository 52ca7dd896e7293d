// The scene that the tests of the public Picker start from.
#pragma once

#include <raypick/raypick.h>

#include <array>

inline raypick::Mat4 at(double x, double y, double z) {
  raypick::Mat4 matrix(1);
  matrix[3] = {x, y, z, 1};
  return matrix;
}

inline const std::array<glm::vec3, 3> kTriangle{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};

// Seen from (0, 0, 10), where a unit at z = 0 is 30 pixels: cube 0 at the origin, cube 1 behind it,
// and the two instances of mesh 0 at x = 4 and x = -4.
inline raypick::Picker make_scene() {
  raypick::Picker picker;
  picker.set_viewport({.width = 800, .height = 600});
  picker.set_camera({.position = {0, 0, 10}, .fov = 90, .handedness = raypick::Handedness::kRight});
  picker.set_cubes({at(0, 0, 0), at(0, 0, -5)});
  const std::array instances{at(4, 0, 0), at(-4, 0, 0)};
  picker.add_mesh(picker.add_geometry(kTriangle), {.matrices = instances});
  return picker;
}
