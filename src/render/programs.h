#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace raypick {

enum class Shader : std::uint8_t { kCube, kGround, kShadow, kShip, kOverlay, kSphere, kMesh };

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

// The programs in shaders/, each compiled when it is first asked for.
class Programs {
 public:
  // `can_poll` says that KHR_parallel_shader_compile is enabled.
  explicit Programs(bool can_poll) : can_poll_(can_poll) {}
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  // Hands a program to the driver, and does not wait for it.
  void request(Shader shader);
  // Whether a requested program is known to be unfinished.
  [[nodiscard]] bool is_compiling(Shader shader) const;
  // Waits for a program. False if the driver rejected it, and failure() then has the log.
  bool finish(Shader shader);

  const Program& use(Shader shader);

  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  struct Entry {
    GLuint name = 0;
    std::array<GLuint, 2> stages{};
    std::optional<Program> uniforms;  // Once it is known to have linked.
  };

  bool can_poll_;
  std::array<Entry, 7> entries_;
  std::string failure_;
};

}  // namespace raypick
