#include "app/gestures.h"

#include <gtest/gtest.h>

namespace raypick {
namespace {

class Pointers : public testing::Test {
 protected:
  using Action = Input::Kind;

  Gesture mouse(Action kind, double x, double y) {
    return gestures.handle({.kind = kind, .x = x, .y = y});
  }
  Gesture finger(int id, Action kind, double x, double y) {
    return gestures.handle({.kind = kind, .touch = true, .pointer = id, .x = x, .y = y});
  }

  Gestures gestures;
};

TEST_F(Pointers, AnUnsteadyPressIsAClickAndKeepsItsFractions) {
  EXPECT_FALSE(mouse(Action::kDown, 100, 100).click);
  EXPECT_EQ(mouse(Action::kMove, 102, 101).orbit, Vec2(0));
  EXPECT_EQ(mouse(Action::kUp, 102.25, 101.5).click, Vec2(102.25, 101.5));
}

TEST_F(Pointers, ADragOrbitsByItsWholeLengthAndIsNoClickEvenIfItReturns) {
  mouse(Action::kDown, 100, 100);
  mouse(Action::kMove, 103, 100);
  EXPECT_EQ(mouse(Action::kMove, 106, 100).orbit, Vec2(6, 0));
  EXPECT_FALSE(gestures.hover());
  EXPECT_EQ(mouse(Action::kMove, 100, 100).orbit, Vec2(-6, 0));
  EXPECT_FALSE(mouse(Action::kUp, 100, 100).click);
  EXPECT_EQ(gestures.hover(), Vec2(100, 100));

  mouse(Action::kDown, 100, 100);
  EXPECT_TRUE(mouse(Action::kUp, 100, 100).click);
}

TEST_F(Pointers, AReleaseFarFromThePressIsADrag) {
  mouse(Action::kDown, 100, 100);
  EXPECT_FALSE(mouse(Action::kUp, 150, 100).click);
}

TEST_F(Pointers, AFingerMayWanderFurtherAndNeverHovers) {
  finger(1, Action::kDown, 100, 100);
  finger(1, Action::kMove, 108, 100);
  EXPECT_TRUE(finger(1, Action::kUp, 108, 100).click);
  EXPECT_FALSE(gestures.hover());
}

TEST_F(Pointers, ACancelledPressOrAStrayReleaseIsNoClick) {
  finger(1, Action::kDown, 100, 100);
  EXPECT_EQ(finger(1, Action::kCancel, 0, 0).orbit, Vec2(0));
  EXPECT_FALSE(finger(1, Action::kUp, 100, 100).click);
  EXPECT_FALSE(mouse(Action::kUp, 100, 100).click);
}

TEST_F(Pointers, APinchZoomsAndSlidesAndNeitherFingerClicks) {
  finger(1, Action::kDown, 100, 100);
  finger(2, Action::kDown, 200, 100);
  const Gesture pinch = finger(2, Action::kMove, 300, 100);
  EXPECT_EQ(pinch.zoom, 0.5);
  EXPECT_EQ(pinch.slide, Vec2(50, 0));
  EXPECT_EQ(pinch.orbit, Vec2(0));
  EXPECT_FALSE(finger(2, Action::kUp, 300, 100).click);
  EXPECT_FALSE(finger(1, Action::kUp, 100, 100).click);
}

TEST_F(Pointers, FingersThatMeetDoNotDivideByZero) {
  finger(1, Action::kDown, 100, 100);
  finger(2, Action::kDown, 200, 100);
  EXPECT_EQ(finger(2, Action::kMove, 100, 100).zoom, 10);
}

TEST_F(Pointers, ThreeFingersLeaveNothingBehind) {
  for (const int id : {1, 2, 3}) finger(id, Action::kDown, 100.0 * id, 100);
  for (const int id : {3, 1, 2}) EXPECT_FALSE(finger(id, Action::kUp, 100.0 * id, 100).click);
  finger(4, Action::kDown, 5, 5);
  EXPECT_TRUE(finger(4, Action::kUp, 5, 5).click);
}

TEST_F(Pointers, APressWhoseReleaseWasLostDoesNotSpoilTheNext) {
  mouse(Action::kDown, 100, 100);
  mouse(Action::kMove, 200, 100);
  mouse(Action::kDown, 300, 300);
  EXPECT_TRUE(mouse(Action::kUp, 300, 300).click);
}

TEST_F(Pointers, HoverEndsWhenTheMouseLeaves) {
  mouse(Action::kMove, 10, 20);
  EXPECT_EQ(gestures.hover(), Vec2(10, 20));
  mouse(Action::kLeave, 10, 20);
  EXPECT_FALSE(gestures.hover());
}

}  // namespace
}  // namespace raypick
