// From a click, or from what a link keeps of one, to the ray that is cast.
#pragma once

#include <optional>
#include <string>

#include "scene/scene.h"

namespace raypick {

// Where the pointer was, in a view of what size, and the camera that it saw through.
struct Click {
  Vec2 pixel{0};
  Vec2 size{1};
  CameraPose camera{};
  std::string lens{};  // Scene::given_lens().
};

// A ray, with a pixel, viewport and camera that give it.
struct Shot {
  Vec2 pixel{0};
  Viewport viewport{};
  Camera camera{};
  Ray ray{};
  Range range{};
};

Shot shot_through(const Vec2& pixel, const Viewport& viewport, const Camera& camera);

// Empty unless the click, through the scene's lens, gives `ray` to within a link's rounding.
std::optional<Shot> shot_of_click(const Scene& scene, const Click& click, const Ray& ray);

// A shot with exactly this ray, from the camera that most likely cast it.
Shot shot_along(const Scene& scene, const Ray& ray);

}  // namespace raypick
