// The nearest hit: at a pixel, and along a ray.
#include "pick/picker.h"
#include "pick/queries/along_ray.h"
#include "pick/queries/radius.h"

namespace raypick {

[[gnu::noinline, gnu::flatten]] Sightline Picker::sightline(const Vec2& pixel) const {
  return camera_.sightline(centred(pixel));
}

[[gnu::noinline]] std::optional<Hit> Picker::pick(const Vec2& pixel, const Query& query) const {
  if (!viewport_.contains(pixel)) return std::nullopt;
  const Sightline line = sightline(pixel);
  std::optional<Hit> hit = pick_ray(line.ray, line.range, query);
  if (!hit && query.radius > 0) hit = nearest_on_screen(*this, pixel, query);
  return hit;
}

[[gnu::noinline]] std::optional<Hit> Picker::pick_ray(const Ray& ray, const Range& range,
                                                      const Query& query) const {
  Range rest = counted_range(ray, range, query);
  Nearest nearest;
  for_each_store(query, [&](const auto& store) {
    traverse(store, ray, rest, query.test,
             [&](std::uint32_t item) { nearest.test(store, item, ray, rest, query); });
  });
  if (!nearest.is_found()) return std::nullopt;
  return nearest.rank.object.kind == Kind::kCube
             ? cubes_.hit(nearest.item, ray, query.test, nearest.crossing)
             : meshes_.hit(nearest.item, ray, query.test, nearest.crossing);
}

}  // namespace raypick
