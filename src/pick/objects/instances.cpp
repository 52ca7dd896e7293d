#include "pick/objects/instances.h"

#include <algorithm>

namespace raypick {
namespace {

// What inverting or multiplying in single precision can leave in a last row.
constexpr float kRowTolerance = 1e-5F;

bool is_within_limit(const Vec3& v) {
  return std::abs(v.x) <= kMaxCoordinate && std::abs(v.y) <= kMaxCoordinate &&
         std::abs(v.z) <= kMaxCoordinate;
}

bool is_within_limit(const Affine& m) {
  return is_within_limit(m[0]) && is_within_limit(m[1]) && is_within_limit(m[2]) &&
         is_within_limit(m[3]);
}

template <typename Number>
std::optional<Affine> place_any(const Instances& instances, const Number* matrix) {
  std::array<double, 16> numbers{};
  std::copy_n(matrix, numbers.size(), numbers.begin());
  return instances.place(numbers.data());
}

// The usual matrix needs no double precision on its way in. Whatever this is not sure of goes
// through place(), so it decides speed and nothing else.
class SingleRoute {
 public:
  SingleRoute(const Instances& instances, const Cubes& cubes)
      : half_(Float4::all(instances.size == 1 ? 0.5F : 1)),
        back_(Float4::all(1) / half_),
        is_open_(!instances.world_from_field && !cubes.is_wide() &&
                 (instances.size == 1 || instances.size == 2)) {}

  static bool takes(const double* /*matrix*/, std::array<Float4, 4>& /*columns*/) { return false; }

  [[gnu::always_inline]] bool takes(const float* matrix, std::array<Float4, 4>& columns) const {
    if (!is_open_) return false;
    const Float4 most = Float4::of(1e14F, 1e14F, 1e14F, 0);
    const Float4 x = Float4::load(matrix);
    const Float4 y = Float4::load(matrix + 4);
    const Float4 z = Float4::load(matrix + 8);
    const Float4 position = Float4::load(matrix + 12);
    columns = {x * half_, y * half_, z * half_, position};
    const unsigned in_limits = at_most(abs(x), most) & at_most(abs(y), most) &
                               at_most(abs(z), most) &
                               at_most(abs(position - Float4::of(0, 0, 0, 1)), most);
    // Halving is exact, but for the smallest numbers of all.
    const Float4 lost =
        abs(columns[0] * back_ - x) + abs(columns[1] * back_ - y) + abs(columns[2] * back_ - z);
    return (in_limits & at_most(lost, Float4::all(0))) == 15U;
  }

 private:
  Float4 half_;
  Float4 back_;
  bool is_open_;
};

}  // namespace

std::optional<Affine> Instances::place(const double* matrix) const {
  const auto column = [&](int i) {
    return Vec3(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
  };
  const Affine own{column(0), column(1), column(2), column(3)};
  const bool is_hidden = matrix[15] == 0;
  const bool has_last_row = std::abs(matrix[3]) <= kRowTolerance &&
                            std::abs(matrix[7]) <= kRowTolerance &&
                            std::abs(matrix[11]) <= kRowTolerance &&
                            (is_hidden || std::abs(matrix[15] - 1) <= kRowTolerance);
  if (!has_last_row || !is_within_limit(own)) return std::nullopt;

  const double half = is_hidden ? 0 : size / 2;
  Affine cube{own[0] * half, own[1] * half, own[2] * half, own[3]};
  if (world_from_field) cube = compose(*world_from_field, cube);
  return is_within_limit(cube) ? std::optional(cube) : std::nullopt;
}

template <typename Number>
std::optional<std::uint32_t> Instances::prepare(std::span<const Number> matrices,
                                                Cubes& cubes) const {
  const SingleRoute route(*this, cubes);
  std::array<Float4, 4> columns{};
  std::uint32_t good = 0;
  for (; good < matrices.size() / 16; ++good) {
    const Number* matrix = &matrices[16 * good];
    if (route.takes(matrix, columns)) continue;
    const std::optional<Affine> cube = place_any(*this, matrix);
    if (!cube) break;
    if (cubes.needs_widening(*cube) && !cubes.widen()) return std::nullopt;
  }
  return good;
}

template <typename Number>
std::optional<std::uint32_t> Instances::store(std::span<const Number> matrices, Cubes& cubes,
                                              std::uint32_t first_id) const {
  const SingleRoute route(*this, cubes);
  std::array<Float4, 4> columns{};
  std::uint32_t good = 0;
  for (; good < matrices.size() / 16; ++good) {
    const Number* matrix = &matrices[16 * good];
    if (route.takes(matrix, columns) && cubes.set_if_solid(first_id + good, columns)) continue;
    const std::optional<Affine> cube = place_any(*this, matrix);
    if (!cube) break;
    if (!cubes.set(first_id + good, *cube)) return std::nullopt;
  }
  return good;
}

template std::optional<std::uint32_t> Instances::prepare(std::span<const float>, Cubes&) const;
template std::optional<std::uint32_t> Instances::prepare(std::span<const double>, Cubes&) const;
template std::optional<std::uint32_t> Instances::store(std::span<const float>, Cubes&,
                                                       std::uint32_t) const;
template std::optional<std::uint32_t> Instances::store(std::span<const double>, Cubes&,
                                                       std::uint32_t) const;

}  // namespace raypick
