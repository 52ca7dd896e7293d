#include "app/selection.h"

namespace raypick {

Mark::Mark(const Scene& scene, const Hit& hit, Test test)
    : hit_(hit), test_(test), space_then_(space(scene)) {}

Ray Mark::now(const Scene& scene) const {
  const Affine space_now = space(scene);
  if (space_now == space_then_ || is_singular(space_now)) return {hit_.point, hit_.normal};
  const Affine motion = compose(space_now, invert(space_then_));
  return {transform_point(motion, hit_.point), normal_in_world(hit_.normal, motion)};
}

Affine Mark::space(const Scene& scene) const {
  if (hit_.kind == Kind::kMesh) return scene.world_from_ship();
  const Cubes& cubes = scene.picker().cubes();
  return hit_.id < cubes.size() ? volume_space(cubes.at(hit_.id), test_) : Affine(0);
}

std::optional<Shot> shot_through(const Scene& scene, const Rules& rules, const Vec2& pixel) {
  if (!scene.picker().viewport().contains(pixel)) return std::nullopt;
  const Sightline line = scene.picker().sightline(rules.classic ? glm::floor(pixel) : pixel);
  return Shot{line.ray, line.range, scene.moment()};
}

std::optional<Mark> cast(Scene& scene, const Rules& rules, const Shot& shot) {
  const auto only_cube_0 = [](Kind kind, std::uint32_t id) { return Object{kind, id} == Object{}; };
  const Query query{rules.test_in_force(), rules.classic ? Filter(only_cube_0) : Filter()};

  std::optional<Mark> mark;
  scene.revisit(shot.moment, [&] {
    const std::optional<Hit> hit = scene.picker().pick_ray(shot.ray, shot.range, query);
    if (hit) mark.emplace(scene, *hit, query.test);
  });
  return mark;
}

}  // namespace raypick
