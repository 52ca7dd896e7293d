#include "lesson/drag.h"

#include "scenes.h"

namespace raypick::lesson {
namespace {

constexpr Grip kOnFloor{.point = {1, 0, 2}, .normal = {0, 1, 0}, .position = {1.5, -1, 2}};

TEST(Drag, MovesTheObjectAsFarAsTheCrossing) {
  const Dragged dragged = drag_along_plane({{0, 3, 0}, {0, -0.6, 0.8}}, kOnFloor, 10);
  EXPECT_DOUBLE_EQ(dragged.distance, 5);
  EXPECT_THAT(dragged.point, is_near({0, 0, 4}));
  EXPECT_THAT(dragged.position, testing::Optional(is_near({0.5, -1, 4})));
}

TEST(Drag, GivesUpOutOfReachAlongThePlaneAndAboveTheHorizon) {
  EXPECT_FALSE(drag_along_plane({{0, 3, 0}, {0, -0.6, 0.8}}, kOnFloor, 4.9).position);
  EXPECT_FALSE(drag_along_plane({{0, 3, 0}, {0, 0, 1}}, kOnFloor, 10).position);
  EXPECT_FALSE(drag_along_plane({{0, 0, 0}, {0, 0, 1}}, kOnFloor, 10).position);
  EXPECT_FALSE(drag_along_plane({{0, 3, 0}, {0, 0.6, 0.8}}, kOnFloor, 10).position);
}

}  // namespace
}  // namespace raypick::lesson
