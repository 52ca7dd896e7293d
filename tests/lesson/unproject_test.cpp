#include "lesson/unproject.h"

#include "scenes.h"

namespace raypick::lesson {
namespace {

Camera camera_of(const CameraDescription& description) {
  return Camera::from_description(description, 1.5).value();
}

TEST(Unproject, GivesThePickersRayFromPlaneToPlane) {
  for (const Handedness handedness : {Handedness::kLeft, Handedness::kRight}) {
    for (const double height : {0.0, 3.0}) {
      const Camera camera = camera_of({.position = {3, 2, -4},
                                       .near = 0.5,
                                       .far = 20,
                                       .orthographic_height = height,
                                       .handedness = handedness});
      const Sightline line = camera.sightline({0.3, -0.7});
      const TwoPoints points = unproject(camera, {0.3, -0.7}, true);
      EXPECT_THAT(points.start, is_near(line.ray.at(line.range.near)));
      EXPECT_THAT(points.end, is_near(line.ray.at(line.range.far)));
      EXPECT_THAT(points.direction, is_near(line.ray.direction));
    }
  }
}

TEST(Unproject, WithoutTheDivideTheDirectionIgnoresThePointer) {
  const Camera away = camera_of({.position = {3, 0, -4}});
  EXPECT_THAT(unproject(away, {0.3, -0.7}, false).direction, is_near({-0.6, 0, 0.8}));
  const Camera home = camera_of({.position = {0, 0, 0}, .target = {0, 0, 1}});
  EXPECT_EQ(unproject(home, {0.3, -0.7}, false).direction, Vec3(0));
}

}  // namespace
}  // namespace raypick::lesson
