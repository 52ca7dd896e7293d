// What the tree and the queries ask of the cubes.
#include "pick/objects/cubes.h"

namespace raypick {

void Cubes::bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const {
  const Records matrices = columns_.records(4);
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

[[gnu::cold, gnu::noinline]] void Cubes::intersect_any(std::uint32_t id, const Ray& ray,
                                                       const Range& range, Test test,
                                                       OnCrossing report) const {
  cross_cube(ray, range, at(id), test, report);
}

// The usual case is spelled out, so that all of it is inlined here.
[[gnu::noinline, gnu::flatten]] void Cubes::intersect(std::uint32_t id, const Ray& ray,
                                                      const Range& range, Test test,
                                                      OnCrossing report) const {
  if (test == Test::kExact) {
    const std::optional<Ray> local = ray_in_cube_space(ray, at(id));
    if (!local) return;
    if (!may_glide(*local)) return cross_box(*local, range, report);
  }
  intersect_any(id, ray, range, test, report);
}

[[gnu::noinline]] Hit Cubes::hit(std::uint32_t id, const Ray& ray, Test test,
                                 const Crossing& crossing) const {
  return cube_hit(id, at(id), test, ray, crossing);
}

Shape Cubes::shape(std::uint32_t id, Test test) const {
  return {volume_space(at(id), test), nullptr,
          is_sphere(test) ? std::sqrt(radius_squared(test)) : 0};
}

}  // namespace raypick
