// The public Picker's cubes.
#include "pick/api/checks.h"

namespace raypick::api {
namespace {

Cubes& cubes_with(const StatePointer& state, Id id) {
  Cubes& cubes = for_edit(state).cubes();
  if (!cubes.has(id)) refuse("id", "that of a cube in this picker", id);
  return cubes;
}

// Calls `take` with the matrices a few at a time, packed as Cubes takes them.
template <typename Number, typename Take>
void in_pieces(const Matrices& matrices, const Packing& packing, const Take& take) {
  constexpr std::size_t kMatricesInPiece = 64;
  std::array<Number, 16 * kMatricesInPiece> piece{};
  for (std::size_t first = 0; first < matrices.count; first += kMatricesInPiece) {
    const std::size_t count = std::min(kMatricesInPiece, matrices.count - first);
    for (std::size_t i = 0; i < count; ++i) {
      const char* const from =
          static_cast<const char*>(matrices.first) + matrices.stride * (first + i);
      std::memcpy(&piece[16 * i], from, 16 * sizeof(Number));
    }
    const Result result =
        take(std::span<const Number>(piece.data(), 16 * count), static_cast<Id>(first));
    if (result.status == Status::kBadMatrix) {
      check_affine(read(matrices, result.number), element("matrices", result.number), packing);
    }
    check_memory(static_cast<bool>(result));
  }
}

template <typename Take>
void take_matrices(const Matrices& matrices, const Packing& packing, const Take& take) {
  if (matrices.has_doubles) return in_pieces<double>(matrices, packing, take);
  in_pieces<float>(matrices, packing, take);
}

void unpack_into(Cubes& cubes, const Matrices& matrices) {
  take_matrices(matrices, cubes.packing(),
                [&](auto piece, Id first) { return cubes.unpack(piece, first); });
}

}  // namespace

void Picker::set_cubes(const Matrices& matrices, double size) {
  Cubes& cubes = for_edit(state_).cubes();
  check_array(matrices, kMaxCubes, "matrices");
  const Packing packing{check_positive(size, "size"), std::nullopt};
  const auto precision =
      matrices.has_doubles ? Vectors::Precision::kDouble : Vectors::Precision::kSingle;
  Cubes fresh;
  check_memory(fresh.allocate(static_cast<Id>(matrices.count), precision, packing));
  unpack_into(fresh, matrices);
  fresh.build();
  cubes = std::move(fresh);
}

void Picker::update_cubes(const Matrices& matrices) {
  Cubes& cubes = for_edit(state_).cubes();
  check_array(matrices, kMaxCubes, "matrices");
  if (matrices.count != cubes.size()) {
    refuse("The count of matrices", show(cubes.size()) + ", one for each id up to the highest",
           static_cast<double>(matrices.count));
  }
  take_matrices(matrices, cubes.packing(),
                [&](auto piece, Id first) { return cubes.check(piece, first); });
  unpack_into(cubes, matrices);
  cubes.refit_unpacked();
}

Id Picker::add_cube(const Mat4& matrix) {
  Cubes& cubes = for_edit(state_).cubes();
  const Result added = cubes.add(check_affine(matrix, "matrix", cubes.packing()));
  if (added.status == Status::kTooMany) {
    refuse("A picker holds at most " + show(kMaxCubes) + " cubes. Remove one first.");
  }
  check_memory(static_cast<bool>(added));
  return added.number;
}

void Picker::update_cube(Id id, const Mat4& matrix) {
  Cubes& cubes = cubes_with(state_, id);
  check_memory(cubes.update(id, check_affine(matrix, "matrix", cubes.packing())));
}

void Picker::set_cube_pickable(Id id, bool pickable) {
  cubes_with(state_, id).set_pickable(id, pickable);
}

void Picker::remove_cube(Id id) { cubes_with(state_, id).remove(id); }

}  // namespace raypick::api
