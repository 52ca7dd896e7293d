#include "pick/cubes.h"

#include <algorithm>

namespace raypick {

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
  const bool singular = is_singular(cube);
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

Box Cubes::bounds(std::uint32_t id, const Vec3& origin) const {
  if (columns_.is_wide()) {
    const Affine cube = at(id);
    const Vec3 half = half_extent(cube);
    if (half.x == 0) return {};
    return Box::padded(to_lanes(cube[3] - origin - half), to_lanes(cube[3] - origin + half));
  }
  // The same in single precision, in which a tree's origin is always exact.
  const float* cube = columns_.singles() + std::size_t{12} * id;
  const Float4 half =
      abs(Float4::load(cube)) + abs(Float4::load(cube + 3)) + abs(Float4::load(cube + 6));
  if (lane<0>(half) == 0) return {};
  const Float4 centre = Float4::load(cube + 9) - to_lanes(origin);
  return Box::padded(centre - half, centre + half);
}

std::optional<Hit> Cubes::nearest(const Ray& ray, const Range& range, const Query& query,
                                  Tree::Watcher watch) const {
  std::uint32_t best_id = kNoChild;
  Crossing best;
  // [snippet nearest]
  // `far` shrinks to each hit, so the tree skips whatever lies beyond the nearest so far.
  const auto keep_if_nearest = [&](std::uint32_t id, const std::optional<Crossing>& crossing,
                                   double& far) {
    if (!crossing || (crossing->distance == far && id > best_id)) return false;
    if (!accepts(id, query)) return false;
    best_id = id;
    best = *crossing;
    far = best.distance;
    return true;
  };
  // [/snippet]

  if (query.test == Test::kExact && !watch) {
    // The usual case gets a copy of the search with the test inlined.
    tree_.along(ray, range, [&](std::uint32_t id, double& far) {
      const std::optional<Ray> local = ray_in_cube_space(ray, at(id));
      return local && keep_if_nearest(id, cross_box(*local, {range.near, far}), far);
    });
  } else {
    const auto offer = [&](std::uint32_t id, double& far) {
      return keep_if_nearest(id, cross_cube(ray, {range.near, far}, at(id), query.test), far);
    };
    tree_.along_any(ray, range, offer, overhang(query.test), watch);
  }
  if (best_id == kNoChild) return std::nullopt;
  return cube_hit(best_id, at(best_id), query.test, ray, best);
}

}  // namespace raypick
