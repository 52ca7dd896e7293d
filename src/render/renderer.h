#pragma once

#include "render/gpu.h"
#include "render/picture.h"

namespace raypick {

// Both need the scene's CubeTexture to be bound.

// Draws one part of a picture into the window, with the part's top-left corner at `to`, in GL's
// pixels. Only the groups of cubes that reach into the part are drawn.
void draw_picture(Gpu& gpu, const Picture& picture, const PixelRect& part, const glm::ivec2& to);

// Draws the solid things through the same shaders into whatever framebuffer is bound, with ids for
// colours: 0 for nothing, n + 1 for cube n, and kShipId + 1 for the ship.
inline constexpr int kShipId = 0xFFFFFE;
void draw_ids(Gpu& gpu, const Picture& picture);

}  // namespace raypick
