// The tree never changes an answer, and stays shallow and quick whatever happens to it.
#include <algorithm>
#include <functional>

#include "dice.h"

namespace raypick {
namespace {

Cubes field_of(const std::vector<Affine>& matrices) {
  Picker picker;
  EXPECT_TRUE(picker.set_cubes(matrices));
  return std::move(picker.cubes());
}

// The id and distance, or -1 and infinity.
using Answer = std::pair<std::int64_t, double>;

Answer answer_of(const std::optional<Hit>& hit) {
  return hit ? Answer{hit->id, hit->distance} : Answer{-1, kInfinity};
}

// Checks both the quick search and the plain one, which a watcher asks for.
void expect_brute_force_answer(const Cubes& cubes, const Ray& ray, Test test = Test::kExact) {
  Answer expected{-1, kInfinity};
  for (std::uint32_t id = 0; id < cubes.size(); ++id) {
    const std::optional<Crossing> crossing = cross_cube(ray, {}, cubes.at(id), test);
    if (crossing && crossing->distance < expected.second) expected = {id, crossing->distance};
  }
  EXPECT_EQ(answer_of(cubes.nearest(ray, {}, {.test = test})), expected);
  EXPECT_EQ(answer_of(cubes.nearest(ray, {}, {.test = test}, [](const Tree::Step&) {})), expected);
}

// Also checks that each child comes after its parent, on which a refit relies.
unsigned height_below(const Tree& tree, std::uint32_t index = 0) {
  unsigned height = 0;
  for (const std::uint32_t child : tree.node(index).children) {
    if (!is_node(child)) continue;
    EXPECT_GT(child, index);
    height = std::max(height, height_below(tree, child));
  }
  return height + 1;
}

double steps_per_ray(const Cubes& cubes, double reach) {
  Dice dice(12);
  int steps = 0;
  for (int i = 0; i < 200; ++i) {
    (void)cubes.nearest(dice.ray(reach), {}, {}, [&](const Tree::Step&) { ++steps; });
  }
  return steps / 200.0;
}

TEST(Tree, AgreesWithBruteForceAtEverySmallSize) {
  Dice dice(13);
  for (std::size_t count = 0; count <= 70; ++count) {
    const Cubes cubes = field_of(dice.cubes(count, 6));
    for (int i = 0; i < 10; ++i) {
      expect_brute_force_answer(cubes, dice.ray(6), static_cast<raypick::Test>(i % 5));
    }
  }
}

TEST(Tree, AgreesWithBruteForceUnderEdits) {
  Dice dice(14);
  Cubes cubes = field_of(dice.cubes(150, 12));
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const std::uint32_t id = dice.below(cubes.size());
    Affine nudged = cubes.at(id);
    nudged[3] += dice.vector(0.5);
    const std::array choices{nudged, dice.cube(12), dice.cube(1e4), Affine(0), cubes.at(0)};
    ASSERT_TRUE(cubes.update(id, choices[dice.below(choices.size())]));
    if (round % 30 == 0) {
      for (int i = 0; i < 20; ++i) ASSERT_TRUE(cubes.set(dice.below(cubes.size()), dice.cube(12)));
    }
    if (round % 10 == 0) cubes.refit();
    const Vec3 eye = dice.vector(20);
    expect_brute_force_answer(cubes, {eye, unit(cubes.at(id)[3] - eye)});
    expect_brute_force_answer(cubes, dice.ray(12), static_cast<raypick::Test>(round % 5));
    height_below(cubes.tree());
  }
}

TEST(Tree, StaysShallowOnDegenerateFields) {
  const std::array<std::function<Affine(int)>, 5> fields{
      [](int) { return cube_at({1, 2, 3}); }, [](int i) { return cube_at({3 * i, 0, 0}); },
      [](int i) { return cube_at({std::pow(1.015, i), 0, 0}); },
      [](int i) { return cube_at(Vec3(0), std::pow(1.015, i)); },
      [](int i) { return cube_at(Vec3(std::pow(0.97, i)), std::pow(0.97, i) / 100); }};
  Dice dice(15);
  for (const auto& field : fields) {
    std::vector<Affine> matrices(2000);
    for (int i = 0; i < 2000; ++i) matrices[i] = field(i);
    const Cubes built = field_of(matrices);
    // The same field again, reached one move at a time.
    Cubes edited = field_of(dice.cubes(matrices.size(), 40));
    for (std::uint32_t id = 0; id < edited.size(); ++id) {
      ASSERT_TRUE(edited.update(id, matrices[id]));
      if (id % 50 == 0) {
        ASSERT_LE(height_below(edited.tree()), Tree::kMaxDepth);
      }
    }
    for (const Cubes* cubes : std::array<const Cubes*, 2>{&built, &edited}) {
      EXPECT_LE(height_below(cubes->tree()), Tree::kMaxDepth);
      expect_brute_force_answer(*cubes, {{-5, 0, 0}, {1, 0, 0}});
      expect_brute_force_answer(*cubes, {Vec3(9), unit(Vec3(-1))});
    }
  }
}

// Too few cubes move here to wear the tree into a new build, so only rebalancing can save it.
TEST(Tree, RebalancesWhenMovesMakeAChain) {
  Dice dice(16);
  Cubes cubes = field_of(dice.cubes(30'000, 100));
  unsigned tallest = 0;
  for (std::uint32_t id = 0; id < 300; ++id) {
    const double size = std::pow(0.9, id);
    ASSERT_TRUE(cubes.update(id, cube_at(cubes.tree().origin() + Vec3(size), size)));
    if (id % 10 == 0) tallest = std::max(tallest, height_below(cubes.tree()));
  }
  EXPECT_GT(tallest, 40U);
  EXPECT_LE(tallest, Tree::kMaxDepth);
  cubes.refit();
  expect_brute_force_answer(cubes, {cubes.tree().origin() - 1e-3, unit(Vec3(1))});
}

TEST(Tree, StaysQuickAfterEveryCubeHasMovedManyTimes) {
  Dice dice(17);
  Cubes one_by_one = field_of(dice.cubes(1500, 40));
  Cubes together = field_of(dice.cubes(1500, 40));
  const double fresh = steps_per_ray(together, 40);
  EXPECT_LT(fresh, 30);
  for (int round = 0; round < 12; ++round) {
    for (std::uint32_t id = 0; id < together.size(); ++id) {
      Affine cube = together.at(id);
      cube[3] = glm::clamp(cube[3] + dice.vector(8), -40.0, 40.0);
      ASSERT_TRUE(one_by_one.update(id, cube));
      ASSERT_TRUE(together.set(id, cube));
    }
    together.refit();
  }
  EXPECT_LT(steps_per_ray(one_by_one, 40), 1.5 * fresh);
  EXPECT_LT(steps_per_ray(together, 40), 1.5 * fresh);
}

}  // namespace
}  // namespace raypick
