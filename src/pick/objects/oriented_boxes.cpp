#include "pick/objects/oriented_boxes.h"

#include <array>

namespace raypick {
namespace {

// The box around some points that has one axis along `along`, and one toward the farthest point.
Affine box_around(std::span<const Vec3> points, const Vec3& along) {
  const Vec3 x = along == Vec3(0) ? Vec3(1, 0, 0) : unit(along);
  Vec3 widest(0);
  for (const Vec3& point : points) {
    const Vec3 across = glm::cross(x, point - points[0]);
    if (glm::dot(across, across) > glm::dot(widest, widest)) widest = across;
  }
  // Crossing again keeps the axes square when `widest` is mostly rounding.
  const Vec3 square = glm::cross(widest, x);
  const Vec3 y = square == Vec3(0) ? perpendicular(x) : unit(square);
  const Mat3 axes{x, y, glm::cross(x, y)};

  Vec3 low(0);
  Vec3 high(0);
  for (const Vec3& point : points) {
    low = glm::min(low, (point - points[0]) * axes);
    high = glm::max(high, (point - points[0]) * axes);
  }
  const double padding = kTie * (largest_magnitude(points[0]) + largest_magnitude(high - low));
  const Vec3 half = (high - low) / 2.0 + padding;
  return {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z,
          points[0] + axes * ((low + high) / 2.0)};
}

// Around its triangles and its children's boxes, along the longest edge of any.
void fit(const Geometry& geometry, std::uint32_t index, Buffer<Affine>& boxes) {
  std::array<Vec3, 32> points;
  std::size_t count = 0;
  Vec3 longest(0);
  const auto consider = [&](const Vec3& edge) {
    if (glm::dot(edge, edge) > glm::dot(longest, longest)) longest = edge;
  };
  for (const Child child : geometry.tree().node(index).children) {
    if (child.is_item()) {
      const std::uint32_t end = geometry.first_of(child.index() + 1);
      for (std::uint32_t triangle = geometry.first_of(child.index()); triangle < end; ++triangle) {
        const Triangle corners = geometry.triangle(triangle);
        for (unsigned i = 0; i < 3; ++i) {
          points[count++] = corners[i];
          consider(corners[(i + 1) % 3] - corners[i]);
        }
      }
    } else if (child.is_node()) {
      fit(geometry, child.index(), boxes);
      const Affine& box = boxes[child.index()];
      for (int i = 0; i < 8; ++i) {
        points[count++] = transform_point(box, Vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0);
      }
      for (int axis = 0; axis < 3; ++axis) consider(box[axis] * 2.0);
    }
  }
  boxes[index] = box_around({points.data(), count}, longest);
}

}  // namespace

bool has_slivers(const Geometry& geometry) {
  // A node of these takes about ten times as long to test.
  constexpr double kManyNodes = 100;
  const Tree& tree = geometry.tree();
  if (!(tree.fitted_area() > kManyNodes * tree.bounds().area())) return false;
  double area = 0;
  for (std::uint32_t index = 0; index < geometry.size(); ++index) {
    area += glm::length(area_normal(geometry.triangle(index))) / 2;
  }
  return tree.fitted_area() > kManyNodes * area;
}

Buffer<Affine> oriented_boxes(const Geometry& geometry) {
  Buffer<Affine> boxes;
  if (boxes.grow(geometry.tree().node_count())) fit(geometry, Tree::kRoot, boxes);
  return boxes;
}

}  // namespace raypick
