// What the tree asks of a mesh's triangles: their boxes, and whether a ray hits one.
#include "pick/objects/mesh.h"

namespace raypick {

void Mesh::bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const {
  for (const std::uint32_t index : ids) {
    Box box;
    for (unsigned i = 0; i < 3; ++i) {
      const Float4 point = to_lanes(positions_[vertex(index, i)] - origin);
      box = merge(box, {point, point});
    }
    *boxes++ = Box::padded(box.low, box.high);
  }
}

Triangle Mesh::triangle(std::uint32_t index) const {
  return {positions_[vertex(index, 0)], positions_[vertex(index, 1)], positions_[vertex(index, 2)]};
}

std::optional<TriangleHit> Mesh::nearest(const Ray& ray, const Range& range) const {
  const RaySpace along(ray);
  std::optional<TriangleHit> best;
  tree_.along_quickly(ray, range, [&](std::uint32_t index, double& far) {
    const Triangle corners = triangle(index);
    const std::optional<TriangleCrossing> crossing = cross_triangle(along, corners);
    if (!crossing || !Range{range.near, far}.contains(crossing->distance)) return false;
    if (best && crossing->distance == far && index > best->index) return false;
    if (area_normal(corners) == Vec3(0)) return false;
    best = TriangleHit{index, *crossing};
    far = crossing->distance;
    return true;
  });
  return best;
}

}  // namespace raypick
