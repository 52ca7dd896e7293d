// What the renderer is asked to draw. Nothing here needs a GPU.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/hit.h"
#include "scene/scene.h"

namespace raypick {

using Color = glm::vec4;  // sRGB, then opacity.

struct Palette {
  Color background{1};
  Color ink{0, 0, 0, 1};
  Color cube{0.5F};
  Color spinner{0.5F};
  Color ship{0.5F};
  Color hit{0.5F};
  Color ray{0.5F};
  Color normal{0.5F};
  bool dark = false;

  bool operator==(const Palette&) const = default;
};

enum class DotShape : std::uint8_t { kDisc, kRing, kCross, kDiamond };

// Something drawn over the scene, in world space. See web/engine/annotation-types.ts.
struct Annotation {
  enum class Type : std::uint8_t {
    kLine,
    kArrow,
    kDot,
    kTriangle,
    kBox,
    kSphere,
    kVolume,
    kTint,
    kGhosts,
    kCircle,  // Only for the app's own markers.
  };

  Type type = Type::kLine;
  // The points of a line, dot or triangle as its first columns; a circle's centre and two radii
  // at right angles; or the space of a box or sphere.
  Affine geometry{1};
  Color color{1};
  float size = 2;    // A stroke's width or a dot's radius, in CSS pixels.
  float behind = 0;  // The share of its opacity that it keeps behind solid things.
  float fill = 0;    // Of a box.
  float spread = 0;  // Widens a stroke or dot all round, by CSS pixels.
  bool dashed = false;
  DotShape shape = DotShape::kDisc;
  Test test = Test::kExact;
  std::uint32_t id = 0;

  bool operator==(const Annotation&) const = default;
};

// Device pixels from the top-left corner. `high` is just outside.
struct PixelRect {
  glm::ivec2 low{0};
  glm::ivec2 high{0};

  [[nodiscard]] glm::ivec2 size() const { return high - low; }
  [[nodiscard]] bool empty() const { return high.x <= low.x || high.y <= low.y; }
};

// Beyond these counts, shadows and volumes for every cube would be a haze, and slow.
inline constexpr std::uint32_t kMostShadows = 400;
inline constexpr std::uint32_t kMostVolumes = 2000;

[[nodiscard]] inline bool has_shadows(const Scene& scene) {
  return scene.picker().cubes().size() <= kMostShadows;
}

struct Picture {
  const Scene& scene;
  const Palette& palette;
  glm::ivec2 pixels;             // Its size, in device pixels.
  std::optional<double> ground;  // Its height.
  bool ship;                     // Whether the scene's ship is drawn.
  Test test;                     // Whose volumes are drawn.
  bool only_cube_0;              // Whether the other cubes have none.
  std::optional<Object> hovered;
  std::optional<Object> picked;
  std::span<const Annotation> annotations;
};

}  // namespace raypick
