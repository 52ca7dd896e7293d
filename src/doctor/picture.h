// A diagnosis as two drawings, in flat coordinates that the page only has to stroke and fill.
#pragma once

#include <optional>
#include <vector>

#include "doctor/case.h"
#include "doctor/diagnose.h"

namespace raypick::doctor {

using Outline = std::vector<Vec2>;

struct Face {
  Outline corners;
  double light = 0;  // From 0 to 1.
};

// A cube that is put under one sample's pixel, and what becomes of that sample's ray.
struct Target {
  int sample = 0;

  // On the screen, in its pixels.
  std::vector<Face> drawn;
  std::vector<Face> believed;  // Where the picker finds it. Empty if nowhere, or if not known.
  std::optional<Vec2> believed_centre;
  std::optional<Vec2> landing;  // Where the sample's ray is seen when it is as deep as the cube.

  // From the side, within 0 to 4 across and 0 to 3 down.
  std::vector<Face> beside;
  Outline right_ray;
  Outline given_ray;
};

struct Picture {
  std::vector<Target> targets;
  // From the side: the corners of the view at the eye, then the same corners at the cubes' depth.
  Outline view;
};

Picture draw(const Case& given, const Diagnosis& diagnosis);

}  // namespace raypick::doctor
