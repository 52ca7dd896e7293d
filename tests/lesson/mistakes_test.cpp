#include "lesson/mistakes.h"

#include "scenes.h"

namespace raypick::lesson {
namespace {

// Centred (0.5, 0.5), which is the view direction (2/3, 1/2, 1).
const Vec2 kPixel{600, 150};

auto points_along(const Vec3& direction) { return is_near(glm::normalize(direction)); }

TEST(Mistakes, AnUnflippedYMirrorsTheRay) {
  EXPECT_THAT(misfire({Mistake::kNoYFlip}, orbiting(0), kPixel).ray.direction,
              points_along({2.0 / 3, -0.5, 1}));
  EXPECT_NEAR(misfire({Mistake::kNoYFlip}, orbiting(0), {600, 300}).angle, 0, 1e-9);
}

TEST(Mistakes, DevicePixelsPullTowardTheTopLeft) {
  EXPECT_THAT(misfire({Mistake::kDevicePixels, 2}, orbiting(0), kPixel).ray.direction,
              points_along({-1.0 / 3, 0.75, 1}));
  EXPECT_NEAR(misfire({Mistake::kDevicePixels, 1}, orbiting(0), kPixel).angle, 0, 1e-9);
}

TEST(Mistakes, WithoutTheProjectionTheViewIsSquare) {
  EXPECT_THAT(misfire({Mistake::kNoProjection}, orbiting(0), kPixel).ray.direction,
              points_along({0.5, 0.5, 1}));
}

TEST(Mistakes, AnUninvertedViewTurnsTheOtherWayFromTheWrongPlace) {
  const Misfire wrong = misfire({Mistake::kViewNotInverted}, orbiting(30), {400, 300});
  EXPECT_THAT(wrong.ray.origin, is_near({0, 0, 10}));
  EXPECT_THAT(wrong.ray.direction, is_near({-0.5, 0, std::sqrt(0.75)}));
  EXPECT_NEAR(wrong.angle, 60, 1e-9);
  EXPECT_FALSE(wrong.hit);
}

TEST(Mistakes, ADirectionWithWOneGainsTheCamerasPosition) {
  EXPECT_THAT(misfire({Mistake::kDirectionAsPoint}, orbiting(0), kPixel).ray.direction,
              points_along({2.0 / 3, 0.5, -9}));
}

TEST(Mistakes, ADirectionThatCancelsHitsNothing) {
  const Picker picker = scene({.position = {0, 0, -1}}, {.width = 800, .height = 600});
  const Misfire wrong = misfire({Mistake::kDirectionAsPoint}, picker, {400, 300});
  EXPECT_THAT(wrong.ray.direction, is_near({0, 0, 0}));
  EXPECT_FALSE(wrong.hit);
}

TEST(Mistakes, AnUnnormalisedDirectionReportsDepthAsDistance) {
  const Misfire wrong = misfire({Mistake::kNotNormalised}, orbiting(0), {420, 290});
  EXPECT_NEAR(wrong.angle, 0, 1e-9);
  EXPECT_NEAR(wrong.hit.value().distance, 9, 1e-9);
  EXPECT_THAT(wrong.hit.value().point, is_near({0.6, 0.3, -1}));
}

// The ray passes 6.4 units from the sphere's centre, yet B = -20 and C = 97 at every pixel.
TEST(Mistakes, AnUnnormalisedDirectionHitsASphereThatItPassesBy) {
  const Bug bug{.mistake = Mistake::kNotNormalised, .test = raypick::Test::kSphere};
  const Misfire wrong = misfire(bug, orbiting(0), kPixel);
  EXPECT_NEAR(wrong.length, std::sqrt(61.0) / 6, 1e-9);
  EXPECT_NEAR(wrong.hit.value().distance, 10 - std::sqrt(3.0), 1e-9);
  EXPECT_FALSE(misfire({.test = bug.test}, orbiting(0), kPixel).hit);
}

TEST(Mistakes, WithNoneThePickerIsRight) {
  const Picker picker = orbiting(30);
  const Misfire mended = misfire({}, picker, {420, 290});
  EXPECT_NEAR(mended.angle + mended.offset, 0, 1e-9);
  EXPECT_THAT(mended.hit.value().point, is_near(picker.pick({420, 290}).value().point));
}

TEST(Mistakes, AFlippedZLooksBehind) {
  EXPECT_THAT(misfire({Mistake::kZFlipped}, orbiting(0), kPixel).ray.direction,
              points_along({2.0 / 3, 0.5, -1}));
}

TEST(Mistakes, OverwritingFeedsTheNewXIntoZ) {
  EXPECT_THAT(misfire({Mistake::kOverwrite}, orbiting(30), {400, 300}).ray.direction,
              points_along({0.5, 0, std::sqrt(0.75) - 0.25}));
  EXPECT_NEAR(misfire({Mistake::kOverwrite}, orbiting(0), kPixel).angle, 0, 1e-9);
}

TEST(Mistakes, AnOffsetViewportAimsAtAnotherPixel) {
  const Bug bug{.mistake = Mistake::kViewportOffset, .offset = {100, 150}};
  EXPECT_THAT(misfire(bug, orbiting(0), kPixel).ray.direction, points_along({1, 0, 1}));
}

// In 1200 x 300 the pixel is the centre, and (900, 75) is centred (0.5, 0.5) with an aspect of 4.
TEST(Mistakes, AStaleSizeMovesTheCentreAndChangesTheAspect) {
  const Bug bug{.mistake = Mistake::kStaleSize, .stale_size = Vec2(1200, 300)};
  EXPECT_THAT(misfire(bug, orbiting(0), kPixel).ray.direction, points_along({0, 0, 1}));
  EXPECT_THAT(misfire(bug, orbiting(0), {900, 75}).ray.direction, points_along({2, 0.5, 1}));
}

TEST(Mistakes, AStaleCameraGivesThatCamerasRay) {
  const Bug bug{.mistake = Mistake::kStaleCamera,
                .stale_pose = orbiting(0).camera().world_from_view()};
  const Misfire wrong = misfire(bug, orbiting(30), kPixel);
  EXPECT_THAT(wrong.ray.origin, is_near({0, 0, -10}));
  EXPECT_THAT(wrong.ray.direction, points_along({2.0 / 3, 0.5, 1}));
}

// The far point's w is 1 / 1000, so undivided it is that share of the way from the world's origin.
TEST(Mistakes, WithoutTheDivideTheRayLeansTowardTheWorldsOrigin) {
  const Misfire wrong = misfire({Mistake::kNoWDivide}, orbiting(0), kPixel);
  EXPECT_THAT(wrong.ray.origin, is_near({0, 0, -10}));
  EXPECT_THAT(wrong.ray.direction, points_along({2.0 / 3, 0.5, 0.99 + 10}));
}

TEST(Mistakes, ATransposedMatrixTurnsTheOtherWayAndLosesThePosition) {
  const Misfire wrong = misfire({Mistake::kTransposed}, orbiting(30), {400, 300});
  EXPECT_THAT(wrong.ray.origin, is_near({0, 0, 0}));
  EXPECT_THAT(wrong.ray.direction, is_near({-0.5, 0, std::sqrt(0.75)}));
}

TEST(Mistakes, OrthographicRaysFanOutFromTheEye) {
  const Picker picker = scene({.orthographic_height = 6}, {.width = 800, .height = 600});
  const Misfire wrong = misfire({Mistake::kNotOrthographic}, picker, kPixel);
  EXPECT_THAT(wrong.ray.origin, is_near({0, 0, -10}));
  EXPECT_THAT(wrong.ray.direction, points_along({2, 1.5, 1}));
  EXPECT_NEAR(misfire({Mistake::kNotOrthographic}, orbiting(30), kPixel).angle, 0, 1e-9);
}

TEST(Mistakes, ANumberIsReadByItsOwnMistakeAlone) {
  const Bug bug{.pixel_ratio = 2,
                .offset = {100, 150},
                .stale_size = Vec2(1200, 300),
                .stale_pose = Affine(1)};
  const Misfire mended = misfire(bug, orbiting(30), kPixel);
  EXPECT_NEAR(mended.angle + mended.offset, 0, 1e-9);
}

TEST(Mistakes, EveryRouteGivesTheRightRayWithoutOne) {
  const Picker picker = orbiting(30);
  const Ray right = picker.camera().sightline({0.5, 0.5}).ray;
  for (const Route route : {Route::kDiagonal, Route::kTwoPoints, Route::kEyeToPoint}) {
    for (const DepthRange range : {DepthRange{-1, 1}, DepthRange{0, 1}, DepthRange{1, 0}}) {
      const Style style{.route = route, .depth_range = range};
      const Ray ray =
          BrokenPicker({}, {}, style, picker.viewport(), picker.camera()).ray_at(kPixel).ray;
      const double start = route == Route::kTwoPoints ? std::sqrt(61.0) / 60 : 0;
      EXPECT_THAT(ray.origin, is_near(right.at(start)));
      EXPECT_THAT(glm::normalize(ray.direction), is_near(right.direction));
    }
  }
}

}  // namespace
}  // namespace raypick::lesson
