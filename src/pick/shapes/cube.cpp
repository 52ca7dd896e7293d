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

std::optional<Crossing> cross_cube(const Ray& ray, const Range& range, const Affine& cube,
                                   Test test) {
  const std::optional<Ray> local = ray_in_cube_space(ray, volume_space(cube, test));
  if (!local) return std::nullopt;
  if (is_sphere(test)) {
    const auto distance = cross_sphere(*local, radius_squared(test)).roots.first_in(range);
    if (!distance) return std::nullopt;
    // A sphere that is small enough for its distance is hit in its very centre.
    const Vec3 point = local->at(*distance);
    return Crossing{*distance, point == Vec3(0) ? -local->direction : point};
  }
  if (test == Test::kTriangles) {
    const std::optional<TriangleHit> hit = cross_cube_triangles(*local, range);
    if (!hit) return std::nullopt;
    return Crossing{hit->crossing.distance, face_normal(static_cast<int>(hit->index / 2))};
  }
  return cross_box(*local, range);
}

}  // namespace raypick
