// What the tree and the queries ask of a geometry.
//
// A ray goes into the geometry's space to traverse the tree, but each triangle that it finds there
// is tested in the world. A vertex lands in one place whichever triangle it is read for, so the
// test stays watertight under any matrix, and needs no inverse where there is none.
#include "pick/objects/geometry.h"

#include "pick/shapes/gap.h"

namespace raypick {
namespace {

// The rounding error of a vertex's place, or of the ray near it.
double error_of(const Affine& matrix, const Ray& ray, double magnitude) {
  return 4 * kRounding *
         largest_magnitude(absolute(ray.origin) + absolute(matrix[3]) +
                           half_extent(matrix) * magnitude);
}

// Empty if the matrix is too flat for its inverse to be trusted.
std::optional<TreeRay> ray_before(const Affine& matrix, const Ray& ray, double error) {
  const Mat3 rows = cofactors(matrix);
  const double volume = glm::dot(matrix[0], rows[0]);
  const double lengths =
      largest_magnitude(matrix[0]) * largest_magnitude(matrix[1]) * largest_magnitude(matrix[2]);
  if (!(std::abs(volume) > 1e-6 * lengths + 1e-100)) return std::nullopt;
  const double inverse = 1 / volume;
  const Vec3 direction = ray.direction * rows * inverse;
  const double scale = glm::length(direction);
  const Vec3 gain{glm::dot(absolute(rows[0]), Vec3(1)), glm::dot(absolute(rows[1]), Vec3(1)),
                  glm::dot(absolute(rows[2]), Vec3(1))};
  const double doubt = error * std::abs(inverse) * max(1.0, lengths * std::abs(inverse));
  return TreeRay{
      {(ray.origin - matrix[3]) * rows * inverse, direction * (1 / scale)}, scale, gain * doubt};
}

// The test's distance is a mix of the corners', so it is off by a share of the triangle's size. The
// plane's is better for a large triangle, and worse for one that is seen edge on.
double best_distance(const Ray& ray, const Triangle& corners, const Vec3& normal, double mixed) {
  const double by_plane =
      glm::dot(normal, corners[0] - ray.origin) / glm::dot(normal, ray.direction);
  const double size =
      largest_magnitude(absolute(corners[1] - corners[0]) + absolute(corners[2] - corners[0]));
  return std::abs(by_plane - mixed) <= kTie * (size + std::abs(mixed)) ? by_plane : mixed;
}

}  // namespace

void Geometry::bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const {
  const Vectors& positions = triangles_.positions;
  const auto fill = [&](auto from_origin) {
    for (const std::uint32_t item : ids) {
      Box box;
      for (std::uint32_t index = first_of(item); index < first_of(item + 1); ++index) {
        const Float4 a = from_origin(vertex(index, 0));
        const Float4 b = from_origin(vertex(index, 1));
        const Float4 c = from_origin(vertex(index, 2));
        box = merge(box, {min(min(a, b), c), max(max(a, b), c)});
      }
      *boxes++ = Box::padded(box.low, box.high);
    }
  };
  if (positions.is_wide())
    return fill([&](std::uint32_t i) { return to_lanes(positions[i] - origin); });
  // A tree's origin is always exact in single precision.
  const Float4 shift = to_lanes(origin);
  fill([&](std::uint32_t i) {
    return Float4::load(positions.singles() + std::size_t{3} * i) - shift;
  });
}

[[gnu::noinline]] void Geometry::intersect(const Affine& matrix, const Ray& ray, const Range& range,
                                           OnCrossing report) const {
  // Most rays that reach a geometry's box meet none of its triangles' boxes, and never need this.
  std::optional<RaySpace> along;
  const auto test = [&](std::uint32_t index) __attribute__((flatten)) {
    if (!along) along.emplace(ray);
    const Triangle corners = placed(matrix, triangle(index));
    const std::optional<TriangleCrossing> crossing = cross_triangle(*along, corners);
    if (!crossing) return;
    const Vec3 normal = area_normal(corners) * (determinant(matrix) < 0 ? -1.0 : 1.0);
    const double distance = best_distance(ray, corners, normal, crossing->distance);
    if (normal == Vec3(0) || !range.contains(distance)) return;
    report({distance, normal, glm::dot(normal, ray.direction) < 0, index, crossing->weights});
  };
  const std::optional<TreeRay> local = ray_before(matrix, ray, error_of(matrix, ray, magnitude_));
  const auto test_item = [&](std::uint32_t item) {
    for (std::uint32_t index = first_of(item); index < first_of(item + 1); ++index) test(index);
  };
  if (local && oriented_.empty()) return tree_.traverse(*local, range, test_item, records());
  search_along(matrix, ray, range, test_item);
}

// The slower way, which takes each box into the world.
void Geometry::search_along(const Affine& matrix, const Ray& ray, const Range& range,
                            Tree::Leaf leaf) const {
  const LineSpace along(ray);
  const double error = error_of(matrix, ray, magnitude_);
  const auto entry = [&](const Affine& box) {
    const Affine seen = along(box);
    const double depth = half_extent(seen).z + error;
    const bool is_missed = seen[3].z + depth < range.near || distance_to_flat_box(seen) > error;
    return is_missed ? Measure::kOutside : seen[3].z - depth;
  };
  search_items(matrix, {entry, range.far}, leaf);
}

void Geometry::search_items(const Affine& matrix, const Measure& measure, Tree::Leaf leaf) const {
  tree_.search(measure, {.matrix = &matrix, .oriented = oriented_},
               [&](std::uint32_t item, bool /*is_inside*/) { leaf(item); });
}

void Geometry::search(const Affine& matrix, const Measure& measure,
                      FunctionRef<void(std::uint32_t)> offer) const {
  search_items(matrix, measure, [&](std::uint32_t item) {
    for (std::uint32_t index = first_of(item); index < first_of(item + 1); ++index) offer(index);
  });
}

}  // namespace raypick
