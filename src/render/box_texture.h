#pragma once

#include <GLES3/gl3.h>

#include <cstdint>
#include <vector>

#include "pick/math/space.h"

namespace raypick {

// Cubes, or the boxes of meshes' instances, on the GPU: 80 bytes in each slot, laid out as
// shaders/boxes.glsl reads them.
class BoxTexture {
 public:
  BoxTexture() = default;
  BoxTexture(const BoxTexture&) = delete;
  BoxTexture& operator=(const BoxTexture&) = delete;
  ~BoxTexture() { release(); }

  void bind() const { glBindTexture(GL_TEXTURE_2D, name_); }

  // Binds it, with room for `count` slots. True if what it held is lost.
  bool reserve(std::uint32_t count);

  // Neighbouring slots are uploaded together, at the latest by flush(). `color` is a Look's.
  void write(std::uint32_t slot, const Affine& box, std::uint32_t id, std::uint32_t color);
  void flush();

  void release();

 private:
  GLuint name_ = 0;
  std::uint32_t per_row_ = 0;
  std::uint32_t rows_ = 0;
  std::vector<glm::vec4> pending_;
  std::uint32_t next_slot_ = 0;  // The one after those that are pending.
};

}  // namespace raypick
