// A geometry's vertices and indices, as they were given.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pick/math/vectors.h"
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

  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>((indices ? indices->size() : positions.size()) / 3);
  }

  [[nodiscard]] std::uint32_t vertex(std::uint32_t triangle, unsigned corner) const {
    const std::uint32_t place = 3 * triangle + corner;
    return indices ? (*indices)[place] : place;
  }

  [[nodiscard]] Triangle operator[](std::uint32_t index) const {
    return {positions[vertex(index, 0)], positions[vertex(index, 1)], positions[vertex(index, 2)]};
  }
};

inline Triangle placed(const Affine& matrix, const Triangle& t) {
  return {transform_point(matrix, t[0]), transform_point(matrix, t[1]),
          transform_point(matrix, t[2])};
}

}  // namespace raypick
