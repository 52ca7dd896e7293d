#include "pick/objects/packing.h"

#include <algorithm>
#include <array>

namespace raypick {

std::optional<Affine> Packing::unpack(const double* numbers) const {
  // What inverting or multiplying in single precision can leave in a last row.
  constexpr double kRowTolerance = 1e-5;
  const auto column = [&](int i) {
    return Vec3(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]);
  };
  const Affine own{column(0), column(1), column(2), column(3)};
  const bool is_hidden = numbers[15] == 0;
  const bool has_last_row = std::abs(numbers[3]) <= kRowTolerance &&
                            std::abs(numbers[7]) <= kRowTolerance &&
                            std::abs(numbers[11]) <= kRowTolerance &&
                            (is_hidden || std::abs(numbers[15] - 1) <= kRowTolerance);
  if (!has_last_row || !is_within_limit(own)) return std::nullopt;

  const double half = is_hidden ? 0 : size / 2;
  Affine matrix{own[0] * half, own[1] * half, own[2] * half, own[3]};
  if (shared) matrix = compose(*shared, matrix);
  return is_within_limit(matrix) ? std::optional(matrix) : std::nullopt;
}

std::optional<Affine> Packing::unpack(const float* numbers) const {
  std::array<double, 16> doubles{};
  std::copy_n(numbers, doubles.size(), doubles.begin());
  return unpack(doubles.data());
}

}  // namespace raypick
