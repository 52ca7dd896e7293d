// When a view asks to be drawn, and how much of it.
// tests/web/engine/picture.test.js checks the pixels.
#include "demo.h"

namespace raypick {
namespace {

int area(const std::vector<PixelRect>& parts) {
  int sum = 0;
  for (const PixelRect& part : parts) sum += part.size().x * part.size().y;
  return sum;
}

constexpr int kWhole = 800 * 600;

TEST(Drawing, NothingIsAskedForWhileNothingChanges) {
  Demo demo;
  EXPECT_EQ(area(demo.take_damage()), kWhole);
  demo.run(1, 10);
  demo.mouse(Input::Kind::kMove, {5, 5});
  demo.click({5, 5});
  demo.zoom(1);
  demo.configure({.paused = true});
  demo.set_palette({});
  demo.set_annotations({});
  EXPECT_FALSE(demo.needs_drawing());
  EXPECT_FALSE(demo.animating());
}

TEST(Drawing, SpinHoverAndFlightCostSmallPartsThatDoNotOverlap) {
  Demo demo(ViewOptions{});
  demo.press(Control::kLeft);
  ASSERT_EQ(area(demo.take_damage()), kWhole);
  for (std::uint32_t id = 0; id < 30; ++id) {
    demo.mouse(Input::Kind::kMove, demo.cube_pixel(id));
    demo.advance(0.02);
    const std::vector<PixelRect> parts = demo.take_damage();
    EXPECT_GT(area(parts), 0);
    EXPECT_LT(area(parts), kWhole / 2) << id;
    for (auto a = parts.begin(); a != parts.end(); ++a) {
      for (auto b = parts.begin(); b != a; ++b) {
        EXPECT_TRUE((PixelRect{glm::max(a->low, b->low), glm::min(a->high, b->high)}.empty()));
      }
    }
  }
}

TEST(Drawing, MovingTheCameraCostsTheWholePicture) {
  Demo demo;
  ASSERT_EQ(area(demo.take_damage()), kWhole);
  demo.zoom(0.9);
  EXPECT_EQ(area(demo.take_damage()), kWhole);
}

TEST(Drawing, ACubeThatSpinsOutOfSightCostsNothing) {
  Demo demo(ViewOptions{});
  ASSERT_TRUE(demo.set_pose({{0, 0, -30}, {0, 0, -40}}));
  ASSERT_EQ(area(demo.take_damage()), kWhole);
  demo.advance(0.1);
  EXPECT_FALSE(demo.needs_drawing());
}

TEST(Drawing, ThePictureNamesWhatIsPickedAndHoveredAndMarksTheHit) {
  Demo demo;
  demo.click({400, 300});
  demo.mouse(Input::Kind::kMove, demo.ship_pixel());
  const Picture picture = demo.picture();
  EXPECT_EQ(picture.picked, (Object{Kind::kCube, 0}));
  EXPECT_EQ(picture.hovered, Scene::kShip);

  const Hit hit = demo.picked()->hit();
  int arrows = 0;
  for (const Annotation& mark : picture.annotations) {
    if (mark.type != Annotation::Type::kArrow || mark.geometry[0] != hit.point) continue;
    EXPECT_NEAR(glm::dot(unit(mark.geometry[1] - hit.point), hit.normal), 1, 1e-12);
    ++arrows;
  }
  EXPECT_GT(arrows, 0);
}

}  // namespace
}  // namespace raypick
