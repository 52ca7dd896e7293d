#include <glm/ext/matrix_clip_space.hpp>

#include "random.h"

namespace raypick {
namespace {

TEST(Camera, TheProjectionScaleIsTheCotangentOfHalfTheFieldOfView) {
  for (int step = 1; step < 1800; ++step) {
    const double fov = step / 10.0;
    const auto expected = static_cast<double>(1 / std::tan(fov * std::acos(-1.0L) / 360));
    const Camera camera = Camera::from_description({.fov = fov}, 1).value();
    ASSERT_NEAR(camera.clip_from_view()[1][1] / expected, 1, 1e-15) << fov;
  }
  EXPECT_EQ(Camera::from_description({.fov = 90}, 1).value().clip_from_view()[1][1], 1);
}

TEST(Camera, TheShortAndTheGeneralUnprojectionAgree) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Camera camera = random.camera(10);
    if (camera.is_orthographic()) continue;
    const Camera from_matrices =
        Camera::from_matrices(camera.view_from_world(), camera.clip_from_view(), {}).value();
    const Vec2 centred(random.vector(1));
    const Vec3 direction = undo_projection(centred, camera.clip_from_view()).direction;
    ASSERT_TRUE(is_near(camera.undo_any_projection(centred).direction, direction, 1e-14));
    ASSERT_TRUE(is_near(from_matrices.undo_any_projection(centred).direction, direction, 1e-14));
  }
}

TEST(Camera, AnOffCentreRayRunsFromTheNearPlaneToTheFar) {
  const Camera camera =
      Camera::from_matrices(Affine(1), glm::frustumRH_ZO(1.0, 3.0, -1.0, 0.5, 2.0, 50.0), {0, 1})
          .value();
  const Sightline corner = camera.sightline({1, -1});
  EXPECT_TRUE(is_near(corner.ray.at(corner.range.near), {3, -1, -2}, 1e-12));
  EXPECT_TRUE(is_near(corner.ray.at(corner.range.far), {75, -25, -50}, 1e-10));
}

// Mirrors and water are drawn with a near plane that leans.
TEST(Camera, ANearPlaneThatLeansClipsEachRayAtItsOwnDepth) {
  Mat4 projection = glm::perspectiveLH_ZO(kPi / 2, 1.0, 2.0, 1e9);
  projection[0][2] = 0.5;  // The plane is x / 2 + z = 2.
  const Camera camera = Camera::from_matrices(Affine(1), projection, {0, 1}).value();
  const Sightline left = camera.sightline({-1, 0});
  EXPECT_TRUE(is_near(left.ray.at(left.range.near), {-4, 0, 4}, 1e-6));
}

TEST(Camera, RefusesWhatHasNoView) {
  EXPECT_FALSE(Camera::from_description({.position = {0, 0, 0}}, 1));
  EXPECT_FALSE(Camera::from_description({.up = {0, 0, 3}}, 1));
  EXPECT_FALSE(Camera::from_matrices(Affine(0), Camera().clip_from_view(), {}));
  EXPECT_FALSE(Camera::from_matrices(Affine(1), Mat4(0), {}));
}

}  // namespace
}  // namespace raypick
