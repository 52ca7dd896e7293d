// One pick, checked at every step against values that were worked out independently.
#include "pick/queries/explain.h"
#include "random.h"

namespace raypick {
namespace {

constexpr Vec2 kExamplePixel{600, 150};

Picker example_picker() {
  Picker picker;
  picker.set_viewport({0, 0, 800, 600});
  const CameraDescription camera{.position = {0, 0, 10}, .handedness = Handedness::kRight};
  picker.set_camera(Camera::from_description(camera, 1).value());
  EXPECT_TRUE(picker.set_cubes(std::array{cube_at({4, 3, 0})}));
  return picker;
}

TEST(WorkedExample, FromThePixelToTheRay) {
  const Picker picker = example_picker();
  const Vec2 centred = centre_pixel(kExamplePixel, picker.viewport());
  EXPECT_EQ(centred, Vec2(0.5, 0.5));

  const Mat4& projection = picker.camera().clip_from_view();
  EXPECT_NEAR(projection[0][0], 1.2990, 5e-5);
  EXPECT_NEAR(projection[1][1], 1.7321, 5e-5);

  const Ray in_view = undo_projection(centred, projection);
  EXPECT_TRUE(is_near(in_view.direction, {0.3849, 0.2887, -1}, 1e-4));

  const Ray in_world = into_world(in_view, picker.camera().world_from_view());
  EXPECT_EQ(in_world.origin, Vec3(0, 0, 10));
  EXPECT_TRUE(is_near(in_world.direction, {0.3468, 0.2601, -0.9011}, 1e-4));
}

TEST(WorkedExample, TheInnerSphere) {
  const Explanation explanation =
      explain(example_picker(), kExamplePixel, {.test = raypick::Test::kInnerSphere}).value();
  const SphereWorking sphere = explanation.reports[0].sphere.value();
  EXPECT_NEAR(sphere.b, -22.358, 5e-4);
  EXPECT_EQ(sphere.c, 124);
  EXPECT_NEAR(sphere.discriminant, 3.884, 5e-4);
  EXPECT_NEAR(sphere.roots.enter, 10.194, 5e-4);
  EXPECT_NEAR(sphere.roots.exit, 12.164, 5e-4);
  EXPECT_EQ(explanation.hit.value().distance, sphere.roots.enter);
}

TEST(WorkedExample, TheExactCube) {
  const Hit hit = example_picker().pick(kExamplePixel).value();
  EXPECT_NEAR(hit.distance, 9.987, 5e-4);
  EXPECT_TRUE(is_near(hit.point, {3.464, 2.598, 1}, 5e-4));
  EXPECT_EQ(hit.normal, Vec3(0, 0, 1));
}

}  // namespace
}  // namespace raypick
