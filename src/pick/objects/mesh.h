// A triangle mesh in world space, and the tree over its triangles.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/bvh/tree.h"
#include "pick/math/buffer.h"
#include "pick/math/vectors.h"
#include "pick/shapes/cube.h"

namespace raypick {

inline constexpr std::uint32_t kMaxTriangles = 4'000'000;

class Mesh final : private Tree::Items {
 public:
  // `indices` has three for each triangle; without any, each three positions make one. Empty when
  // memory runs out.
  static std::optional<Mesh> from(std::span<const Vec3> positions,
                                  std::span<const std::uint32_t> indices,
                                  const Affine& world_from_mesh = Affine(1));

  // The same in pieces: allocate(), set every position and index, then build(). Whatever returns
  // false has run out of memory.
  [[nodiscard]] bool allocate(std::uint32_t position_count, std::uint32_t index_count,
                              Vectors::Precision precision);
  [[nodiscard]] bool set_position(std::uint32_t index, const Vec3& in_world);
  [[nodiscard]] std::span<std::uint32_t> indices() { return {indices_.data(), indices_.size()}; }

  // A mirroring matrix turns the triangles inside out, and `mirrored` turns their normals back.
  void build(bool mirrored);

  [[nodiscard]] std::uint32_t size() const { return tree_.size(); }
  [[nodiscard]] const Tree& tree() const { return tree_; }

  [[nodiscard]] Triangle triangle(std::uint32_t index) const;

  // Unit, or zero for a triangle with no area, which is never hit.
  [[nodiscard]] Vec3 normal(std::uint32_t index) const;

  // The first triangle that the ray crosses within `range`.
  [[nodiscard]] std::optional<TriangleHit> nearest(const Ray& ray, const Range& range) const;

  // The same as a Hit on the mesh called `id`.
  [[nodiscard]] std::optional<Hit> hit(std::uint32_t id, const Ray& ray, const Range& range) const;

 private:
  void bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const override;

  [[nodiscard]] std::uint32_t vertex(std::uint32_t triangle, unsigned corner) const {
    return indices_.empty() ? 3 * triangle + corner : indices_[3 * triangle + corner];
  }

  Vectors positions_;
  Buffer<std::uint32_t> indices_;
  Tree tree_;
  bool mirrored_ = false;
};

}  // namespace raypick
