#include "pick/objects/mesh.h"

#include <algorithm>

namespace raypick {

std::optional<Mesh> Mesh::from(std::span<const Vec3> positions,
                               std::span<const std::uint32_t> indices,
                               const Affine& world_from_mesh) {
  Mesh mesh;
  if (!mesh.allocate(static_cast<std::uint32_t>(positions.size()),
                     static_cast<std::uint32_t>(indices.size()), Vectors::Precision::kDouble)) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < positions.size(); ++i) {
    mesh.positions_.set(i, transform_point(world_from_mesh, positions[i]));
  }
  std::copy(indices.begin(), indices.end(), mesh.indices_.begin());
  mesh.build(determinant(world_from_mesh) < 0);
  return mesh;
}

bool Mesh::allocate(std::uint32_t position_count, std::uint32_t index_count,
                    Vectors::Precision precision) {
  return positions_.allocate(position_count, precision) && indices_.grow(index_count) &&
         tree_.allocate((index_count > 0 ? index_count : position_count) / 3);
}

bool Mesh::set_position(std::uint32_t index, const Vec3& in_world) {
  if (!Vectors::fits_single(in_world) && !positions_.widen()) return false;
  positions_.set(index, in_world);
  return true;
}

void Mesh::build(bool mirrored) {
  mirrored_ = mirrored;
  tree_.build(*this);
}

Vec3 Mesh::normal(std::uint32_t index) const {
  const Vec3 normal = area_normal(triangle(index));
  return normal == Vec3(0) ? normal : unit(mirrored_ ? -normal : normal);
}

std::optional<Hit> Mesh::hit(std::uint32_t id, const Ray& ray, const Range& range) const {
  const std::optional<TriangleHit> first = nearest(ray, range);
  if (!first) return std::nullopt;
  return Hit{.kind = Kind::kMesh,
             .id = id,
             .triangle = first->index,
             .distance = first->crossing.distance,
             .point = ray.at(first->crossing.distance),
             .normal = normal(first->index)};
}

}  // namespace raypick
