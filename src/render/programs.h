#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <optional>

namespace raypick {

enum class Shader : std::uint8_t { kCube, kGround, kShadow, kShip, kOverlay, kSphere };

// Where a program keeps its uniforms. One that it lacks is at -1, which GL ignores.
struct Program {
  GLint range = -1;
  GLint single = -1;
  GLint grow = -1;
  GLint faces = -1;
  GLint special = -1;
  GLint tint = -1;
  GLint finish = -1;
  GLint diagonals = -1;
  GLint disc = -1;
  GLint hidden = -1;
};

// The programs in shaders/. The driver gets those of a first frame at once, to compile side by
// side, and the others when they are needed.
class Programs {
 public:
  Programs();
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  const Program& use(Shader shader);

 private:
  std::array<GLuint, 6> names_{};
  std::array<std::optional<Program>, 6> programs_;
};

}  // namespace raypick
