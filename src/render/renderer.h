#pragma once

#include <span>
#include <vector>

#include "render/gpu.h"
#include "render/picture.h"
#include "render/scene_buffers.h"

namespace raypick {

// The programs that draw_picture() will use.
std::vector<Shader> shaders_for(const Picture& picture);

// The next two draw into the bottom-left corner of whatever framebuffer is bound. `buffers` must
// have just been updated.

// Draws parts of a picture, each with only the groups of cubes that reach into it.
void draw_picture(Gpu& gpu, const SceneBuffers& buffers, const Picture& picture,
                  std::span<const PixelRect> parts);

// Draws the solid things through the same shaders, with ids for colours: 0 for nothing, n + 1 for
// cube n, kFirstInstanceId + n + 1 for the nth of all instances, and kShipId + 1 for the ship.
inline constexpr int kShipId = 0xFFFFFE;
void draw_ids(Gpu& gpu, const SceneBuffers& buffers, const Picture& picture);

}  // namespace raypick
