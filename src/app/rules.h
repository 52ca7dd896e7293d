#pragma once

#include <cstdint>
#include <optional>

#include "scene/scene.h"

namespace raypick {

enum class Mode : std::uint8_t { kExplore, kClassic };

// What counts as a hit. Clicks, the picture and the page's queries all follow these.
struct Rules {
  Test test = Test::kExact;
  std::optional<Object> only{};  // Nothing else is tested.
  bool whole_pixels = false;

  bool operator==(const Rules&) const = default;

  // The point that the ray goes through when the pointer is at `pixel`.
  [[nodiscard]] Vec2 aim(const Vec2& pixel) const {
    return whole_pixels ? glm::floor(pixel) : pixel;
  }
};

inline Rules rules_for(Mode mode, Test test) {
  if (mode == Mode::kExplore) return {test};
  // The original's: the spinning cube alone, as a sphere of radius 1, at whole pixels.
  return {Test::kInnerSphere, Scene::kSpinner, true};
}

}  // namespace raypick
