#include "demo.h"

namespace raypick {
namespace {

ViewOptions with(raypick::Test test) { return {.test = test, .paused = true}; }
constexpr ViewOptions kClassic{.mode = Mode::kClassic, .paused = true};

TEST(Picking, AClickFindsTheNearerOfTwoAndAMissClearsIt) {
  Demo demo;
  demo.show({{0, 0, 5}, {0, 0, 0}});
  demo.mouse(Input::Kind::kDown, {420, 290});
  demo.mouse(Input::Kind::kUp, {420, 290});
  ASSERT_TRUE(demo.picked());
  EXPECT_EQ(demo.picked()->hit().id, 1U);
  EXPECT_LT(glm::distance(demo.picked()->hit().point, Vec3(0.6, 0.3, -1)), 1e-12);
  EXPECT_EQ(demo.pick()->shot().pixel, Vec2(420, 290));
  EXPECT_TRUE(demo.take_reports().clicked);
  EXPECT_FALSE(demo.take_reports().clicked);

  demo.click({10, 10});
  EXPECT_FALSE(demo.picked());
  EXPECT_TRUE(demo.take_reports().clicked);
}

TEST(Picking, AnotherTestCastsTheSameRayAgain) {
  Demo demo;
  demo.show({Vec3(0)});
  demo.click({440, 300});
  EXPECT_FALSE(demo.picked());
  demo.configure(with(raypick::Test::kSphere));
  ASSERT_TRUE(demo.picked());
  EXPECT_NEAR(glm::length(demo.picked()->hit().point), std::sqrt(3.0), 1e-12);
  demo.configure(with(raypick::Test::kExact));
  EXPECT_FALSE(demo.picked());
}

TEST(Picking, ClassicTestsCube0AloneAsAUnitSphereAtWholePixels) {
  Demo demo(kClassic);
  demo.show({Vec3(0), {0, 0, -4}, {5, 0, 0}});
  demo.click({400.9, 300.9});
  ASSERT_TRUE(demo.picked());
  EXPECT_EQ(demo.picked()->hit().id, 0U);
  EXPECT_NEAR(demo.picked()->hit().distance, 9, 1e-12);
  for (const Vec2& pixel : {Vec2(430, 270), demo.cube_pixel(2)}) {
    demo.click(pixel);
    EXPECT_FALSE(demo.picked());
  }

  Demo field(kClassic);
  field.click(field.ship_pixel());
  EXPECT_FALSE(field.picked());
}

TEST(Picking, TheShipsNormalsFaceTheRay) {
  Demo demo;
  int hits = 0;
  for (int i = 0; i < 400; ++i) {
    demo.click(demo.ship_pixel() + Vec2(i % 20 - 10, i / 20 - 10) * Vec2(6, 3));
    if (!demo.picked() || demo.picked()->hit().kind != Kind::kMesh) continue;
    ++hits;
    ASSERT_LT(glm::dot(demo.picked()->hit().normal, demo.pick()->shot().ray.direction), 0);
  }
  EXPECT_GT(hits, 80);
}

TEST(Picking, TheMarkRidesOnTheSpinningCube) {
  Demo demo(ViewOptions{});
  demo.click({402, 297});
  const auto local = [&] {
    const Affine cube_from_world = invert(demo.scene().picker().cubes().at(0));
    const Ray mark = demo.picked()->now(demo.scene());
    return Ray{transform_point(cube_from_world, mark.origin),
               transform_vector(cube_from_world, mark.direction)};
  };
  const Ray before = local();
  demo.run(1.5, 3);
  EXPECT_TRUE(demo.picked()->has_moved(demo.scene()));
  EXPECT_LT(glm::distance(local().origin, before.origin), 1e-12);
  EXPECT_LT(glm::distance(local().direction, before.direction), 1e-12);
}

TEST(Picking, HoverReportsAChangeOfObjectAndNothingElse) {
  Demo demo;
  demo.mouse(Input::Kind::kMove, {400, 300});
  EXPECT_TRUE(demo.take_reports().hover);
  demo.mouse(Input::Kind::kMove, {401, 300});
  EXPECT_FALSE(demo.take_reports().hover);
  EXPECT_EQ(demo.hovered()->hit().point, demo.scene().picker().pick({401, 300})->point);
  EXPECT_FALSE(demo.picked());
  demo.mouse(Input::Kind::kLeave, {401, 300});
  EXPECT_TRUE(demo.take_reports().hover);
  EXPECT_FALSE(demo.hovered());
}

TEST(Picking, HoverFollowsACubeThatTurnsUnderAStillPointer) {
  Demo demo(ViewOptions{});
  const Vec2 pixel = demo.pixel_of({1.35, 0, 0});
  demo.mouse(Input::Kind::kMove, pixel);
  int over = 0;
  for (int frame = 0; frame < 100; ++frame) {
    demo.advance(0.1);
    const auto hit = demo.scene().picker().pick(pixel);
    ASSERT_EQ(demo.hovered().has_value(), hit.has_value());
    if (hit) {
      ASSERT_EQ(demo.hovered()->hit().point, hit->point);
      over += hit->id == 0 ? 1 : 0;
    }
  }
  EXPECT_GT(over, 0);
  EXPECT_LT(over, 100);
}

TEST(Picking, ChangingTheTestLeavesAFlyingShipAlone) {
  Demo demo;
  Demo undisturbed;
  for (Demo* each : {&demo, &undisturbed}) {
    each->click({400, 300});
    each->press(Control::kRight);
    each->run(0.3, 3);
    if (each == &demo) demo.configure(with(raypick::Test::kAabb));
    each->run(0.3, 3);
  }
  EXPECT_EQ(demo.state().moment, undisturbed.state().moment);
}

TEST(Picking, APickedShipThatLeavesTheSceneIsForgotten) {
  Demo demo;
  demo.click(demo.ship_pixel());
  ASSERT_TRUE(demo.picked());
  demo.configure({.ship = false});
  EXPECT_FALSE(demo.picked());
}

}  // namespace
}  // namespace raypick
