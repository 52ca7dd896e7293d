// The reader's pick. The highlight, the card, the event, the working and the link all read it.
#pragma once

#include <optional>
#include <vector>

#include "app/mark.h"
#include "app/rules.h"
#include "app/shot.h"
#include "scene/scene.h"

namespace raypick {

// A pick as a link keeps it. The ray decides the hit. Older links have no click.
struct SavedPick {
  Ray ray{};
  Moment moment{};
  std::optional<Click> click{};
};

// Nothing that happens later changes a pick, except a change of rules.
class Pick {
 public:
  // A click at `pixel`, now.
  Pick(Scene& scene, const Rules& rules, const Vec2& pixel);

  // The ray's direction must be unit. A click counts only if it gives that ray through the scene's
  // present lens. Without one, a pixel and a camera are inferred from the ray.
  Pick(Scene& scene, const Rules& rules, const SavedPick& saved);

  // Picks again with the same pixel and camera, in the scene as it was.
  void retest(Scene& scene, const Rules& rules);

  // Runs `look` while the scene's picker has this pick's viewport and camera, and the ship, the
  // spinning cube and whatever this pick has hit are where they were.
  void revisit(Scene& scene, FunctionRef<void()> look) const;

  [[nodiscard]] const Shot& shot() const { return shot_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::optional<Click>& click() const { return click_; }
  // Empty for a miss.
  [[nodiscard]] const std::optional<Mark>& mark() const { return mark_; }
  [[nodiscard]] SavedPick save() const { return {shot_.ray, moment_, click_}; }

 private:
  std::optional<Click> click_;
  Shot shot_;
  Moment moment_;
  std::vector<Placement> placements_;  // One for each object that some test has hit.
  Rules rules_;
  std::optional<Mark> mark_;
};

}  // namespace raypick
