#pragma once

#include <cstdint>
#include <vector>

#include "render/gpu.h"
#include "render/picture.h"

namespace raypick {

enum class Faces : std::uint8_t { kFront, kBack };

// Sets the `single` uniform, relative to the eye.
void set_single(Program& program, const Lens& lens, const Affine& world_from_local);

// Draws with one of the programs that are built on shaders/boxes.glsl, until another is made.
class BoxPainter {
 public:
  // The shader says what `finish` means.
  BoxPainter(Gpu& gpu, const Picture& picture, Shader shader, Gpu::Pass pass,
             const glm::vec4& finish, const Color& tint = Color(0));

  // Draws the box around this test's volume in place of the cube.
  void set_test(Test test) const;

  void draw(const CubeRuns& cubes, Faces faces = Faces::kFront) const;
  void draw(const Affine& box, Faces faces = Faces::kFront) const;

 private:
  void draw_instances(int first, int count, Faces faces) const;

  Program& program_;
  const Lens& lens_;
  bool one_quad_;  // For each box, in place of three faces.
};

}  // namespace raypick
