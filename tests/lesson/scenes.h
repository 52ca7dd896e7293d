// Small scenes for the lesson's tests.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "pick/picker.h"

namespace raypick::lesson {

inline constexpr double kDegree = kPi / 180;

inline Picker scene(const CameraDescription& description, const Viewport& viewport,
                    const Affine& cube = Affine(1)) {
  Picker picker;
  picker.set_viewport(viewport);
  picker.set_camera(Camera::from_description(description, viewport.aspect()).value());
  EXPECT_TRUE(picker.set_cubes(std::array{cube}));
  return picker;
}

// 800 x 600 with a 90 degree view, ten units from a cube at the origin, turned `yaw` degrees.
inline Picker orbiting(double yaw) {
  const Vec3 position = -10.0 * Vec3(std::sin(yaw * kDegree), 0, std::cos(yaw * kDegree));
  return scene({.position = position, .fov = 90}, {.width = 800, .height = 600});
}

inline auto is_near(const Vec3& expected) {
  return testing::Truly([expected](const Vec3& v) { return glm::distance(v, expected) < 1e-9; });
}

}  // namespace raypick::lesson
