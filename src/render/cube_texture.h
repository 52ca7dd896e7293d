#pragma once

#include <GLES3/gl3.h>

#include <cstdint>

#include "scene/scene.h"

namespace raypick {

// One scene's cubes on the GPU, 64 bytes each in the order of their slots, laid out as
// shaders/boxes.glsl reads them.
class CubeTexture {
 public:
  CubeTexture() = default;
  CubeTexture(const CubeTexture&) = delete;
  CubeTexture& operator=(const CubeTexture&) = delete;
  ~CubeTexture() { release(); }

  // Binds the texture, and uploads the cubes that changed and no others.
  void bind(const Scene& scene, const CubeChanges& changes);

  // The next bind() uploads everything.
  void release();

 private:
  GLuint name_ = 0;
  std::uint32_t count_ = 0;
};

}  // namespace raypick
