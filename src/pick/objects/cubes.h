// A field of cubes: their matrices in one flat array, and the tree over them.
#pragma once

#include <cstdint>
#include <optional>

#include "pick/bvh/tree.h"
#include "pick/math/buffer.h"
#include "pick/math/vectors.h"
#include "pick/shapes/cube.h"

namespace raypick {

inline constexpr std::uint32_t kMaxCubes = 4'000'000;

// To fill a field: allocate(), set() every cube, then build(). To move many cubes at once: set()
// them, then refit(). Whatever returns false has run out of memory and changed nothing.
class Cubes final : private Tree::Items {
 public:
  [[nodiscard]] bool allocate(std::uint32_t count,
                              Vectors::Precision precision = Vectors::Precision::kDouble);

  // A singular cube is stored with no axes at all. It is never hit, and draws as nothing.
  [[nodiscard]] bool set(std::uint32_t id, const Affine& cube);

  // A quicker set() from four columns in single precision. It does nothing, and returns false,
  // unless the store is single too and the cube is plainly not singular.
  [[nodiscard, gnu::always_inline]] bool set_if_solid(std::uint32_t id,
                                                      const std::array<Float4, 4>& columns) {
    const auto rotated = [](Float4 v) { return shuffle<1, 2, 0, 3>(v, v); };
    const auto& [x, y, z, position] = columns;
    const Float4 terms = x * rotated(y * rotated(z) - rotated(y) * z);
    const float volume = std::abs(lane<0>(terms) + lane<1>(terms) + lane<2>(terms));
    const float most = lane<0>(largest(abs(x)) * largest(abs(y)) * largest(abs(z)));
    if (is_wide() || !(volume > 1e-4F * most + 1e-30F)) return false;
    float* to = columns_.singles() + std::size_t{12} * id;
    shuffle<0, 1, 2, 4>(x, y).store(to);
    shuffle<1, 2, 4, 5>(y, z).store(to + 4);
    shuffle<2, 4, 5, 6>(z, position).store(to + 8);
    return true;
  }

  void build() { tree_.build(*this); }
  void refit() { tree_.refit(*this); }

  // Moves one cube of a built field, in about log n.
  [[nodiscard]] bool update(std::uint32_t id, const Affine& cube);

  // After this, set() cannot fail.
  [[nodiscard]] bool widen() { return columns_.widen(); }
  [[nodiscard]] bool is_wide() const { return columns_.is_wide(); }
  [[nodiscard]] bool needs_widening(const Affine& cube) const;

  void set_pickable(std::uint32_t id, bool pickable);

  [[nodiscard]] std::uint32_t size() const { return tree_.size(); }
  [[nodiscard]] Affine at(std::uint32_t id) const { return columns_.matrix(id); }
  [[nodiscard]] const Tree& tree() const { return tree_; }

  [[nodiscard]] bool is_pickable(std::uint32_t id) const {
    return unpickable_count_ == 0 || (unpickable_[id / 32] >> (id % 32) & 1U) == 0;
  }

  [[nodiscard]] bool accepts(std::uint32_t id, const Query& query) const {
    return is_pickable(id) && query.accepts(Kind::kCube, id);
  }

  // How far a test's volume can reach out of the tree's boxes, as a share of their size.
  [[nodiscard]] static float overhang(Test test) {
    return test == Test::kSphere ? 0.3661F : 0;  // (sqrt(3) - 1) / 2, rounded up.
  }

  // The first cube along the ray. `watch` sees each step of the search.
  [[nodiscard]] std::optional<Hit> nearest(const Ray& ray, const Range& range, const Query& query,
                                           Tree::Watcher watch = {}) const;

  // The first cube along each of many rays, for the exact test. `aim` is as for along_many().
  // A ray that misses leaves its id and distance as they are, which must be -1 and infinity.
  void nearest_of_each(FunctionRef<bool(Tree::Errand&)> aim, std::span<std::int32_t> ids,
                       std::span<double> distances) const;

 private:
  void bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const override;

  // cross_cube() for the exact test, which is the usual one and gets the quick searches.
  [[nodiscard]] std::optional<Crossing> cross_exactly(std::uint32_t id, const Ray& ray,
                                                      const Range& range) const;

  Vectors columns_;
  Buffer<std::uint32_t> unpickable_;  // One bit for each cube.
  std::uint32_t unpickable_count_ = 0;
  Tree tree_;
};

}  // namespace raypick
