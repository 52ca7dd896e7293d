#pragma once

#include <cstdint>
#include <vector>

#include "pick/math/space.h"

namespace raypick {

enum class ShipPaint : std::uint8_t { kHull, kTrim, kCanopy, kMetal, kGlow };

// The ship in its own space: nose along +z, +y up, about 4 units long. Every part is a closed shell
// whose triangles' (b − a) × (c − a) points outward. The edge from a to b is never a crease: it
// only divides a panel.
struct ShipMesh {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  std::vector<ShipPaint> paints;  // One for each triangle.
};

// The centre of the right engine's nozzle. The left one mirrors it.
inline constexpr Vec3 kShipNozzle{0.8, 0.03, -1.65};

// No part of the ship, flames included, is further than this from its origin.
inline constexpr double kShipRadius = 3.2;

const ShipMesh& ship_mesh();

}  // namespace raypick
