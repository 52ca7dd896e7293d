// What the tree and the queries ask of the meshes' instances.
#include "pick/objects/meshes.h"

namespace raypick {

void Meshes::bounds(std::span<const std::uint32_t> items, const Vec3& origin, Box* boxes) const {
  for (const std::uint32_t item : items) {
    Box& box = *boxes++ = {};
    const auto [mesh, index] = instances_[item];
    if (mesh == nullptr || mesh->geometry->size() == 0) continue;
    const Affine matrix = mesh->placement(index);
    if (cofactors(matrix) == Mat3(0)) continue;  // It leaves no triangle any area.
    const Affine& own = mesh->geometry->bounds();
    const Affine world = compose(matrix, own);
    const double magnitude = largest_magnitude(half_extent(matrix)) * largest_magnitude(own[3]);
    const Vec3 half = half_extent(world) + kRounding * (magnitude + absolute(matrix[3]));
    box = Box::padded(to_lanes(world[3] - origin - half), to_lanes(world[3] - origin + half));
  }
}

void Meshes::intersect(std::uint32_t item, const Ray& ray, const Range& range, Test /*test*/,
                       OnCrossing report) const {
  const auto [mesh, index] = instances_[item];
  if (!mesh->matrices) return mesh->geometry->intersect(mesh->matrix, ray, range, report);
  mesh->geometry->intersect(mesh->placement(index), ray, range, report);
}

Hit Meshes::hit(std::uint32_t item, const Ray& ray, Test /*test*/, const Crossing& crossing) const {
  return {.kind = Kind::kMesh,
          .id = instances_[item].mesh->id,
          .instance = instances_[item].index,
          .triangle = crossing.triangle,
          .distance = crossing.distance,
          .point = ray.at(crossing.distance),
          .normal = unit(crossing.normal),
          .weights = crossing.weights};
}

Shape Meshes::shape(std::uint32_t item, Test /*test*/) const {
  const auto [mesh, index] = instances_[item];
  return {mesh->placement(index), mesh->geometry};
}

}  // namespace raypick
