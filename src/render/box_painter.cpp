#include "render/box_painter.h"

#include <algorithm>
#include <cmath>

namespace raypick {
namespace {

int cube_id(const std::optional<Object>& object) {
  return object && object->kind == Kind::kCube ? static_cast<int>(object->id) : -1;
}

}  // namespace

void set_single(Program& program, const Lens& lens, const Affine& world_from_local) {
  glm::mat4x3 relative = world_from_local;
  relative[3] = world_from_local[3] - lens.origin;
  program.single.set(relative);
}

BoxPainter::BoxPainter(Gpu& gpu, const Picture& picture, Shader shader, Gpu::Pass pass,
                       const glm::vec4& finish, const Color& tint)
    : program_(gpu.use(shader, pass)),
      lens_(picture.scene.lens()),
      one_quad_(shader == Shader::kShadow) {
  program_.finish.set(finish);
  program_.tint.set(tint);
  program_.special.set(
      {picture.scene.has_spinner() ? 0 : -1, cube_id(picture.hovered), cube_id(picture.picked)});
  const bool ids = shader == Shader::kCube && finish.w > 0;
  set_test(picture.test == Test::kTriangles && !ids ? Test::kTriangles : Test::kExact);
}

void BoxPainter::set_test(Test test) const {
  const double grow = test == Test::kAabb ? 0 : std::sqrt(radius_squared(test));
  program_.grow.set(static_cast<float>(grow));
  program_.diagonals.set(test == Test::kTriangles ? 1 : 0);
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
  const int batch = std::min(count, Gpu::kBatch);
  program_.range.set({first, batch, first + count});
  // Passes 1 and 2 are the back faces.
  for (int pass = 0; pass < 3; ++pass) {
    if ((pass == 0) != (faces == Faces::kFront)) continue;
    program_.faces.set(pass);
    glDrawElementsInstanced(GL_TRIANGLES, batch * (one_quad_ ? 6 : Gpu::kIndicesPerBox),
                            GL_UNSIGNED_SHORT, nullptr, (count + batch - 1) / batch);
  }
}

}  // namespace raypick
