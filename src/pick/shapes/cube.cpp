#include "pick/shapes/cube.h"

namespace raypick {

Vec3 face_normal(int face) {
  Vec3 normal(0);
  normal[face / 2] = face % 2 == 0 ? -1 : 1;
  return normal;
}

std::array<Vec3, 4> face_corners(int face) {
  const Vec3 normal = face_normal(face);
  const Vec3 u{normal.z, normal.x, normal.y};
  const Vec3 v = glm::cross(normal, u);
  return {normal - u - v, normal + u - v, normal + u + v, normal - u + v};
}

Triangle cube_triangle(int index) {
  const std::array<Vec3, 4> corners = face_corners(index / 2);
  return {corners[0], corners[1 + index % 2], corners[2 + index % 2]};
}

std::optional<TriangleHit> cross_cube_triangles(const Ray& local, const Range& range) {
  const RaySpace along(local);
  std::optional<TriangleHit> first;
  for (int index = 0; index < kCubeTriangles; ++index) {
    const std::optional<TriangleCrossing> crossing = cross_triangle(along, cube_triangle(index));
    if (!crossing || !range.contains(crossing->distance)) continue;
    // On an edge the earlier face stays, as in the exact test.
    const double margin = kRounding * std::abs(crossing->distance);
    if (!first || crossing->distance + margin < first->crossing.distance) {
      first = TriangleHit{static_cast<std::uint32_t>(index), *crossing};
    }
  }
  return first;
}

std::optional<Ray> local_ray(const Ray& ray, const Affine& cube) {
  const std::optional<Ray> plain = ray_in_cube_space(ray, cube);
  if (!plain || !may_glide(*plain)) return plain;
  Ray local = *plain;
  const double speed = glm::length(local.direction);
  const Vec3 closest = local.at(-glm::dot(local.origin, local.direction) / (speed * speed));
  // The local ray is off by a share of the numbers that it was made from.
  const Mat3 faces = cofactors(cube);
  const double volume = std::abs(determinant(cube));
  const Vec3 magnitude = absolute(ray.origin) + absolute(cube[3]) + half_extent(cube);
  for (int axis = 0; axis < 3; ++axis) {
    const double margin = kRounding * glm::dot(absolute(faces[axis]), magnitude) / volume;
    const bool stays = std::abs(local.direction[axis]) <= min(margin, 0x1p-30) * speed;
    if (!stays || std::abs(std::abs(closest[axis]) - 1) > margin) continue;
    local.origin[axis] = std::copysign(1.0, closest[axis]);
    local.direction[axis] = 0;
  }
  return local;
}

void cross_cube(const Ray& ray, const Range& range, const Affine& cube, Test test,
                OnCrossing report) {
  const std::optional<Ray> local = local_ray(ray, volume_space(cube, test));
  if (!local) return;
  if (test == Test::kExact || test == Test::kAabb) return cross_box(*local, range, report);

  for (const bool entering : {true, false}) {
    Crossing crossing{.is_front = entering};
    if (is_sphere(test)) {
      const Interval roots = cross_sphere(*local, radius_squared(test)).roots;
      if (roots.is_empty()) return;
      crossing.distance = entering ? roots.enter : roots.exit;
      // A sphere that is small enough for its distance is hit in its very centre.
      const Vec3 point = local->at(crossing.distance);
      crossing.normal = point == Vec3(0) ? -local->direction : point;
    } else {
      // The way out is the way in for the ray turned round.
      const double turn = entering ? 1 : -1;
      const auto hit = cross_cube_triangles({local->origin, local->direction * turn}, kWholeLine);
      if (!hit) return;
      crossing.distance = hit->crossing.distance * turn;
      crossing.normal = face_normal(static_cast<int>(hit->index / 2));
    }
    if (range.contains(crossing.distance)) report(crossing);
  }
}

std::optional<Crossing> cross_cube(const Ray& ray, const Range& range, const Affine& cube,
                                   Test test) {
  std::optional<Crossing> first;
  cross_cube(ray, range, cube, test, [&](const Crossing& crossing) {
    if (!first) first = crossing;
  });
  return first;
}

}  // namespace raypick
