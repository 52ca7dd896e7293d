#include "scene/ship_mesh.h"

#include <cstddef>
#include <initializer_list>
#include <utility>

namespace raypick {
namespace {

// A cross-section: a hexagon, whose corners are centre + u * wide + v * tall.
struct Section {
  Vec3 centre;
  Vec3 wide;
  Vec3 tall;
  ShipPaint paint;  // Of the skin that ends here, and of the cap if this is an end.
};

constexpr std::uint32_t kCorners = 6;
constexpr double kHexagon[kCorners][2] = {{1, 0},  {0.5, 1},   {-0.5, 1},
                                          {-1, 0}, {-0.5, -1}, {0.5, -1}};

// Across a body that runs along z.
constexpr Section body(Vec3 centre, double half_width, double half_height, ShipPaint paint) {
  return {centre, {half_width, 0, 0}, {0, half_height, 0}, paint};
}

// Across a wing or fin, from its leading to its trailing edge.
constexpr Section foil(double x, double y, double lead, double trail, Vec3 thickness,
                       ShipPaint paint) {
  return {{x, y, (lead + trail) / 2}, {0, 0, (lead - trail) / 2}, thickness, paint};
}

void add_triangle(ShipMesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c,
                  ShipPaint paint) {
  mesh.indices.insert(mesh.indices.end(), {a, b, c});
  mesh.paints.push_back(paint);
}

// A shell's signed volume is negative when it is inside out, as every mirror image is at first.
void turn_outward(ShipMesh& mesh, std::size_t first_index) {
  double volume = 0;
  for (std::size_t i = first_index; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
    volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
  }
  for (std::size_t i = first_index; volume < 0 && i < mesh.indices.size(); i += 3) {
    std::swap(mesh.indices[i], mesh.indices[i + 1]);
  }
}

// Stretches a skin over the sections and caps both ends. A `side` of -1 mirrors the part.
void loft(ShipMesh& mesh, double side, std::initializer_list<Section> sections) {
  const std::size_t first_index = mesh.indices.size();
  for (const Section& section : sections) {
    const bool first = &section == sections.begin();
    const bool last = &section + 1 == sections.end();
    const auto ring = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t i = 0; i < kCorners; ++i) {
      const Vec3 corner =
          section.centre + kHexagon[i][0] * section.wide + kHexagon[i][1] * section.tall;
      mesh.positions.emplace_back(side * corner.x, corner.y, corner.z);

      const std::uint32_t a = ring + i;
      const std::uint32_t b = ring + (i + 1) % kCorners;
      if (!first) {
        add_triangle(mesh, b, a - kCorners, b - kCorners, section.paint);
        add_triangle(mesh, a - kCorners, b, a, section.paint);
      }
      if (i == 0 || i == kCorners - 1) continue;
      if (first) add_triangle(mesh, ring, b, a, section.paint);
      if (last) add_triangle(mesh, ring, a, b, section.paint);
    }
  }
  turn_outward(mesh, first_index);
}

ShipMesh model_ship() {
  using P = ShipPaint;
  ShipMesh mesh;
  // Fuselage, then canopy.
  loft(mesh, 1,
       {body({0, -0.06, 2.4}, 0.06, 0.02, P::kTrim), body({0, -0.03, 1.7}, 0.26, 0.12, P::kTrim),
        body({0, 0.02, 0.3}, 0.52, 0.26, P::kHull), body({0, 0.02, -0.9}, 0.58, 0.28, P::kHull),
        body({0, 0.02, -1.5}, 0.38, 0.16, P::kMetal)});
  loft(mesh, 1,
       {body({0, 0.1, 1.35}, 0.1, 0.04, P::kCanopy), body({0, 0.24, 0.6}, 0.27, 0.22, P::kCanopy),
        body({0, 0.27, 0}, 0.29, 0.24, P::kCanopy), body({0, 0.25, -1}, 0.14, 0.07, P::kHull)});

  const double x = kShipNozzle.x;
  const double y = kShipNozzle.y;
  for (const double side : {1.0, -1.0}) {
    // Wing, fin, then engine.
    loft(mesh, side,
         {foil(0.35, 0, 0.9, -1.15, {0, 0.1, 0}, P::kHull),
          foil(1.55, -0.12, -0.6, -1.4, {0, 0.05, 0}, P::kHull),
          foil(2.05, 0.1, -1.25, -1.65, {-0.01, 0.02, 0}, P::kTrim)});
    loft(mesh, side,
         {foil(0.3, 0.15, -0.45, -1.35, {0.06, -0.02, 0}, P::kTrim),
          foil(0.6, 0.95, -1.35, -1.75, {0.02, -0.01, 0}, P::kTrim)});
    loft(mesh, side,
         {body({x, y, -0.2}, 0.19, 0.16, P::kCanopy), body({x, y, -1.3}, 0.26, 0.22, P::kHull),
          body({x, y, -1.6}, 0.21, 0.18, P::kMetal), body(kShipNozzle, 0.14, 0.12, P::kGlow)});
  }
  return mesh;
}

}  // namespace

const ShipMesh& ship_mesh() {
  static const ShipMesh mesh = model_ship();
  return mesh;
}

}  // namespace raypick
