// src/lesson for the figures. Each function takes a Picker's address and returns the address of
// its answer: a count, then that many doubles, good until the next call.
// web/figures/parts/lesson.ts reads them.
#include <emscripten/bind.h>

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "lesson/coverage.h"
#include "lesson/footprint.h"
#include "lesson/mistakes.h"
#include "lesson/window.h"

namespace raypick::lesson {
namespace {

using Address = std::uintptr_t;

const Picker& picker_at(Address address) {
  return *reinterpret_cast<const Picker*>(address);  // NOLINT(performance-no-int-to-ptr)
}

class Answer {
 public:
  Answer() { numbers().assign(1, 0); }

  Answer& add(std::initializer_list<double> values) {
    for (const double value : values) numbers().push_back(value);
    return *this;
  }
  Answer& add(const Vec3& v) { return add({v.x, v.y, v.z}); }

  // As 16 numbers, the way WebGL lays them out.
  Answer& add_matrix(const Affine& m) {
    for (int column = 0; column < 4; ++column) add(m[column]).add({column == 3 ? 1.0 : 0.0});
    return *this;
  }

  [[nodiscard]] Address address() {
    numbers()[0] = static_cast<double>(numbers().size() - 1);
    return reinterpret_cast<Address>(numbers().data());
  }

 private:
  static std::vector<double>& numbers() {
    static std::vector<double> kept;
    return kept;
  }
};

Address world_from_view(Address picker) {
  return Answer().add_matrix(picker_at(picker).camera().world_from_view()).address();
}

Address cube_matrices(Address picker) {
  const Cubes& cubes = picker_at(picker).cubes();
  Answer answer;
  for (std::uint32_t id = 0; id < cubes.size(); ++id) answer.add_matrix(cubes.at(id));
  return answer.address();
}

Address at_depth(Address picker, double x, double y, double depth) {
  return Answer().add(point_at_depth(picker_at(picker), {x, y}, depth)).address();
}

Address on_window(Address picker, Address onlooker, double x, double y) {
  const auto pixel = pixel_on_window(picker_at(picker), picker_at(onlooker).sightline({x, y}).ray);
  Answer answer;
  if (pixel) answer.add({pixel->x, pixel->y});
  return answer.address();
}

Bug bug_of(int mistake, double pixel_ratio, int test) {
  return {static_cast<Mistake>(mistake), pixel_ratio, static_cast<Test>(test)};
}

Address misfired(Address picker, int mistake, double pixel_ratio, int test, double x, double y) {
  const Misfire wrong = misfire(bug_of(mistake, pixel_ratio, test), picker_at(picker), {x, y});
  Answer answer;
  answer.add(wrong.ray.origin).add(wrong.ray.direction);
  answer.add({wrong.length, wrong.angle, wrong.offset});
  if (wrong.hit) answer.add({static_cast<double>(wrong.hit->id), wrong.hit->distance});
  return answer.address();
}

Address outlined(Address picker, int mistake, double pixel_ratio, int test, std::uint32_t id) {
  Answer answer;
  for (const Vec2& pixel : footprint(bug_of(mistake, pixel_ratio, test), picker_at(picker), id)) {
    answer.add({pixel.x, pixel.y});
  }
  return answer.address();
}

Address covered(Address picker, int test, int side) {
  const Coverage coverage = measure_coverage(picker_at(picker), static_cast<Test>(test), side);
  Answer answer;
  answer.add({coverage.missed, coverage.false_hits});
  for (const Verdict verdict : coverage.pixels) answer.add({static_cast<double>(verdict)});
  return answer.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(lesson) {
  emscripten::function("lessonWorldFromView", &world_from_view);
  emscripten::function("lessonCubeMatrices", &cube_matrices);
  emscripten::function("lessonAtDepth", &at_depth);
  emscripten::function("lessonOnWindow", &on_window);
  emscripten::function("lessonMisfire", &misfired);
  emscripten::function("lessonFootprint", &outlined);
  emscripten::function("lessonCoverage", &covered);
}

}  // namespace raypick::lesson
