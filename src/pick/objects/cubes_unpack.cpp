// Taking in many cubes' matrices at once.
#include <array>

#include "pick/objects/cubes.h"

namespace raypick {
namespace {

using Columns = std::array<Float4, 4>;

// The usual matrix needs no double precision on its way in. Whatever this is not sure of goes
// through Packing::unpack(), so it decides speed and nothing else.
class FastPath {
 public:
  FastPath(const Packing& packing, const Vectors& store)
      : store_(store),
        halves_(packing.size == 1),
        applies_(!packing.shared && (packing.size == 1 || packing.size == 2)) {}

  static bool unpack(const double* /*matrix*/, Columns& /*columns*/) { return false; }

  [[gnu::always_inline]] bool unpack(const float* matrix, Columns& columns) const {
    if (!applies_ || store_.is_wide()) return false;
    const Float4 most = Float4::of(1e14F, 1e14F, 1e14F, 0);
    const Float4 x = Float4::load(matrix);
    const Float4 y = Float4::load(matrix + 4);
    const Float4 z = Float4::load(matrix + 8);
    const Float4 position = Float4::load(matrix + 12);
    const Bits4 in_limits = (abs(x) <= most) & (abs(y) <= most) & (abs(z) <= most) &
                            (abs(position - Float4::of(0, 0, 0, 1)) <= most);
    if (!halves_) {
      columns = {x, y, z, position};
      return top_bits(in_limits) == 15U;
    }
    const Float4 half = Float4::all(0.5F);
    columns = {x * half, y * half, z * half, position};
    // Halving is exact, but for the smallest numbers of all.
    const Float4 lost = abs(columns[0] + columns[0] - x) + abs(columns[1] + columns[1] - y) +
                        abs(columns[2] + columns[2] - z);
    return top_bits(in_limits & (lost <= Float4::all(0))) == 15U;
  }

 private:
  const Vectors& store_;
  bool halves_;
  bool applies_;
};

// Writes twelve numbers, if the cube is plainly not singular.
[[gnu::always_inline]] inline bool store_if_solid(const Columns& columns, float* to) {
  const auto rotated = [](Float4 v) { return shuffle<1, 2, 0, 3>(v, v); };
  const auto& [x, y, z, position] = columns;
  const Float4 terms = x * rotated(y * rotated(z) - rotated(y) * z);
  const float volume = std::abs(lane<0>(terms) + lane<1>(terms) + lane<2>(terms));
  const float most = lane<0>(largest(abs(x)) * largest(abs(y)) * largest(abs(z)));
  if (!(volume > 1e-4F * most + 1e-30F)) return false;
  shuffle<0, 1, 2, 4>(x, y).store(to);
  shuffle<1, 2, 4, 5>(y, z).store(to + 4);
  shuffle<2, 4, 5, 6>(z, position).store(to + 8);
  return true;
}

}  // namespace

template <typename Number>
Result Cubes::check(std::span<const Number> matrices, std::uint32_t first_id) {
  const FastPath fast(packing_, columns_);
  Columns columns{};
  for (std::uint32_t i = 0; i < matrices.size() / 16; ++i) {
    if (fast.unpack(&matrices[16 * i], columns) || removed_.contains(first_id + i)) continue;
    const std::optional<Affine> cube = packing_.unpack(&matrices[16 * i]);
    if (!cube) return {Status::kBadMatrix, first_id + i};
    if (!columns_.prepare_for(*cube)) return {Status::kOutOfMemory};
  }
  return {};
}

template <typename Number>
Result Cubes::unpack(std::span<const Number> matrices, std::uint32_t first_id) {
  const FastPath fast(packing_, columns_);
  Columns columns{};
  for (std::uint32_t i = 0; i < matrices.size() / 16; ++i) {
    const std::uint32_t id = first_id + i;
    if (removed_.contains(id)) continue;
    if (fast.unpack(&matrices[16 * i], columns) &&
        store_if_solid(columns, columns_.singles() + std::size_t{12} * id)) {
      continue;
    }
    const std::optional<Affine> cube = packing_.unpack(&matrices[16 * i]);
    if (!cube) return {Status::kBadMatrix, id};
    if (!set(id, *cube)) return {Status::kOutOfMemory};
  }
  return {};
}

template Result Cubes::check(std::span<const float>, std::uint32_t);
template Result Cubes::check(std::span<const double>, std::uint32_t);
template Result Cubes::unpack(std::span<const float>, std::uint32_t);
template Result Cubes::unpack(std::span<const double>, std::uint32_t);

}  // namespace raypick
