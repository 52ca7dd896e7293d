// What the tree and the queries ask of the meshes' instances, and the edit of every frame.
#include "pick/objects/meshes.h"

namespace raypick {

namespace {

[[gnu::cold, gnu::noinline]] bool has_area(const Affine& matrix) {
  return cofactors(matrix) != Mat3(0);
}

[[gnu::always_inline, gnu::flatten]] inline Box box_of(const Geometry& geometry,
                                                       const Affine& matrix, const Vec3& origin) {
  if (lane<0>(geometry.reach()) == 0) return {};
  if (matrix[0].x * matrix[1].y == matrix[0].y * matrix[1].x && !has_area(matrix)) return {};
  // The centre may be the difference of large numbers, but the size is a sum, and rounds little.
  const Float4 centre = to_lanes(transform_point(matrix, geometry.centre()) - origin);
  const Float4 reach = geometry.reach();
  const auto size = [&](int column) { return abs(to_lanes(matrix[column])); };
  const Float4 half = size(0) * spread<0>(reach) + size(1) * spread<1>(reach) +
                      size(2) * spread<2>(reach) + size(3) * splat(kRounding);
  return Box::padded(centre - half, centre + half);
}

}  // namespace

void Meshes::bounds(std::span<const std::uint32_t> items, const Vec3& origin, Box* boxes) const {
  for (const std::uint32_t item : items) {
    const auto [mesh, index] = instances_[item];
    *boxes++ = mesh == nullptr  ? Box{}
               : mesh->matrices ? box_of(*mesh->geometry, mesh->placement(index), origin)
                                : box_of(*mesh->geometry, mesh->matrix(), origin);
  }
}

[[gnu::noinline, gnu::flatten]] bool Meshes::move(std::uint32_t id, const Mat4& given) {
  Mesh* const mesh = meshes_.find(id);
  const Affine matrix{Vec3(given[0]), Vec3(given[1]), Vec3(given[2]), Vec3(given[3])};
  const bool is_affine = given[0].w == 0 && given[1].w == 0 && given[2].w == 0 && given[3].w == 1;
  if (mesh == nullptr || !is_affine || !mesh->geometry->fits_easily_under(matrix)) return false;
  if (mesh->matrices || moved_.size() == moved_.capacity()) return move_at_once(*mesh, given);
  moved_.resize(moved_.size() + 1);
  moved_[moved_.size() - 1] = id;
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
