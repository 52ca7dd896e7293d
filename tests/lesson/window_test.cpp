#include "lesson/window.h"

#include "scenes.h"

namespace raypick::lesson {
namespace {

TEST(Window, StandsOneUnitAheadInEitherHandedness) {
  EXPECT_THAT(point_at_depth(orbiting(0), {800, 0}, 1), is_near({4.0 / 3, 1, -9}));
  const Picker right = scene({.position = {0, 0, 10}, .fov = 90, .handedness = Handedness::kRight},
                             {.width = 800, .height = 600});
  EXPECT_THAT(point_at_depth(right, {800, 0}, 1), is_near({4.0 / 3, 1, 9}));
  EXPECT_NEAR(pixel_on_window(right, {{2.0 / 3, 0, 0}, {0, 0, 1}}).value().x, 600, 1e-9);
}

TEST(Window, GivesAnOnlookerThePixelThatTheyPointAt) {
  const Picker picker = orbiting(30);
  const Vec3 onlooker{7, 3, -12};
  const Vec3 toward = point_at_depth(picker, {123, 456}, 1) - onlooker;
  EXPECT_THAT(Vec3(pixel_on_window(picker, {onlooker, toward}).value(), 0), is_near({123, 456, 0}));
  EXPECT_FALSE(pixel_on_window(picker, {onlooker, -toward}));
  EXPECT_FALSE(pixel_on_window(orbiting(0), {onlooker, {1, 0, 0}}));
}

}  // namespace
}  // namespace raypick::lesson
