#pragma once

#include <cstdint>
#include <span>

#include "render/gpu.h"
#include "render/picture.h"

namespace raypick {

// Both need the scene's CubeTexture to be bound.

// Draws one part of a picture into the window, with the part's top-left corner at `to`, in GL's
// pixels. For a small part, only the cubes that the picker finds there are sent to the GPU.
void draw_picture(Gpu& gpu, const Picture& picture, const PixelRect& part, const glm::ivec2& to);

// Draws the solid things through the same vertex shaders, without antialiasing, and reads back each
// pixel's id, bottom row first: 0 for nothing, n + 1 for cube n, and kShipId + 1 for the ship.
inline constexpr int kShipId = 0xFFFFFE;
void draw_ids(Gpu& gpu, const Picture& picture, std::span<std::uint32_t> ids);

}  // namespace raypick
