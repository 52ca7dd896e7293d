#include "pick/objects/cubes.h"

#include <algorithm>

namespace raypick {
namespace {

// The tests divide by a cube's thickness, and square the result twice.
bool is_too_thin(const Affine& cube) {
  return min(min(largest_magnitude(cube[0]), largest_magnitude(cube[1])),
             largest_magnitude(cube[2])) < 1e-50;
}

}  // namespace

bool Cubes::allocate(std::uint32_t count, Vectors::Precision precision) {
  Cubes fresh;
  if (!fresh.columns_.allocate(std::size_t{4} * count, precision) || !fresh.tree_.allocate(count) ||
      !fresh.unpickable_.grow(count / 32 + 1)) {
    return false;
  }
  std::fill(fresh.unpickable_.begin(), fresh.unpickable_.end(), 0);
  *this = std::move(fresh);
  return true;
}

bool Cubes::needs_widening(const Affine& cube) const {
  return !columns_.is_wide() && !(Vectors::fits_single(cube[0]) && Vectors::fits_single(cube[1]) &&
                                  Vectors::fits_single(cube[2]) && Vectors::fits_single(cube[3]));
}

bool Cubes::set(std::uint32_t id, const Affine& cube) {
  if (needs_widening(cube) && !widen()) return false;
  const bool singular = is_singular(cube) || is_too_thin(cube);
  for (int column = 0; column < 4; ++column) {
    columns_.set(std::size_t{4} * id + column, singular && column < 3 ? Vec3(0) : cube[column]);
  }
  return true;
}

bool Cubes::update(std::uint32_t id, const Affine& cube) {
  if (!set(id, cube)) return false;
  tree_.update(id, *this);
  return true;
}

void Cubes::set_pickable(std::uint32_t id, bool pickable) {
  if (is_pickable(id) == pickable) return;
  unpickable_[id / 32] ^= 1U << (id % 32);
  unpickable_count_ = pickable ? unpickable_count_ - 1 : unpickable_count_ + 1;
}

}  // namespace raypick
