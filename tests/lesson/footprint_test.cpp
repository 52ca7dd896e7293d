#include "lesson/footprint.h"

#include "scenes.h"

namespace raypick::lesson {
namespace {

void expect_square(const std::vector<Vec2>& outline, const Vec2& middle, double half_side) {
  EXPECT_NEAR(std::sqrt(area_of(outline)), 2 * half_side, 0.25);
  for (const Vec2& pixel : outline) {
    const Vec2 apart = glm::abs(pixel - middle);
    EXPECT_NEAR(glm::max(apart.x, apart.y), half_side, 0.25);
  }
}

// The cube's front face is 9 units away, where a unit is 300 / 9 pixels.
TEST(Footprint, OfASoundPickerIsTheSilhouette) {
  expect_square(footprint({}, orbiting(0), 0), {400, 300}, 300.0 / 9);
}

TEST(Footprint, GrowsFromTheTopLeftWithThePixelRatio) {
  expect_square(footprint({Mistake::kDevicePixels, 1.5}, orbiting(0), 0), {600, 450}, 50);
}

TEST(Footprint, StopsAtTheViewport) {
  const Picker picker = scene({}, {.width = 500, .height = 500});
  const Bug everywhere{.mistake = Mistake::kNotNormalised, .test = raypick::Test::kSphere};
  expect_square(footprint(everywhere, picker, 0), {250, 250}, 250);
}

TEST(Footprint, IsEmptyWhenNoPixelFindsTheCube) {
  EXPECT_THAT(footprint({Mistake::kZFlipped}, orbiting(0), 0), testing::IsEmpty());
  EXPECT_THAT(footprint({}, orbiting(0), 1), testing::IsEmpty());
}

}  // namespace
}  // namespace raypick::lesson
