#include "render/box_painter.h"

#include <cmath>

namespace raypick {
namespace {

int cube_id(const std::optional<Object>& object) {
  return object && object->kind == Kind::kCube ? static_cast<int>(object->id) : -1;
}

}  // namespace

void set_single(const Program& program, const Lens& lens, const Affine& world_from_local) {
  glm::mat4x3 relative = world_from_local;
  relative[3] = world_from_local[3] - lens.origin;
  glUniformMatrix4x3fv(program.single, 1, GL_FALSE, &relative[0].x);
}

BoxPainter::BoxPainter(Gpu& gpu, const Picture& picture, Shader shader, const glm::vec4& finish,
                       const Color& tint)
    : program_(gpu.use(shader)), lens_(picture.scene.lens()), one_quad_(shader == Shader::kShadow) {
  glUniform4fv(program_.finish, 1, &finish.x);
  glUniform4fv(program_.tint, 1, &tint.x);
  glUniform3i(program_.special, picture.scene.has_spinner() ? 0 : -1, cube_id(picture.hovered),
              cube_id(picture.picked));
  const bool ids = shader == Shader::kCube && finish.w > 0;
  set_test(picture.test == Test::kTriangles && !ids ? Test::kTriangles : Test::kExact);
}

void BoxPainter::set_test(Test test) const {
  const double grow = test == Test::kAabb ? 0 : std::sqrt(radius_squared(test));
  glUniform1f(program_.grow, static_cast<float>(grow));
  glUniform1i(program_.diagonals, test == Test::kTriangles ? 1 : 0);
}

void BoxPainter::draw(const CubeRuns& cubes, Faces faces) const {
  for (const CubeRun& run : cubes) {
    draw_instances(static_cast<int>(run.first), static_cast<int>(run.end - run.first), faces);
  }
}

void BoxPainter::draw(const Affine& box, Faces faces) const {
  set_single(program_, lens_, box);
  draw_instances(-1, 1, faces);
}

void BoxPainter::draw_instances(int first, int count, Faces faces) const {
  if (count == 0) return;
  const int batch = one_quad_ || count < Gpu::kBatch ? 1 : Gpu::kBatch;
  glUniform3i(program_.range, first, batch, first + count);
  // Passes 1 and 2 are the back faces.
  for (int pass = 0; pass < 3; ++pass) {
    if ((pass == 0) != (faces == Faces::kFront)) continue;
    glUniform1i(program_.faces, pass);
    glDrawElementsInstanced(GL_TRIANGLES, one_quad_ ? 6 : batch * Gpu::kIndicesPerBox,
                            GL_UNSIGNED_SHORT, nullptr, (count + batch - 1) / batch);
  }
}

}  // namespace raypick
