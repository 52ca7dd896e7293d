#include "render/cube_texture.h"

#include <algorithm>
#include <vector>

namespace raypick {
namespace {

constexpr std::uint32_t kCubesPerRow = 512;  // 2048 texels: the widest that WebGL2 promises.
constexpr std::uint32_t kTexelsPerCube = 4;

// Uploads slots that lie in one row.
void upload(const Scene& scene, std::uint32_t first, std::uint32_t count) {
  std::vector<glm::mat4> texels(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t id = scene.groups().id_in(first + i);
    const Affine cube = scene.picker().cubes().at(id);
    const glm::vec3 high = cube[3];
    const Vec3 low = cube[3] - Vec3(high);
    texels[i] = {glm::vec4(cube[0], low.x), glm::vec4(cube[1], low.y), glm::vec4(cube[2], low.z),
                 glm::vec4(high, id)};
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(first % kCubesPerRow * kTexelsPerCube),
                  static_cast<GLint>(first / kCubesPerRow),
                  static_cast<GLsizei>(count * kTexelsPerCube), 1, GL_RGBA, GL_FLOAT,
                  texels.data());
}

}  // namespace

void CubeTexture::bind(const Scene& scene, const CubeChanges& changes) {
  const Cubes& cubes = scene.picker().cubes();
  if (count_ != cubes.size()) release();
  count_ = cubes.size();
  const bool fresh = name_ == 0;
  if (fresh) glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  if (fresh) {
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F,
                   static_cast<GLsizei>(std::clamp(count_, 1U, kCubesPerRow) * kTexelsPerCube),
                   static_cast<GLsizei>(count_ / kCubesPerRow + 1));
    // A float texture that asks to be filtered reads as black.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }

  if (fresh || changes.all) {
    for (std::uint32_t first = 0; first < count_; first += kCubesPerRow) {
      upload(scene, first, std::min(count_ - first, kCubesPerRow));
    }
  } else {
    for (const std::uint32_t id : changes.ids) upload(scene, scene.groups().run_of(id).first, 1);
  }
}

void CubeTexture::release() {
  if (name_ != 0) glDeleteTextures(1, &name_);
  name_ = 0;
}

}  // namespace raypick
