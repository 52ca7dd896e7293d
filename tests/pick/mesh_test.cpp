#include "dice.h"

namespace raypick {
namespace {

// A closed octahedron around the origin, each face cut into 64, with every vertex on a sphere.
std::vector<Vec3> ball_corners() {
  std::vector<Triangle> triangles;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) triangles.push_back({Vec3{x, 0, 0}, {0, y, 0}, {0, 0, z}});
    }
  }
  for (int round = 0; round < 3; ++round) {
    for (const auto& [a, b, c] : std::exchange(triangles, {})) {
      const Vec3 ab = unit(a + b);
      const Vec3 bc = unit(b + c);
      const Vec3 ca = unit(c + a);
      triangles.insert(triangles.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    }
  }
  std::vector<Vec3> corners;
  for (const Triangle& t : triangles) corners.insert(corners.end(), t.begin(), t.end());
  return corners;
}

TEST(Mesh, NoRayLeavesAClosedMeshThroughAnEdgeOrAVertex) {
  Dice dice(11);
  const Affine placement = dice.cube(100);
  const Mesh mesh = Mesh::from(ball_corners(), {}, placement).value();
  for (std::uint32_t index = 0; index < mesh.size(); ++index) {
    const Triangle corners = mesh.triangle(index);
    for (const double share : {0.0, 0.5, dice.between(0, 1)}) {
      const Vec3 origin = transform_point(placement, dice.vector(0.3));
      const Vec3 target = glm::mix(corners[0], corners[1], share);
      const std::optional<Hit> hit = mesh.hit(0, {origin, unit(target - origin)}, {});
      ASSERT_TRUE(hit) << index;
      ASSERT_TRUE(is_near(hit->point, target, 1e-10));
    }
  }
}

TEST(Meshes, FindsTheNearestWhileMeshesComeAndGo) {
  const std::array<Vec3, 3> sail{Vec3{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
  Meshes meshes;
  for (std::uint32_t id = 0; id < 50; ++id) {
    ASSERT_EQ(meshes.add(Mesh::from(sail, {}, cube_at({0, 0, id + 1})).value()), id);
  }
  for (std::uint32_t id = 0; id < 50; ++id) {
    const Hit hit = meshes.nearest({}, {}, {}).value();
    ASSERT_EQ(hit.id, id);
    ASSERT_EQ(hit.distance, id + 1);
    ASSERT_TRUE(meshes.remove(id));
    ASSERT_FALSE(meshes.remove(id));
  }
  EXPECT_FALSE(meshes.nearest({}, {}, {}));
  EXPECT_EQ(meshes.add(Mesh::from(sail, {}).value()), 50U);
}

}  // namespace
}  // namespace raypick
