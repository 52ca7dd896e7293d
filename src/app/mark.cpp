#include "app/mark.h"

namespace raypick {

Mark::Mark(const Scene& scene, const Hit& hit, Test test)
    : hit_(hit), test_(test), space_then_(space(scene)) {}

std::optional<Mark> Mark::cast(const Scene& scene, const Rules& rules, const Ray& ray,
                               const Range& range) {
  const auto is_the_one = [&](const Object& object) { return rules.only == object; };
  const Query query{.test = rules.test, .filter = rules.only ? Filter(is_the_one) : Filter()};
  const std::optional<Hit> hit = scene.picker().pick_ray(ray, range, query);
  if (!hit) return std::nullopt;
  return Mark(scene, *hit, rules.test);
}

bool Mark::is_in(const Scene& scene) const {
  if (!scene.world_from(object())) return false;
  return hit_.kind == Kind::kCube ||
         hit_.triangle < scene.picker().meshes().find(hit_.id)->geometry->size();
}

Ray Mark::now(const Scene& scene) const {
  const Affine space_now = space(scene);
  if (space_now == space_then_ || is_singular(space_now)) return {hit_.point, hit_.normal};
  const Affine motion = compose(space_now, invert(space_then_));
  return {transform_point(motion, hit_.point), normal_in_world(hit_.normal, motion)};
}

Affine Mark::space(const Scene& scene) const {
  if (!is_in(scene)) return Affine(0);
  const Affine matrix = scene.world_from(object()).value_or(Affine(0));
  if (hit_.kind == Kind::kCube) return volume_space(matrix, test_);
  // The triangle's own space follows a mesh that is flattened or deformed too.
  const auto [a, b, c] =
      placed(matrix, scene.picker().meshes().find(hit_.id)->geometry->triangle(hit_.triangle));
  return {b - a, c - a, glm::cross(b - a, c - a), a};
}

}  // namespace raypick
