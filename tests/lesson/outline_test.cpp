#include "lesson/outline.h"

#include "scenes.h"

namespace raypick::lesson {
namespace {

constexpr Viewport kCanvas{.width = 500, .height = 500};

TEST(Outline, OfADiscIsSmooth) {
  const Vec2 centre{220, 260};
  const auto disc = [&](const Vec2& pixel) { return glm::distance(pixel, centre) <= 200; };
  const Outline outline = trace_outline(disc, kCanvas);
  Vec2 last = outline.back();
  for (const Vec2& pixel : outline) {
    EXPECT_NEAR(glm::distance((last + pixel) / 2.0, centre), 200, 0.1);
    last = pixel;
  }
  EXPECT_NEAR(area_of(outline) / (200 * 200), kPi, 0.001);
}

TEST(Outline, OfATriangleKeepsItsCorners) {
  const auto triangle = [](const Vec2& p) {
    return p.x >= 50 && p.y >= 70 && p.x + 3 * p.y <= 650;
  };
  const Outline outline = trace_outline(triangle, kCanvas);
  for (const Vec2& corner : {Vec2(50, 70), Vec2(440, 70), Vec2(50, 200)}) {
    const auto is_there = [&](const Vec2& pixel) { return glm::distance(pixel, corner) < 1; };
    EXPECT_THAT(outline, testing::Contains(testing::Truly(is_there)));
  }
  EXPECT_NEAR(area_of(outline), 390 * 130 / 2.0, 30);
}

}  // namespace
}  // namespace raypick::lesson
