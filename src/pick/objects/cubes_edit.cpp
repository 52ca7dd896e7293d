// Filling the field, and changing, adding and removing one cube.
#include <algorithm>

#include "pick/objects/cubes.h"

namespace raypick {
namespace {

// The tests divide by a cube's thickness, and square the result twice.
bool is_too_thin(const Affine& cube) {
  return min(min(largest_magnitude(cube[0]), largest_magnitude(cube[1])),
             largest_magnitude(cube[2])) < 1e-50;
}

}  // namespace

bool Cubes::allocate(std::uint32_t count, Vectors::Precision precision, const Packing& packing) {
  // Without room to spare, the first cube that is added would copy them all.
  const std::uint32_t spare = count / 64;
  Cubes fresh;
  fresh.packing_ = packing;
  if (!fresh.columns_.allocate(0, precision, 4 * std::size_t{count + spare}) ||
      !fresh.resize(count, spare)) {
    return false;
  }
  *this = std::move(fresh);
  return true;
}

bool Cubes::resize(std::uint32_t count, std::uint32_t spare) {
  return unpickable_.make_room(count) && removed_.make_room(count) &&
         columns_.resize(std::size_t{4} * count) && tree_.resize(count, spare);
}

bool Cubes::set(std::uint32_t id, const Affine& cube) {
  if (!columns_.prepare_for(cube)) return false;
  const bool singular = is_singular(cube) || is_too_thin(cube);
  columns_.set_matrix(id, singular ? aligned_box(cube[3], Vec3(0)) : cube);
  poses_.forget(id);
  return true;
}

bool Cubes::set(std::uint32_t id, const Pose& pose) {
  Poses::Entry* const entry = poses_.make(id);
  if (entry == nullptr || !set(id, pose.matrix())) return false;
  *entry = {pose.rotation, pose.scale};
  return true;
}

std::optional<Pose> Cubes::pose(std::uint32_t id) const {
  const Poses::Entry* const entry = poses_.find(id);
  if (entry == nullptr) return std::nullopt;
  return Pose{at(id)[3], entry->rotation, entry->scale};
}

void Cubes::refit_unpacked() {
  poses_ = {};
  refit();
}

bool Cubes::update(std::uint32_t id, const Affine& cube) {
  if (!set(id, cube)) return false;
  tree_.update(id, *this);
  return true;
}

bool Cubes::update(std::uint32_t id, const Pose& pose) {
  if (!set(id, pose)) return false;
  tree_.update(id, *this);
  return true;
}

template <typename Cube>
Result Cubes::add_as(const Cube& cube) {
  const std::uint32_t id = removed_.size() > 0 ? removed_.next(first_removed_) : size();
  if (id == kMaxCubes) return {Status::kTooMany};
  if (id == size()) {
    if (!resize(id + 1)) return {Status::kOutOfMemory};
    removed_.set(id, true);
  }
  first_removed_ = id;
  if (!update(id, cube)) {
    drop_removed_tail();
    return {Status::kOutOfMemory};
  }
  removed_.set(id, false);
  return {Status::kOk, id};
}

Result Cubes::add(const Affine& cube) { return add_as(cube); }
Result Cubes::add(const Pose& pose) { return add_as(pose); }

void Cubes::remove(std::uint32_t id) {
  (void)update(id, Affine(0));  // Zeros need no more memory.
  set_pickable(id, true);
  packing_.allows_spare = true;
  removed_.set(id, true);
  first_removed_ = std::min(first_removed_, id);
  drop_removed_tail();
}

void Cubes::drop_removed_tail() {
  std::uint32_t count = size();
  for (; count > 0 && removed_.contains(count - 1); --count) removed_.set(count - 1, false);
  if (count < size()) (void)resize(count);  // Shrinking cannot fail.
}

}  // namespace raypick
