// Cubes as a renderer holds them: 16 numbers each, for a box of some size under a shared matrix.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/objects/cubes.h"

namespace raypick {

// A matrix is good if its numbers and the cube's are within kMaxCoordinate, and its last row is
// (0, 0, 0, 1) to within rounding. A last row of zeros makes it singular, which is good too.
struct Instances {
  double size = 2;
  std::optional<Affine> world_from_field;

  // The cube that 16 numbers stand for, if they are good.
  [[nodiscard]] std::optional<Affine> place(const double* matrix) const;

  // Both return how many matrices were good before the first that is not, or nothing when memory
  // runs out. prepare() leaves every cube as it is, and after it store() cannot run out.
  template <typename Number>
  std::optional<std::uint32_t> prepare(std::span<const Number> matrices, Cubes& cubes) const;
  template <typename Number>
  std::optional<std::uint32_t> store(std::span<const Number> matrices, Cubes& cubes,
                                     std::uint32_t first_id) const;
};

}  // namespace raypick
