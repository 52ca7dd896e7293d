#include "scene/ship.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>

#include "scene/ship_mesh.h"

namespace raypick {
namespace {

void fly(Ship& ship, const Vec3& wish, double seconds, int steps) {
  for (int i = 0; i < steps; ++i) ship.fly(wish, 10, Vec3(0), 50, seconds / steps);
}

TEST(ShipMesh, IsClosedWithEveryTriangleWoundAlike) {
  const std::vector<std::uint32_t>& indices = ship_mesh().indices;
  ASSERT_EQ(indices.size(), 3 * ship_mesh().paints.size());
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  for (std::size_t i = 0; i < indices.size(); ++i)
    ++edges[{indices[i], indices[i / 3 * 3 + (i + 1) % 3]}];
  ASSERT_GT(edges.size(), 300U);
  for (const auto& [edge, uses] : edges) {
    ASSERT_EQ(uses, 1);
    ASSERT_EQ(edges.count({edge.second, edge.first}), 1U);
  }
}

TEST(ShipMesh, IsSymmetricAndWithinItsRadius) {
  const std::vector<Vec3>& corners = ship_mesh().positions;
  for (const Vec3& corner : corners) {
    EXPECT_LT(glm::length(corner), kShipRadius);
    EXPECT_NE(std::find(corners.begin(), corners.end(), corner * Vec3(-1, 1, 1)), corners.end());
  }
}

TEST(Ship, CoversTheSameDistanceInOneStepOrAThousand) {
  Ship coarse;
  Ship fine;
  fly(coarse, {0.6, 0, 0.8}, 1, 1);
  fly(fine, {0.6, 0, 0.8}, 1, 1000);
  EXPECT_GT(glm::length(fine.pose().position), 8);
  EXPECT_LT(glm::distance(coarse.pose().position, fine.pose().position), 1e-9);
  EXPECT_NEAR(coarse.pose().heading, fine.pose().heading, 1e-9);
}

TEST(Ship, LeansIntoATurnAndEndsUpFacingItsWay) {
  Ship ship;
  fly(ship, {1, 0, 0}, 0.1, 50);
  EXPECT_LT(ship.pose().world_from_ship(1)[0].y, -0.2);
  fly(ship, {1, 0, 0}, 2, 500);
  EXPECT_NEAR(ship.pose().world_from_ship(1)[2].x, 1, 1e-6);
}

TEST(Ship, TurnsTheShortWayRound) {
  Ship ship({Vec3(0), 3, 0});
  for (int i = 0; i < 100; ++i) {
    fly(ship, {-0.2, 0, -0.9}, 0.01, 1);
    ASSERT_GT(std::abs(ship.pose().heading), 2.9);
  }
}

TEST(Ship, ComesToACompleteStop) {
  Ship ship;
  fly(ship, {1, 0, 0}, 0.2, 100);
  fly(ship, Vec3(0), 1.5, 500);
  EXPECT_FALSE(ship.moving());
  EXPECT_EQ(ship.thrust(), 0);
  const ShipPose resting = ship.pose();
  fly(ship, Vec3(0), 1, 1);
  EXPECT_EQ(ship.pose(), resting);
}

TEST(Ship, CannotFlyOffForGood) {
  Ship ship;
  fly(ship, {0, 0, 1}, 30, 300);
  EXPECT_NEAR(ship.pose().position.z, 50, 1e-9);
}

}  // namespace
}  // namespace raypick
