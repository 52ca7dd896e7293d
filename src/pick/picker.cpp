#include "pick/picker.h"

#include <algorithm>
#include <bit>

#include "pick/math/sort.h"
#include "pick/shapes/overlap.h"

namespace raypick {

void Picker::set_viewport(const Viewport& viewport) {
  viewport_ = viewport;
  camera_.set_aspect(viewport_.aspect());
}

void Picker::set_camera(const Camera& camera) {
  camera_ = camera;
  camera_.set_aspect(viewport_.aspect());
}

bool Picker::set_cubes(std::span<const Affine> cubes) {
  Cubes fresh;
  if (!fresh.allocate(static_cast<std::uint32_t>(cubes.size()))) return false;
  for (std::uint32_t id = 0; id < cubes.size(); ++id) {
    if (!fresh.set(id, cubes[id])) return false;
  }
  fresh.build();
  cubes_ = std::move(fresh);
  return true;
}

Projected Picker::project(const Vec3& point) const {
  const Vec3 clip = camera_.to_clip(point);
  // A point in the eye's own plane is infinitely far off the screen; the eye is at its centre.
  const Vec2 centred{clip.x == 0 ? 0 : clip.x / clip.z, clip.y == 0 ? 0 : clip.y / clip.z};
  const bool in_window = std::abs(clip.x) <= clip.z && std::abs(clip.y) <= clip.z;
  return {viewport_.pixel_at(centred), in_window && camera_.within_depth(point)};
}

std::optional<Buffer<Hit>> Picker::pick_all(const Vec2& pixel, const Query& query) const {
  Buffer<Hit> hits;
  if (!viewport_.contains(pixel)) return hits;
  const Sightline line = sightline(pixel);
  bool has_memory = true;

  const auto offer_cube = [&](std::uint32_t id, double& /*far*/) {
    const Affine cube = cubes_.at(id);
    const std::optional<Crossing> crossing = cross_cube(line.ray, line.range, cube, query.test);
    if (!crossing || !cubes_.accepts(id, query)) return false;
    has_memory = has_memory && hits.push(cube_hit(id, cube, query.test, line.ray, *crossing));
    return true;
  };
  const auto offer_mesh = [&](std::uint32_t index, double& /*far*/) {
    const Meshes::Slot& slot = meshes_.slot(index);
    const std::optional<Hit> hit = slot.mesh.hit(slot.id, line.ray, line.range);
    if (!hit || !query.accepts(Kind::kMesh, slot.id)) return false;
    has_memory = has_memory && hits.push(*hit);
    return true;
  };
  cubes_.tree().along(line.ray, line.range, offer_cube, Cubes::overhang(query.test));
  if (!query.cubes_only) meshes_.tree().along(line.ray, line.range, offer_mesh);

  if (!has_memory) return std::nullopt;
  sort(hits, comes_before);
  return hits;
}

namespace {

// The part of a rectangle that is in the viewport, as its low and high centred corners.
std::optional<std::array<Vec2, 2>> window_of(const Vec2& corner, const Vec2& opposite,
                                             const Viewport& viewport) {
  const Vec2 a = centre_pixel(corner, viewport);
  const Vec2 b = centre_pixel(opposite, viewport);
  const Vec2 low = glm::max(glm::min(a, b), -1.0);
  const Vec2 high = glm::min(glm::max(a, b), 1.0);
  if (low.x > high.x || low.y > high.y || low.x == 1 || high.y == -1) return std::nullopt;
  return std::array{low, high};
}

}  // namespace

std::optional<Frustum> Picker::frustum_through(const Vec2& corner, const Vec2& opposite) const {
  const auto window = window_of(corner, opposite, viewport_);
  if (!window) return std::nullopt;
  return camera_.frustum((*window)[0], (*window)[1]);
}

std::optional<Buffer<std::uint32_t>> Picker::pick_rect(const Vec2& corner, const Vec2& opposite,
                                                       const Query& query) const {
  Buffer<std::uint32_t> ids;
  const auto window = window_of(corner, opposite, viewport_);
  if (!window) return ids;
  const Frustum frustum = camera_.frustum((*window)[0], (*window)[1]);
  const Sightline edge = camera_.sightline((*window)[0]);
  const Vec3 inside = edge.ray.at(edge.range.near);

  // A bit for each cube puts the ids in order without a sort.
  Buffer<std::uint64_t> chosen;
  if (!chosen.grow(cubes_.size() / 64 + 1)) return std::nullopt;
  std::fill(chosen.begin(), chosen.end(), 0);
  std::size_t count = 0;
  cubes_.tree().within(frustum, Cubes::overhang(query.test), [&](std::uint32_t id, bool whole) {
    if (!whole && !overlaps(frustum, inside, cubes_.at(id), query.test)) return;
    if (!cubes_.accepts(id, query)) return;
    chosen[id / 64] |= std::uint64_t{1} << (id % 64);
    ++count;
  });

  if (!ids.grow(count)) return std::nullopt;
  std::uint32_t* next = ids.data();
  for (std::uint32_t word = 0; word < chosen.size(); ++word) {
    for (std::uint64_t bits = chosen[word]; bits != 0; bits &= bits - 1) {
      *next++ = 64 * word + std::countr_zero(bits);
    }
  }
  return ids;
}

}  // namespace raypick
