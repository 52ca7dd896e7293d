#pragma once

#include <cstdint>
#include <vector>

#include "render/picture.h"

namespace raypick {

// The attributes of shaders/overlay.vert.
struct OverlayVertex {
  glm::vec4 clip;
  Color color;
  glm::vec4 shape;  // CSS pixels along and across the shape, then its length and radius.
  glm::vec4 style;  // Its kind, its dash period, its opacity behind things, and its spread.

  bool operator==(const OverlayVertex&) const = default;
};

// Triangles for the picture's lines, arrows, dots and flat fills. They are projected here, in
// double precision, because WebGL has no thick lines and their width is in pixels.
std::vector<OverlayVertex> overlay_triangles(const Picture& picture);

}  // namespace raypick
