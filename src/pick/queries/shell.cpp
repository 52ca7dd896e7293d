#include "pick/queries/shell.h"

#include <optional>

#include "pick/shapes/shapes.h"

namespace raypick {
namespace {

// The point of the polygon's plane that is nearest to `centre`, if it lies in the polygon.
std::optional<Vec3> foot_on(const Polygon& polygon, const Vec3& normal, const Vec3& centre) {
  if (polygon.size() < 3 || normal == Vec3(0)) return std::nullopt;
  const Vec3 up = unit(normal);
  const Vec3 foot = centre - up * glm::dot(centre - polygon[0], up);
  bool is_left = false;
  bool is_right = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const double turn = glm::dot(glm::cross(polygon[i + 1] - polygon[i], foot - polygon[i]), up);
    is_left = is_left || turn > 0;
    is_right = is_right || turn < 0;
  }
  return is_left != is_right ? std::optional(foot) : std::nullopt;
}

}  // namespace

Overlap Shell::overlap(const Affine& box) const {
  const double distance = glm::distance(box[3], centre);
  const double reach = glm::length(half_extent(box));
  if (distance + reach < radii.near || distance - reach > radii.far) return Overlap::kOutside;
  return distance - reach >= radii.near && distance + reach <= radii.far ? Overlap::kInside
                                                                         : Overlap::kPartial;
}

Overlaps Shell::overlaps(const FourBoxes& boxes) const {
  Overlaps result;
  for (unsigned lane = 0; lane < 4; ++lane) {
    const Overlap one = overlap(boxes.box(lane));
    result.outside |= (one == Overlap::kOutside ? 1U : 0U) << lane;
    result.inside |= (one == Overlap::kInside ? 1U : 0U) << lane;
  }
  return result;
}

bool Shell::covers(const Polygon& polygon, const Vec3& normal) const {
  const auto holds = [&](const Vec3& point) {
    return radii.contains(glm::distance(point, centre));
  };
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const double share = nearest_share(polygon[i] - centre, polygon[i + 1] - centre);
    if (!holds(polygon[i]) || !holds(between(polygon[i], polygon[i + 1], share))) return false;
  }
  const std::optional<Vec3> foot = foot_on(polygon, normal, centre);
  return !foot || holds(*foot);
}

bool Shell::any_piece(const Polygon& polygon, const Vec3& normal,
                      FunctionRef<bool(const Vec3&)> test) const {
  // Its start, and where it enters or leaves the shell.
  const auto any_on_segment = [&](const Vec3& from, const Vec3& to) {
    if (radii.contains(glm::distance(from, centre)) && test(from)) return true;
    for (const double radius : {radii.near, radii.far}) {
      if (from == to || !(radius > 0 && radius < kInfinity)) continue;
      const Interval roots = cross_sphere({from - centre, to - from}, radius * radius).roots;
      for (const double share : {roots.enter, roots.exit}) {
        if (share >= 0 && share <= 1 && test(between(from, to, share))) return true;
      }
    }
    return false;
  };
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (any_on_segment(polygon[i], polygon[i + 1])) return true;
  }
  // A piece that reaches no edge is a disc or a ring around the foot.
  const std::optional<Vec3> foot = foot_on(polygon, normal, centre);
  return foot && any_on_segment(*foot, polygon[0]);
}

}  // namespace raypick
