// The search and the picture under sanitizers. Accuracy is measured from JavaScript, on pickers
// that share no code with these.
#include "doctor/diagnose.h"

#include <gmock/gmock.h>

#include "doctor/finding.h"
#include "doctor/least_squares.h"
#include "doctor/picture.h"

namespace raypick::doctor {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

Case case_of(const Hypothesis& truth) {
  const Viewport viewport{.width = 800, .height = 600};
  const Camera camera =
      Camera::from_description({.position = {3, 2, -6}}, viewport.aspect()).value();
  Case given{viewport, camera, {{-1, 1}}, {}, {}};
  const Model model(truth, viewport, camera);
  for (const Vec2& pixel : probe_pixels(viewport)) {
    const Ray ray = model.ray_at(pixel).ray;
    given.samples.push_back({pixel, ray.origin, unit(ray.direction)});
  }
  return given;
}

auto is_near(const Vec2& expected) {
  return testing::Truly([expected](const Vec2& v) { return glm::distance(v, expected) < 1e-3; });
}

TEST(LeastSquares, FollowsACurvedValley) {
  const Numbers best = least_squares(2, [](const Numbers& at, Numbers& out) {
    out = {1e4 * (at[1] - at[0] * at[0]), 1e3 * (1 - at[0])};
  });
  EXPECT_THAT(best, ElementsAre(DoubleNear(1, 1e-5), DoubleNear(1, 1e-5)));
}

TEST(LeastSquares, LeavesAloneAnUnknownThatNothingDependsOn) {
  const Numbers best =
      least_squares(2, [](const Numbers& at, Numbers& out) { out = {1e3 * (at[1] - 2)}; });
  EXPECT_THAT(best, ElementsAre(0, DoubleNear(2, 1e-5)));
}

TEST(Diagnose, FitsAPairWithItsNumbers) {
  const Case given = case_of({.mistakes = {Mistake::kDevicePixels, Mistake::kViewportOffset},
                              .amounts = {.pixel_ratio = 2, .offset = {0, 40}}});
  const Diagnosis diagnosis = diagnose(given);
  ASSERT_EQ(diagnosis.verdict, Verdict::kMistaken);
  const Finding finding = finding_of(diagnosis.explanations.at(0), given.camera);
  EXPECT_THAT(finding.mistakes, ElementsAre(Mistake::kDevicePixels, Mistake::kViewportOffset));
  EXPECT_NEAR(finding.pixel_ratio.value(), 2, 1e-6);
  EXPECT_THAT(finding.offset.value(), is_near({0, 40}));
}

TEST(Picture, ShowsACubeWhereItMustBeClicked) {
  const Case given =
      case_of({.mistakes = {Mistake::kViewportOffset}, .amounts = {.offset = {24, 64}}});
  const Picture picture = draw(given, diagnose(given));
  ASSERT_EQ(picture.targets.size(), 5U);
  for (const Target& target : picture.targets) {
    const Vec2& pixel = given.samples.at(target.sample).pixel;
    EXPECT_THAT(target.believed_centre.value(), is_near(pixel - Vec2(24, 64)));
    EXPECT_THAT(target.landing.value(), is_near(pixel + Vec2(24, 64)));
    EXPECT_THAT(target.believed.at(0).corners.at(0),
                is_near(target.drawn.at(0).corners.at(0) - Vec2(24, 64)));
  }
}

TEST(Picture, HasNoPlaceForACubeBehindTheRays) {
  const Case given = case_of({.mistakes = {Mistake::kZFlipped}});
  for (const Target& target : draw(given, diagnose(given)).targets) {
    EXPECT_EQ(target.drawn.size(), 3U);
    EXPECT_TRUE(target.believed.empty());
    EXPECT_FALSE(target.landing);
  }
}

TEST(Picture, LaysARightRayOnTheRightOne) {
  const Case given = case_of({});
  const Target target = draw(given, diagnose(given)).targets.at(0);
  EXPECT_THAT(target.given_ray,
              ElementsAre(is_near(target.right_ray.at(0)), is_near(target.right_ray.at(1))));
}

}  // namespace
}  // namespace raypick::doctor
