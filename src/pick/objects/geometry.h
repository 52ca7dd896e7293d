// Triangles in their own space, and the tree over them. Any number of instances can place them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/bvh/tree.h"
#include "pick/hit.h"
#include "pick/math/vectors.h"
#include "pick/objects/status.h"
#include "pick/shapes/shapes.h"

namespace raypick {

inline constexpr std::uint32_t kMaxTriangles = 4'000'000;

// Vertices, and three indices for each triangle. Without indices, each three vertices make one.
struct Triangles {
  Vectors positions;
  std::optional<Buffer<std::uint32_t>> indices;

  // A copy, with indices unless that span is empty. Empty when memory runs out.
  static std::optional<Triangles> from(std::span<const Vec3> positions,
                                       std::span<const std::uint32_t> indices = {});
};

inline Triangle placed(const Affine& matrix, const Triangle& t) {
  return {transform_point(matrix, t[0]), transform_point(matrix, t[1]),
          transform_point(matrix, t[2])};
}

class Geometry final : private Tree::Items {
 public:
  // Checks the indices and the vertices that they use, and builds the tree.
  Result assign(Triangles triangles);

  // Checks other positions for the same vertices, and exchanges them with its own. refit() must
  // follow, unless they are exchanged back.
  Result swap_positions(Vectors& positions);
  void refit();

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::size_t vertex_count() const { return triangles_.positions.size(); }
  [[nodiscard]] const Tree& tree() const { return tree_; }

  // Counts its refits, for whoever keeps a copy to draw.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }

  // A box around it, as a cube's matrix.
  [[nodiscard]] const Affine& bounds() const { return bounds_; }

  [[nodiscard]] Triangle triangle(std::uint32_t index) const {
    const Vectors& positions = triangles_.positions;
    return {positions[vertex(index, 0)], positions[vertex(index, 1)], positions[vertex(index, 2)]};
  }

  // The tree's item i is the triangles from `first_of(i)` up to `first_of(i + 1)`.
  [[nodiscard]] std::uint32_t first_of(std::uint32_t item) const {
    return std::min(item * triangles_an_item_, size_);
  }

  // Whether every triangle stays within kMaxCoordinate under `matrix`.
  [[nodiscard]] bool fits_under(const Affine& matrix) const;

  // These take it as `matrix` places it in the world, and anything affine will do, flat or not.
  void intersect(const Affine& matrix, const Ray& ray, const Range& range, OnCrossing report) const;
  void search(const Affine& matrix, const Measure& measure,
              FunctionRef<void(std::uint32_t triangle)> offer) const;

 private:
  void bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const override;
  Result check_positions(const Vectors& positions, std::uint32_t triangle_count);
  [[nodiscard]] bool comes_in_pairs() const;
  void note_new_tree();
  void search_items(const Affine& matrix, const Measure& measure, Tree::Leaf leaf) const;
  void search_along(const Affine& matrix, const Ray& ray, const Range& range,
                    Tree::Leaf leaf) const;

  // A last item with one triangle has no whole record.
  [[nodiscard]] Records records() const {
    if (size_ % triangles_an_item_ != 0) return {};
    if (!triangles_.indices) return triangles_.positions.records(3 * triangles_an_item_);
    return {triangles_.indices->data(), 3 * sizeof(std::uint32_t) * triangles_an_item_};
  }

  [[nodiscard]] std::uint32_t vertex(std::uint32_t triangle, unsigned corner) const {
    const std::uint32_t place = 3 * triangle + corner;
    return triangles_.indices ? (*triangles_.indices)[place] : place;
  }

  Triangles triangles_;
  std::uint32_t size_ = 0;
  std::uint32_t triangles_an_item_ = 1;
  Tree tree_;
  Affine bounds_{0};
  double magnitude_ = 0;     // No coordinate that a triangle uses is larger.
  Buffer<Affine> oriented_;  // A box for each node, if the triangles are long and thin.
  std::uint32_t revision_ = 0;
};

}  // namespace raypick
