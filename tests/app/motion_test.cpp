#include "demo.h"

namespace raypick {
namespace {

using C = Control;

// Flies, turns, orbits and zooms, all at once, and then coasts.
ViewState after_a_flight(int frames_per_second) {
  Demo demo(ViewOptions{});
  for (const C key : {C::kForward, C::kRight, C::kShift, C::kCameraLeft}) demo.press(key);
  demo.run(1, frames_per_second);
  demo.release(C::kForward);
  demo.release(C::kShift);
  demo.press(C::kZoomIn);
  demo.run(0.5, frames_per_second / 2);
  demo.release_keys();
  demo.run(0.5, frames_per_second / 2);
  return demo.state();
}

TEST(Motion, DoesNotDependOnTheFrameRate) {
  const ViewState usual = after_a_flight(60);
  ASSERT_GT(glm::distance(usual.moment.ship.position, Demo().state().moment.ship.position), 5);
  for (const int rate : {2, 10, 30, 144, 240}) {
    const ViewState other = after_a_flight(rate);
    EXPECT_NEAR(other.moment.spin, 2 * Scene::kSpinRate, 1e-9);
    EXPECT_LT(glm::distance(other.camera.position, usual.camera.position), 0.01) << rate;
    EXPECT_LT(glm::distance(other.moment.ship.position, usual.moment.ship.position), 0.01) << rate;
    EXPECT_NEAR(other.moment.ship.heading, usual.moment.ship.heading, 0.001) << rate;
  }
}

TEST(Motion, TheShipFliesAsThePictureSuggestsFromAnySide) {
  const std::pair<C, Vec2> ways[] = {{C::kForward, {0, -1}}, {C::kBack, {0, 1}},
                                     {C::kLeft, {-1, 0}},    {C::kRight, {1, 0}},
                                     {C::kRise, {0, -1}},    {C::kSink, {0, 1}}};
  for (const double angle : {0.0, 1.5, 3.0}) {
    for (const auto& [key, way] : ways) {
      Demo demo;
      demo.edit([&](Scene& scene) {
        scene.place_ship({});
        scene.move_camera([&](Orbit& orbit) { orbit.turn({angle, 0}); });
      });
      demo.press(key);
      demo.run(0.4, 4);
      EXPECT_GT(glm::dot(demo.ship_pixel() - Vec2(400, 300), way), 10);
    }
  }
}

TEST(Motion, ThePickerKeepsUpWithTheShip) {
  Demo demo;
  const Vec2 before = demo.ship_pixel();
  demo.press(C::kRise);
  demo.run(0.4, 1);
  demo.click(demo.ship_pixel());
  ASSERT_TRUE(demo.picked());
  EXPECT_EQ(demo.picked()->hit().kind, Kind::kMesh);
  demo.click(before);
  EXPECT_TRUE(!demo.picked() || demo.picked()->hit().kind == Kind::kCube);
}

TEST(Motion, ArrowsSlideTheCameraAndWithShiftOrbitIt) {
  Demo demo;
  demo.press(C::kCameraRight);
  demo.run(0.5, 5);
  EXPECT_NEAR(demo.cube_pixel(0).x, 400 - 0.2 * 600, 1e-6);
  EXPECT_NEAR(demo.cube_pixel(0).y, 300, 1e-6);

  const CameraPose slid = demo.state().camera;
  demo.press(C::kShift);
  demo.run(0.5, 5);
  EXPECT_EQ(demo.state().camera.target, slid.target);
  EXPECT_GT(demo.state().camera.position.x, slid.position.x + 10);
}

TEST(Motion, ATapBetweenTwoFramesCounts) {
  Demo demo;
  demo.press(C::kCameraUp);
  demo.release(C::kCameraUp);
  demo.run(1, 60);
  EXPECT_GT(demo.cube_pixel(0).y, 310);
  EXPECT_FALSE(demo.animating());
}

TEST(Motion, ShiftLastsAsLongAsTheTapsThatItWasHeldFor) {
  Demo demo;
  for (int tap = 0; tap < 2; ++tap) {
    for (const C key : {C::kShift, C::kCameraLeft}) demo.press(key);
    for (const C key : {C::kCameraLeft, C::kShift}) demo.release(key);
    demo.run(1, 60);
    EXPECT_EQ(demo.state().camera.target, Vec3(0));
  }

  demo.press(C::kShift);
  demo.release(C::kShift);
  demo.press(C::kCameraLeft);
  demo.run(0.02, 1);
  EXPECT_NE(demo.state().camera.target, Vec3(0));
}

TEST(Motion, ADragCarriesTheNearSideWithThePointerAndPicksNothing) {
  Demo demo;
  const Vec2 ship = demo.ship_pixel();
  demo.mouse(Input::Kind::kDown, {400, 300});
  demo.mouse(Input::Kind::kMove, {440, 300});
  demo.mouse(Input::Kind::kUp, {401, 330});
  EXPECT_GT(demo.ship_pixel().x, ship.x);
  EXPECT_GT(demo.ship_pixel().y, ship.y + 5);
  EXPECT_FALSE(demo.picked());
  EXPECT_FALSE(demo.take_reports().clicked);
}

TEST(Motion, TheWheelZoomsAndUndoesItself) {
  Demo demo;
  const double home = demo.state().camera.distance();
  demo.handle({.kind = Input::Kind::kWheel, .y = -120});
  EXPECT_LT(demo.state().camera.distance(), 0.9 * home);
  demo.handle({.kind = Input::Kind::kWheel, .y = 120});
  EXPECT_NEAR(demo.state().camera.distance(), home, 1e-9);
}

TEST(Motion, ResetBringsBackTheCameraAndTheShip) {
  Demo demo;
  const ViewState home = demo.state();
  for (const C key : {C::kLeft, C::kCameraUp, C::kZoomOut}) demo.press(key);
  demo.run(1, 10);
  demo.release_keys();
  demo.press(C::kReset);
  EXPECT_EQ(demo.state().camera, home.camera);
  EXPECT_EQ(demo.state().moment, home.moment);
  EXPECT_FALSE(demo.animating());
}

TEST(Motion, AStepOfNonsenseOrOfHoursDoesNoHarm) {
  Demo demo(ViewOptions{});
  for (const double seconds : {-1.0, 0.0, std::nan("")}) demo.advance(seconds);
  EXPECT_EQ(demo.state().moment.spin, 0);
  demo.advance(1e9);
  EXPECT_NEAR(demo.state().moment.spin, View::kLongestStep * Scene::kSpinRate, 1e-12);
}

}  // namespace
}  // namespace raypick
