// How a mesh is drawn, and so picked: how wide its lines or points are, and when its turn comes.
#pragma once

#include <cstdint>

#include "pick/math/space.h"

namespace raypick {

// No line or point counts as fewer pixels across.
inline constexpr double kLeastSize = 2;

// The unit of a size. An attenuated one is in pixels where the clip coordinate w is 1.
enum class Sizing : std::uint8_t { kPixels, kAttenuated, kWorld };

struct Style {
  double size = kLeastSize;
  Sizing sizing = Sizing::kPixels;
  // From 1 up to kMaxIds, for a mesh that stands for a renderer's draw call. That winds all of its
  // instances alike, so one whose own matrix mirrors it shows its other side.
  std::uint32_t order = 0;
  Vec2 offset{0};  // The factor and the units of OpenGL's polygon offset.
  // A renderer discards some of its fragments, so it hides nothing for sure.
  bool has_holes = false;

  // Its size in each of the units of Sizing, which is zero in all but its own.
  [[nodiscard]] Vec3 sizes() const {
    Vec3 result(0);
    result[static_cast<int>(sizing)] = size;
    return result;
  }
};

// What a search of many meshes must allow for. A scene with no lines or points pays nothing.
struct StyleBounds {
  std::uint32_t thin_meshes = 0;
  Vec3 sizes{0};  // No Style::sizes() of theirs is larger.

  void include(const Style& style) { sizes = glm::max(sizes, style.sizes()); }
  void remove_thin_mesh() {
    if (--thin_meshes == 0) sizes = Vec3(0);
  }
};

}  // namespace raypick
