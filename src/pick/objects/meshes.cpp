// What the tree and the queries ask of the meshes' instances, and the edit of every frame.
#include "pick/objects/meshes.h"

namespace raypick {

[[gnu::flatten]] void Meshes::bounds(std::span<const std::uint32_t> items, const Vec3& origin,
                                     Box* boxes) const {
  for (const std::uint32_t item : items) {
    Box& box = *boxes++ = {};
    const auto [mesh, index] = instances_[item];
    if (mesh == nullptr || mesh->geometry->size() == 0) continue;
    const Affine matrix = mesh->placement(index);
    const bool is_solid = !mesh->matrices && mesh->transform.has_inverse();
    if (!is_solid && cofactors(matrix) == Mat3(0)) continue;  // It leaves no triangle any area.
    const Affine& own = mesh->geometry->bounds();
    const Vec3 centre = transform_point(matrix, own[3]) - origin;
    const double magnitude = largest_magnitude(half_extent(matrix)) * largest_magnitude(own[3]);
    const Vec3 half = absolute(matrix[0]) * own[0].x + absolute(matrix[1]) * own[1].y +
                      absolute(matrix[2]) * own[2].z +
                      kRounding * (magnitude + absolute(matrix[3]));
    box = Box::padded(to_lanes(centre - half), to_lanes(centre + half));
  }
}

[[gnu::noinline]] Status Meshes::move(std::uint32_t id, const Affine& matrix) {
  Mesh* const mesh = meshes_.find(id);
  if (mesh == nullptr) return Status::kUnknownId;
  if (moved_.size() > tree_.size()) settle();
  const bool is_single = !mesh->matrices && mesh->instance_count() == 1;
  if (!is_single || !moved_.push(mesh->items[0])) return update(id, {.matrix = matrix}).status;
  if (!mesh->geometry->fits_under(matrix)) return Status::kTooFar;
  mesh->transform.assign(matrix);
  return Status::kOk;
}

void Meshes::intersect(std::uint32_t item, const Ray& ray, const Range& range, Test /*test*/,
                       OnCrossing report) const {
  const auto [mesh, index] = instances_[item];
  if (!mesh->matrices) return mesh->geometry->intersect(mesh->transform, ray, range, report);
  mesh->geometry->intersect(Transform(mesh->placement(index)), ray, range, report);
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
