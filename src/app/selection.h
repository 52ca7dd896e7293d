#pragma once

#include <optional>

#include "pick/hit.h"
#include "render/picture.h"
#include "scene/scene.h"

namespace raypick {

// What counts as a hit.
struct Rules {
  Test test = Test::kExact;
  // The original's: cube 0 alone, as a sphere of radius 1, at whole pixels.
  bool classic = false;

  bool operator==(const Rules&) const = default;
  [[nodiscard]] Test test_in_force() const { return classic ? Test::kInnerSphere : test; }
};

// A ray, and where the moving things were when it was cast. It does not depend on the view's size.
struct Shot {
  Ray ray;
  Range range;
  Moment moment;
};

// A hit that sticks to its object as that moves.
class Mark {
 public:
  Mark(const Scene& scene, const Hit& hit, Test test);

  [[nodiscard]] const Hit& hit() const { return hit_; }
  [[nodiscard]] Object object() const { return {hit_.kind, hit_.id}; }
  [[nodiscard]] bool has_moved(const Scene& scene) const { return space(scene) != space_then_; }

  // The hit's point and normal, where they are now.
  [[nodiscard]] Ray now(const Scene& scene) const;

 private:
  [[nodiscard]] Affine space(const Scene& scene) const;

  Hit hit_;
  Test test_;
  Affine space_then_;
};

// Empty outside the viewport.
std::optional<Shot> shot_through(const Scene& scene, const Rules& rules, const Vec2& pixel);

// Casts the ray into the scene as it was at the shot's moment, and leaves the scene as it is now.
std::optional<Mark> cast(Scene& scene, const Rules& rules, const Shot& shot);

}  // namespace raypick
