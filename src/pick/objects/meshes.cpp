#include "pick/objects/meshes.h"

#include <algorithm>

namespace raypick {

std::optional<std::uint32_t> Meshes::add(Mesh mesh) {
  if (count_ == slots_.size() && !make_room()) return std::nullopt;
  while (slots_[first_free_].used) ++first_free_;
  slots_[first_free_] = {next_id_, true, std::move(mesh)};
  ++count_;
  tree_.update(first_free_, *this);
  return next_id_++;
}

bool Meshes::make_room() {
  const std::uint32_t capacity = 2 * count_ + 1;
  if (!slots_.reserve(capacity) || !tree_.allocate(capacity) || !slots_.grow(capacity))
    return false;
  tree_.build(*this);
  return true;
}

bool Meshes::replace(std::uint32_t id, Mesh mesh) {
  const std::optional<std::uint32_t> index = slot_of(id);
  if (!index) return false;
  slots_[*index].mesh = std::move(mesh);
  tree_.update(*index, *this);
  return true;
}

bool Meshes::remove(std::uint32_t id) {
  const std::optional<std::uint32_t> index = slot_of(id);
  if (!index) return false;
  slots_[*index] = {};
  --count_;
  first_free_ = std::min(first_free_, *index);
  tree_.update(*index, *this);
  return true;
}

std::optional<std::uint32_t> Meshes::slot_of(std::uint32_t id) const {
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (slots_[index].used && slots_[index].id == id) return index;
  }
  return std::nullopt;
}

const Mesh* Meshes::find(std::uint32_t id) const {
  const std::optional<std::uint32_t> index = slot_of(id);
  return index ? &slots_[*index].mesh : nullptr;
}

void Meshes::bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const {
  for (const std::uint32_t index : ids) {
    const Tree& inner = slots_[index].mesh.tree();
    const Box box = inner.bounds();
    const auto moved = [&](Float4 corner) {
      return to_lanes(from_lanes(corner) + (inner.origin() - origin));
    };
    *boxes++ = box.is_empty() ? box : Box::padded(moved(box.low), moved(box.high));
  }
}

std::optional<Hit> Meshes::nearest(const Ray& ray, const Range& range, const Query& query) const {
  std::optional<Hit> best;
  tree_.along_quickly(ray, range, [&](std::uint32_t index, double& far) {
    const Slot& slot = slots_[index];
    const std::optional<Hit> hit = slot.mesh.hit(slot.id, ray, {range.near, far});
    if (!hit || (best && !comes_before(*hit, *best))) return false;
    if (!query.accepts(Kind::kMesh, slot.id)) return false;
    best = hit;
    far = hit->distance;
    return true;
  });
  return best;
}

}  // namespace raypick
