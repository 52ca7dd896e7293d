// The queries for the nearest hit: at a pixel, along a ray, and at many pixels.
#include "pick/picker.h"
#include "pick/touch.h"

namespace raypick {

[[gnu::noinline]] Sightline Picker::sightline(const Vec2& pixel) const {
  return camera_.sightline(centre_pixel(pixel, viewport_));
}

[[gnu::noinline]] std::optional<Hit> Picker::pick(const Vec2& pixel, const Query& query) const {
  if (!viewport_.contains(pixel)) return std::nullopt;
  const Sightline line = sightline(pixel);
  std::optional<Hit> hit = pick_ray(line.ray, line.range, query);
  if (!hit && query.radius > 0) hit = nearest_on_screen(*this, pixel, query);
  return hit;
}

std::optional<Hit> Picker::pick_ray(const Ray& ray, const Range& range, const Query& query) const {
  std::optional<Hit> hit = cubes_.nearest(ray, range, query);
  if (query.cubes_only || meshes_.size() == 0) return hit;
  const std::optional<Hit> mesh =
      meshes_.nearest(ray, {range.near, hit ? hit->distance : range.far}, query);
  if (mesh && (!hit || comes_before(*mesh, *hit))) hit = mesh;
  return hit;
}

void Picker::pick_many(std::span<const Vec2> pixels, const Query& query,
                       std::span<std::int32_t> ids, std::span<double> distances) const {
  const bool is_plain = query.test == Test::kExact && !query.filter;
  const Query cubes_alone{.test = query.test, .filter = query.filter, .cubes_only = true};
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::optional<Hit> hit = is_plain ? std::nullopt : pick(pixels[i], cubes_alone);
    ids[i] = hit ? static_cast<std::int32_t>(hit->id) : -1;
    distances[i] = hit ? hit->distance : kInfinity;
  }
  if (!is_plain) return;
  const auto aim = [&](Tree::Errand& errand) {
    const Sightline line = sightline(pixels[errand.index]);
    errand.ray = line.ray;
    errand.range = viewport_.contains(pixels[errand.index]) ? line.range : Range{1, 0};
  };
  cubes_.nearest_of_each(aim, ids, distances);
}

}  // namespace raypick
