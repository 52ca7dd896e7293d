// Taking in triangles, and new places for their vertices.
#include <algorithm>

#include "pick/objects/geometry.h"
#include "pick/objects/oriented_boxes.h"

namespace raypick {
namespace {

// The largest coordinate of all, or infinity if one is NaN.
double magnitude_of(const Vectors& positions) {
  double most = 0;
  std::size_t index = 0;
  if (!positions.is_wide()) {
    Float4 highest = Float4::all(0);
    Float4 poison = Float4::all(0);
    for (; index + 4 <= positions.size(); index += 4) {
      for (unsigned part = 0; part < 3; ++part) {
        const Float4 numbers = Float4::load(positions.singles() + 3 * index + 4 * part);
        highest = max(highest, abs(numbers));
        poison = poison + (numbers - numbers);  // NOLINT(misc-redundant-expression): 0 or NaN.
      }
    }
    if (at_most(poison, Float4::all(0)) != 15) return kInfinity;
    most = lane<0>(max(largest(highest), spread<3>(highest)));
  }
  for (; index < positions.size(); ++index) {
    if (!is_within_limit(positions[index])) return kInfinity;
    most = max(most, largest_magnitude(positions[index]));
  }
  return most;
}

}  // namespace

std::optional<Triangles> Triangles::from(std::span<const Vec3> positions,
                                         std::span<const std::uint32_t> indices) {
  Triangles copy;
  if (!copy.positions.allocate(positions.size(), Vectors::Precision::kDouble)) return std::nullopt;
  for (std::size_t i = 0; i < positions.size(); ++i) copy.positions.set(i, positions[i]);
  if (indices.empty()) return copy;
  if (!copy.indices.emplace().grow(indices.size())) return std::nullopt;
  std::copy(indices.begin(), indices.end(), copy.indices->begin());
  return copy;
}

Result Geometry::assign(Triangles triangles) {
  triangles_ = std::move(triangles);
  const auto& indices = triangles_.indices;
  const auto count = static_cast<std::uint32_t>((indices ? indices->size() : vertex_count()) / 3);
  for (std::uint32_t place = 0; indices && place < 3 * count; ++place) {
    if ((*indices)[place] >= vertex_count()) return {Status::kBadIndex, place};
  }
  if (const Result result = check_positions(triangles_.positions, count); !result) return result;
  size_ = count;
  triangles_an_item_ = comes_in_pairs() ? 2 : 1;
  if (!tree_.resize((count + triangles_an_item_ - 1) / triangles_an_item_))
    return {Status::kOutOfMemory};
  tree_.build(*this);
  note_new_tree();
  return {};
}

// Most meshes are quads cut in two, whose halves have much the same box, and one item for both
// halves the tree. Halves that share a vertex stay together however the geometry deforms.
bool Geometry::comes_in_pairs() const {
  for (std::uint32_t index = 0; index + 1 < size_; index += 2) {
    bool are_joined = false;
    for (unsigned a = 0; a < 3; ++a) {
      for (unsigned b = 0; b < 3; ++b) are_joined |= vertex(index, a) == vertex(index + 1, b);
    }
    if (!are_joined) return false;
  }
  return true;
}

Result Geometry::check_positions(const Vectors& positions, std::uint32_t triangle_count) {
  double most = magnitude_of(positions);
  if (most > kMaxCoordinate) {
    // A vertex that no triangle uses may hold anything.
    most = 0;
    for (std::uint32_t place = 0; place < 3 * triangle_count; ++place) {
      const std::uint32_t index = vertex(place / 3, place % 3);
      if (!is_within_limit(positions[index])) return {Status::kBadPosition, index};
      most = max(most, largest_magnitude(positions[index]));
    }
  }
  magnitude_ = most;
  return {};
}

Result Geometry::swap_positions(Vectors& positions) {
  if (positions.size() != vertex_count()) {
    return {Status::kWrongCount, static_cast<std::uint32_t>(vertex_count())};
  }
  const Result result = check_positions(positions, size());
  if (result) std::swap(triangles_.positions, positions);
  return result;
}

void Geometry::refit() {
  tree_.refit(*this);
  note_new_tree();
  ++revision_;
}

void Geometry::note_new_tree() {
  bounds_ = tree_.is_empty() ? Affine(0) : tree_.bounds().placed(tree_.origin());
  oriented_ = has_slivers(*this) ? oriented_boxes(*this) : Buffer<Affine>();
}

bool Geometry::fits_under(const Affine& matrix) const {
  if (is_within_limit(absolute(matrix[3]) + half_extent(matrix) * magnitude_)) return true;
  for (std::uint32_t index = 0; index < size(); ++index) {
    for (const Vec3& corner : placed(matrix, triangle(index))) {
      if (!is_within_limit(corner)) return false;
    }
  }
  return true;
}

}  // namespace raypick
