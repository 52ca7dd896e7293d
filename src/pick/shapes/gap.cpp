#include "pick/shapes/gap.h"

#include <algorithm>

#include "pick/math/circle.h"
#include "pick/math/polygon.h"

namespace raypick {
namespace {

// From the line to a point, at a right angle.
Vec3 aside(const Ray& ray, const Vec3& point) {
  const Vec3 reach = point - ray.origin;
  return reach - ray.direction * glm::dot(reach, ray.direction);
}

// Seen along the line, the nearest point of a flat face that it misses is on an edge.
void narrow_by_face(const Ray& ray, std::span<const Vec3> corners, Gap& gap) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& a = corners[i];
    const Vec3& b = corners[(i + 1) % corners.size()];
    const Gap edge = gap_to_point(ray, between(a, b, nearest_share(aside(ray, a), aside(ray, b))));
    if (edge.size < gap.size) gap = edge;
  }
}

std::array<Plane, 4> tube(const Ray& ray, double half_width) {
  const Vec3 u = perpendicular(ray.direction);
  const Vec3 v = glm::cross(ray.direction, u);
  const auto side = [&](const Vec3& inward) {
    return Plane{inward, half_width - glm::dot(inward, ray.origin)};
  };
  return {side(u), side(-u), side(v), side(-v)};
}

}  // namespace

Gap gap_to_point(const Ray& ray, const Vec3& point) {
  const Vec3 across = aside(ray, point);
  return {glm::length(across), point, point - across};
}

Gap gap_to_cube(const Ray& ray, const Affine& cube, Test test) {
  const Affine space = volume_space(cube, test);
  const std::optional<Ray> local = ray_in_cube_space(ray, space);
  if (!local) return gap_to_point(ray, cube[3]);
  if (is_sphere(test)) {
    const auto gap_at = [&](const Vec3& p) { return gap_to_point(ray, transform_point(space, p)); };
    const auto size_at = [&](const Vec3& p) { return gap_at(p).size; };
    const Plane rim{unit(local->direction), 0};
    return gap_at(cheapest_on_circle(rim, radius_squared(test), size_at).value_or(Vec3(0)));
  }
  Gap gap;
  for (int face = 0; face < kCubeFaces; ++face) {
    std::array<Vec3, 4> corners = face_corners(face);
    for (Vec3& corner : corners) corner = transform_point(space, corner);
    narrow_by_face(ray, corners, gap);
  }
  return gap;
}

Gap gap_to_mesh(const Ray& ray, const Mesh& mesh) {
  Gap gap;
  const auto narrow = [&](std::uint32_t index) { narrow_by_face(ray, mesh.triangle(index), gap); };
  // Any triangle bounds the gap, and a tube that wide holds the nearest.
  near_line(mesh.tree(), ray, 0, 1, narrow);
  mesh.tree().within(tube(ray, gap.size), 0,
                     [&](std::uint32_t index, bool /*whole*/) { narrow(index); });
  return gap;
}

void near_line(const Tree& tree, const Ray& ray, float overhang, std::uint32_t wanted,
               FunctionRef<void(std::uint32_t)> offer) {
  const Box all = tree.bounds();
  if (all.is_empty()) return;
  const double reach = glm::length(from_lanes(all.high - all.low));
  const double widest = glm::length(aside(ray, tree.origin() + from_lanes(all.centre()))) + reach;
  double half_width = tree.size() <= wanted ? widest : widest * 0x1p-24;
  while (half_width < widest) {
    std::uint32_t count = 0;
    tree.within(tube(ray, half_width), overhang, [&](std::uint32_t, bool) { ++count; });
    if (count >= wanted) break;
    half_width *= 2;
  }
  tree.within(tube(ray, half_width), overhang, [&](std::uint32_t id, bool) { offer(id); });
}

}  // namespace raypick
