// What a scene makes of an author's edits.
#include <gtest/gtest.h>

#include <vector>

#include "scene/scene.h"

namespace raypick {
namespace {

void set_cubes(Scene& scene, const std::vector<Pose>& cubes) {
  ASSERT_TRUE(scene.picker().set_cubes(cubes));
  scene.adopt(Edit::kSetCubes, 0, true);
}

std::uint32_t add_cube(Scene& scene, const Vec3& position) {
  const std::uint32_t id = scene.picker().cubes().add(Pose{position}).number;
  scene.adopt(Edit::kAddCube, id, true);
  return id;
}

TEST(Edits, FitTheFloorToWhatIsAddedUntilTheSceneSettles) {
  Scene scene;
  set_cubes(scene, {{}});
  add_cube(scene, {0, -4, 0});
  EXPECT_EQ(scene.extent().floor, -5);
  EXPECT_EQ(scene.orbit().pose().target, Vec3(0, -2, 0));

  set_cubes(scene, {{}, {{0, -6, 0}}});
  scene.settle();
  add_cube(scene, {0, -8, 0});
  EXPECT_EQ(scene.extent().floor, -5);
  EXPECT_EQ(scene.orbit().pose().target, Vec3(0, -2, 0));

  set_cubes(scene, {{{0, 100, 0}}});
  EXPECT_EQ(scene.extent().floor, 99);
}

TEST(Edits, GiveEveryCubeASlotThroughAddingAndRemoving) {
  Scene scene;
  set_cubes(scene, std::vector<Pose>(300));
  for (int i = 0; i < 100; ++i) add_cube(scene, {i, 0, 0});
  for (std::uint32_t id = 399; id >= 250; --id) {
    scene.picker().cubes().remove(id);
    scene.adopt(Edit::kChangeCube, id, true);
  }
  EXPECT_EQ(add_cube(scene, {0, 5, 0}), 250U);
  EXPECT_EQ(scene.groups().size(), 400U);
  for (std::uint32_t id = 0; id < 400; ++id) {
    EXPECT_EQ(scene.groups().id_in(scene.groups().run_of(id).first), id);
  }
}

TEST(Edits, StopTheSpinOnlyByMovingItsCube) {
  Scene scene;
  ASSERT_TRUE(scene.set_field(30, 7));
  scene.spin(1);
  scene.adopt(Edit::kChangeCube, 0, true);
  EXPECT_TRUE(scene.has_spinner());
  Pose pose = *scene.picker().cubes().pose(0);
  pose.position.x = 1;
  ASSERT_TRUE(scene.picker().cubes().update(0, pose));
  scene.adopt(Edit::kChangeCube, 0, true);
  EXPECT_FALSE(scene.has_spinner());
  EXPECT_TRUE(scene.has_ship());
}

TEST(Looks, FallBackOnTheMeshAndGoWithIt) {
  Looks looks;
  looks.find_or_add({Kind::kMesh, 2, kEveryInstance})->colors = {1, 2};
  looks.find_or_add({Kind::kMesh, 1, kEveryInstance})->label = "other";
  looks.find_or_add({Kind::kCube, 2})->label = "cube";
  looks.find_or_add({Kind::kMesh, 2, 5})->label = "fifth";
  EXPECT_EQ(looks.color({Kind::kMesh, 2, 5}, true), 2U);
  EXPECT_EQ(looks.label({Kind::kMesh, 2, 5}), "fifth");
  EXPECT_EQ(looks.label({Kind::kMesh, 2, 4}), "");

  looks.forget(Kind::kMesh, 2, 2);
  EXPECT_EQ(looks.all().size(), 2U);
  EXPECT_EQ(looks.label({Kind::kMesh, 1, 3}), "other");
  EXPECT_EQ(looks.label({Kind::kCube, 2}), "cube");
}

}  // namespace
}  // namespace raypick
