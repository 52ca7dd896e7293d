// What the doctor is shown: a camera, and the rays that someone's picker gave for it.
#pragma once

#include <optional>
#include <vector>

#include "pick/camera/camera.h"

namespace raypick::doctor {

// Each error is the most that printing can have changed one coordinate by.
struct Sample {
  Vec2 pixel{0};
  std::optional<Vec3> origin = std::nullopt;
  Vec3 direction{0, 0, 1};  // Of any length but zero.
  double pixel_error = 0;
  double origin_error = 0;
  double direction_error = 0;
};

struct Case {
  Viewport viewport;
  Camera camera;
  // The camera's own, or every one that its projection matrix may have if it was only described.
  std::vector<DepthRange> depth_ranges;
  // The camera again for each of its printed numbers, with that number changed by its error.
  std::vector<Camera> misprints;
  std::vector<Sample> samples;  // At least one.
};

}  // namespace raypick::doctor
