// The calls of web/wasm/lesson.ts that src/lesson does not offer as they stand.
#include <cstdint>
#include <optional>
#include <vector>

#include "bindings/wire.h"
#include "lesson/coverage.h"
#include "lesson/drag.h"
#include "lesson/footprint.h"
#include "lesson/mistakes.h"
#include "lesson/unproject.h"
#include "lesson/window.h"
#include "pick/shapes/shapes.h"

namespace raypick::lesson {
namespace {

struct CubeFound {
  std::uint32_t id = 0;
  double distance = 0;
};

struct BrokenAnswer {
  Ray ray;
  std::optional<CubeFound> hit;
  double length = 0;
  double angle = 0;
  double offset = 0;
};

void append(std::vector<double>& numbers, const Affine& affine) {
  const Mat4 matrix(affine);
  for (int i = 0; i < 16; ++i) numbers.push_back(matrix[i / 4][i % 4]);
}

std::vector<double> world_from_view(const Picker& picker) {
  std::vector<double> numbers;
  append(numbers, picker.camera().world_from_view());
  return numbers;
}

std::vector<double> cube_matrices(const Picker& picker) {
  const Cubes& cubes = picker.cubes();
  std::vector<double> numbers;
  for (std::uint32_t id = 0; id < cubes.size(); ++id) append(numbers, cubes.at(id));
  return numbers;
}

std::optional<Vec2> pixel_seen_on_window(const Picker& picker, const Picker& onlooker,
                                         const Vec2& onlooker_pixel) {
  return pixel_on_window(picker, onlooker.sightline(onlooker_pixel).ray);
}

BrokenAnswer broken_pick(const Bug& bug, const Picker& picker, const Vec2& pixel) {
  const Misfire wrong = misfire(bug, picker, pixel);
  BrokenAnswer answer{wrong.ray, std::nullopt, wrong.length, wrong.angle, wrong.offset};
  if (wrong.hit) answer.hit = CubeFound{wrong.hit->id, wrong.hit->distance};
  return answer;
}

std::optional<TriangleCrossing> cross_one_triangle(const Picker& picker, const Vec2& pixel,
                                                   const std::vector<Vec3>& corners) {
  return cross_triangle(RaySpace(picker.sightline(pixel).ray),
                        {corners[0], corners[1], corners[2]});
}

TwoPoints unproject_pixel(const Picker& picker, const Vec2& pixel, bool divide) {
  return unproject(picker.camera(), centre_pixel(pixel, picker.viewport()), divide);
}

Dragged drag_to_pixel(const Picker& picker, const Vec2& pixel, const Grip& grip, double reach) {
  return drag_along_plane(picker.sightline(pixel).ray, grip, reach);
}

}  // namespace

#include "boundary/lesson.h"

}  // namespace raypick::lesson
