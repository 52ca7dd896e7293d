#pragma once

#include <cstdint>
#include <vector>

#include "pick/math/space.h"

namespace raypick {

inline constexpr std::uint32_t kMaxFieldCubes = 100'000;

// No two centres are nearer. Cubes at 2√3 could just touch, corner to corner.
inline constexpr double kFieldSpacing = 3.75;

// The ball that a field fills, in shares of its radius. Perspective makes the near side look
// larger, so the ball lies a little above and beyond the origin to look centred on it.
inline constexpr Vec3 kFieldMiddle{0, 0.07, 0.1};
inline constexpr Vec3 kFieldShape{1, 0.4, 0.9};

struct CubePose {
  Vec3 position{0};
  Vec4 rotation{0, 0, 0, 1};  // A quaternion, not of unit length.
};

// A camera that sees a whole scene.
struct Framing {
  Vec3 eye{0, 0, -10};
  Vec2 half_view{0.5};  // What it must see to each side and above, at a depth of 1.
  double radius = 10;   // Of the scene.
  Vec3 target{0};
  bool is_field = true;  // Or else an author's scene, of which no part may be cut off.
};

// Cubes scattered through a flattened ball. Cube 0 is at the origin, and from the framing camera
// nothing hides it or the ship.
struct Field {
  std::vector<CubePose> cubes;
  Vec3 ship{0};
  double ship_scale = 1;  // A large field gets a large ship, which would otherwise be a speck.
  Framing framing;
};

// Links keep only the count and seed, so the result must never change. It uses nothing but integers
// and the operations that IEEE 754 rounds exactly, and is the same in every browser. O(count).
Field make_field(std::uint32_t count, std::uint32_t seed);

}  // namespace raypick
