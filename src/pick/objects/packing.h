// Objects as a renderer holds them: 16 numbers each, for a box of some size under a shared matrix.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/math/vectors.h"

namespace raypick {

// A matrix is good if its numbers and the object's are within kMaxCoordinate, and its last row is
// (0, 0, 0, 1) to within rounding. A last row of zeros makes it singular, which is good too.
struct Packing {
  double size = 2;
  std::optional<Affine> shared;
  bool allows_spare = false;  // Whether an array may hold more matrices than are in use.

  // The object's matrix that 16 numbers stand for, if they are good.
  [[nodiscard]] std::optional<Affine> unpack(const double* numbers) const;
  [[nodiscard]] std::optional<Affine> unpack(const float* numbers) const;
};

// Stores instances' matrices from `first` on. One that is not good becomes NaN, and is refused only
// if it comes into use. False when memory runs out.
template <typename Number>
[[nodiscard]] bool unpack_instances(std::span<const Number> numbers, Vectors& matrices,
                                    std::size_t first) {
  for (std::size_t i = 0; i < numbers.size() / 16; ++i) {
    const std::optional<Affine> matrix = Packing().unpack(&numbers[16 * i]);
    if (matrix && !matrices.prepare_for(*matrix)) return false;
    matrices.set_matrix(first + i, matrix.value_or(Affine(NAN)));
  }
  return true;
}

}  // namespace raypick
