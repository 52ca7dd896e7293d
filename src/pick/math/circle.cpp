#include "pick/math/circle.h"

#include <array>
#include <utility>

namespace raypick {
namespace {

// A quarter of a circle that is halved this often is straight to 13 digits.
constexpr int kHalvings = 21;

// From one unit spoke to another.
struct Arc {
  Vec3 from;
  Vec3 to;
};

struct CircleSearch {
  const Affine& world_from_spoke;
  const Measure& measure;
  FunctionRef<void(const Vec3&, const Vec3&)> chord;

  // Of the rectangle between the arc's chord and its middle.
  [[nodiscard]] double bound(const Arc& arc) const {
    const Vec3 middle = (arc.from + arc.to) / 2.0;
    const Vec3 rise = (glm::normalize(middle) - middle) / 2.0;
    const Affine rectangle{(arc.to - arc.from) / 2.0, rise, Vec3(0), middle + rise};
    return measure.bound(compose(world_from_spoke, rectangle));
  }

  void visit(const Arc& arc, int halvings) const {
    if (halvings == 0) {
      return chord(transform_point(world_from_spoke, arc.from),
                   transform_point(world_from_spoke, arc.to));
    }
    const Vec3 middle = glm::normalize(arc.from + arc.to);
    const std::array<Arc, 2> halves{Arc{arc.from, middle}, Arc{middle, arc.to}};
    const std::array<double, 2> bounds{bound(halves[0]), bound(halves[1])};
    const unsigned first = bounds[1] < bounds[0] ? 1 : 0;
    for (const unsigned half : {first, 1 - first}) {
      if (measure.admits(bounds[half])) visit(halves[half], halvings - 1);
    }
  }
};

}  // namespace

void search_circle(const Plane& plane, double radius_squared, const Affine& space,
                   const Measure& measure, FunctionRef<void(const Vec3&, const Vec3&)> chord) {
  const double size_squared = radius_squared - plane.offset * plane.offset;
  if (!(size_squared >= 0) || plane.normal == Vec3(0)) return;
  const Affine world_from_spoke =
      compose(space, aligned_box(plane.normal * -plane.offset, Vec3(std::sqrt(size_squared))));
  const CircleSearch search{world_from_spoke, measure, chord};
  Vec3 spoke = perpendicular(plane.normal);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec3 next = glm::cross(plane.normal, spoke);
    search.visit({std::exchange(spoke, next), next}, kHalvings);
  }
}

}  // namespace raypick
