#pragma once

#include <optional>

#include "app/rules.h"
#include "scene/scene.h"

namespace raypick {

// A hit that sticks to its object as that moves.
class Mark {
 public:
  // What a ray hits in the scene as it is now.
  static std::optional<Mark> cast(const Scene& scene, const Rules& rules, const Ray& ray,
                                  const Range& range);

  [[nodiscard]] const Hit& hit() const { return hit_; }
  [[nodiscard]] Object object() const { return hit_.object(); }
  // Whether the scene still has its object, and for a mesh its triangle.
  [[nodiscard]] bool is_in(const Scene& scene) const;
  [[nodiscard]] bool has_moved(const Scene& scene) const { return space(scene) != space_then_; }

  // The hit's point and normal, where they are now.
  [[nodiscard]] Ray now(const Scene& scene) const;

 private:
  Mark(const Scene& scene, const Hit& hit, Test test);

  [[nodiscard]] Affine space(const Scene& scene) const;

  Hit hit_;
  Test test_;
  Affine space_then_;
};

}  // namespace raypick
