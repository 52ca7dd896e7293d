// What the tree asks of the cubes: their boxes, and whether a ray hits one.
#include "pick/objects/cubes.h"

namespace raypick {

void Cubes::bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const {
  const Records matrices = columns_.matrices();
  for (const std::uint32_t id : ids) matrices.fetch(id);
  const auto box_around = [](Float4 centre, Float4 half) {
    return Box::padded(centre - half, centre + half);
  };
  if (columns_.is_wide()) {
    for (const std::uint32_t id : ids) {
      const Affine cube = at(id);
      const Vec3 half = half_extent(cube);
      *boxes++ = half.x == 0 ? Box{} : box_around(to_lanes(cube[3] - origin), to_lanes(half));
    }
    return;
  }
  // The same in single precision, in which a tree's origin is always exact.
  const float* const numbers = columns_.singles();
  const Float4 shift = to_lanes(origin);
  for (const std::uint32_t id : ids) {
    const auto column = [&](int i) { return Float4::load(numbers + std::size_t{12} * id + 3 * i); };
    const Float4 half = abs(column(0)) + abs(column(1)) + abs(column(2));
    // Loading from the position on would reach into the next cube, which was not fetched.
    const Float4 last = Float4::load(numbers + std::size_t{12} * id + 8);
    const Float4 position = shuffle<1, 2, 3, 3>(last, last);
    *boxes++ = lane<0>(half) == 0 ? Box{} : box_around(position - shift, half);
  }
}

[[gnu::noinline, gnu::flatten]] std::optional<Crossing> Cubes::cross_exactly(
    std::uint32_t id, const Ray& ray, const Range& range) const {
  const std::optional<Ray> local = ray_in_cube_space(ray, at(id));
  return local ? cross_box(*local, range) : std::nullopt;
}

std::optional<Hit> Cubes::nearest(const Ray& ray, const Range& range, const Query& query,
                                  Tree::Watcher watch) const {
  std::uint32_t best_id = kNoChild;
  Crossing best;
  const auto cross = [&](std::uint32_t id, const Range& part) {
    return query.test == Test::kExact ? cross_exactly(id, ray, part)
                                      : cross_cube(ray, part, at(id), query.test);
  };
  // [snippet nearest]
  // `far` shrinks to each hit, so the tree skips whatever lies beyond the nearest so far.
  const auto keep_if_nearest = [&](std::uint32_t id, double& far) {
    const std::optional<Crossing> crossing = cross(id, {range.near, far});
    if (!crossing || (crossing->distance == far && id > best_id)) return false;
    if (!accepts(id, query)) return false;
    best_id = id;
    best = *crossing;
    far = best.distance;
    return true;
  };
  // [/snippet]

  if (watch || overhang(query.test) != 0) {
    tree_.along(ray, range, keep_if_nearest, overhang(query.test), watch);
  } else {
    tree_.along_quickly(ray, range, keep_if_nearest, columns_.matrices());
  }
  if (best_id == kNoChild) return std::nullopt;
  return cube_hit(best_id, at(best_id), query.test, ray, best);
}

void Cubes::nearest_of_each(FunctionRef<bool(Tree::Errand&)> aim, std::span<std::int32_t> ids,
                            std::span<double> distances) const {
  const auto keep_if_nearest = [&](std::uint32_t id, Tree::Errand& errand) {
    const std::optional<Crossing> crossing = cross_exactly(id, errand.ray, errand.range);
    if (!crossing || !is_pickable(id)) return false;
    const auto best_id = static_cast<std::uint32_t>(ids[errand.index]);
    if (crossing->distance == errand.range.far && id > best_id) return false;
    ids[errand.index] = static_cast<std::int32_t>(id);
    distances[errand.index] = errand.range.far = crossing->distance;
    return true;
  };
  tree_.along_many(static_cast<std::uint32_t>(ids.size()), aim, keep_if_nearest,
                   columns_.matrices());
}

}  // namespace raypick
