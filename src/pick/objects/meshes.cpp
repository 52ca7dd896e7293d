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
    const bool has_area =
        glm::cross(matrix[0], matrix[1]) != Vec3(0) || cofactors(matrix) != Mat3(0);
    if (!has_area) continue;
    const Affine& own = mesh->geometry->bounds();
    const Vec3 centre = transform_point(matrix, own[3]) - origin;
    const Vec3 reach = Vec3(own[0].x, own[1].y, own[2].z) + kRounding * absolute(own[3]);
    const Vec3 half = absolute(matrix[0]) * reach.x + absolute(matrix[1]) * reach.y +
                      absolute(matrix[2]) * reach.z + kRounding * absolute(matrix[3]);
    box = Box::padded(to_lanes(centre - half), to_lanes(centre + half));
  }
}

[[gnu::noinline]] bool Meshes::move(std::uint32_t id, const Mat4& given) {
  Mesh* const mesh = meshes_.find(id);
  const Affine matrix{Vec3(given[0]), Vec3(given[1]), Vec3(given[2]), Vec3(given[3])};
  const bool is_affine = given[0].w == 0 && given[1].w == 0 && given[2].w == 0 && given[3].w == 1;
  if (mesh == nullptr || !is_affine || !mesh->geometry->fits_easily_under(matrix)) return false;
  if (mesh->matrices || mesh->instance_count() != 1 || moved_.size() == moved_.capacity())
    return move_at_once(*mesh, Affine(given));
  moved_.resize(moved_.size() + 1);
  moved_[moved_.size() - 1] = mesh->items[0];
  mesh->transform.assign_matrix(matrix);
  return true;
}

void Meshes::intersect(std::uint32_t item, const Ray& ray, const Range& range, Test /*test*/,
                       OnCrossing report) const {
  const auto [mesh, index] = instances_[item];
  if (mesh->matrices)
    return mesh->geometry->intersect(Transform(mesh->placement(index)), ray, range, report);
  if (!mesh->transform.is_inverted()) mesh->transform.invert();
  mesh->geometry->intersect(mesh->transform, ray, range, report);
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
