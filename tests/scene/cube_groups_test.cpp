#include "scene/cube_groups.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "scene/random.h"
#include "scene/scene.h"

namespace raypick {
namespace {

bool holds(const CubeRuns& runs, const CubeRun& one) {
  return std::any_of(runs.begin(), runs.end(), [&](const CubeRun& run) {
    return run.first <= one.first && one.end <= run.end;
  });
}

std::uint32_t total(const CubeRuns& runs) {
  std::uint32_t sum = 0;
  for (const CubeRun& run : runs) sum += run.end - run.first;
  return sum;
}

class Groups : public testing::Test {
 protected:
  static constexpr std::uint32_t kCount = 6000;

  void SetUp() override {
    scene.set_size({800, 600});
    ASSERT_TRUE(scene.set_field(kCount, 5));
  }

  [[nodiscard]] CubeRuns around(const Vec2& pixel, double reach) const {
    return scene.groups().within(*scene.picker().frustum_through(pixel - reach, pixel + reach));
  }

  Scene scene;
};

TEST_F(Groups, GiveEachCubeItsOwnSlot) {
  for (std::uint32_t id = 0; id < kCount; ++id) {
    ASSERT_EQ(scene.groups().id_in(scene.groups().run_of(id).first), id);
  }
}

TEST_F(Groups, HoldEveryCubeThatThePickerFindsInARectangle) {
  Random random(1);
  std::size_t found = 0;
  for (int round = 0; round < 40; ++round) {
    scene.move_camera([&](Orbit& orbit) {
      orbit.turn({random.signed_unit(), random.signed_unit()});
      orbit.zoom(0.92);
    });
    const Vec2 pixel{400 + 300 * random.signed_unit(), 300 + 150 * random.signed_unit()};
    const CubeRuns runs = around(pixel, 15);
    const auto ids = scene.picker().pick_region(std::array{pixel - 15.0, pixel + 15.0});
    for (const std::uint32_t id : ids->cubes) ASSERT_TRUE(holds(runs, scene.groups().run_of(id)));
    found += ids->cubes.size();
  }
  EXPECT_GT(found, 400U);
}

TEST_F(Groups, LeaveMostCubesOutOfASmallRectangle) {
  const CubeRuns runs = around({300, 280}, 5);
  EXPECT_LT(total(runs), kCount / 4);
  EXPECT_LT(runs.size(), 12U);
  const CubeRuns all = around({400, 300}, 1000);
  EXPECT_EQ(all.size(), 1U);
  EXPECT_EQ(total(all), kCount);
}

TEST_F(Groups, FollowACubeThatMoves) {
  const Vec2 corner{10, 10};
  ASSERT_TRUE(around(corner, 2).empty());
  Affine cube(1);
  cube[3] = scene.picker().sightline(corner).ray.at(200);
  ASSERT_TRUE(scene.picker().cubes().update(77, cube));
  scene.adopt(Edit::kChangeCube, 77);
  EXPECT_TRUE(holds(around(corner, 2), scene.groups().run_of(77)));
}

TEST_F(Groups, TakeCubesThatCoincideOrHaveNoSize) {
  for (const double size : {1.0, 0.0}) {
    ASSERT_TRUE(scene.picker().set_cubes(std::vector<Affine>(1000, Affine(size))));
    scene.adopt(Edit::kSetCubes);
    // A point has nothing to draw.
    EXPECT_EQ(total(around({400, 300}, 1)), size == 0 ? 0U : 1000U);
  }
}

TEST(CubeRuns, SplitAroundAGap) {
  CubeRuns runs{{0, 10}, {20, 30}};
  leave_out(runs, {4, 5});
  leave_out(runs, {8, 22});
  leave_out(runs, {40, 41});
  EXPECT_EQ(total(runs), 15U);
  for (const CubeRun& run : CubeRuns{{0, 4}, {5, 8}, {22, 30}}) EXPECT_TRUE(holds(runs, run));
}

}  // namespace
}  // namespace raypick
