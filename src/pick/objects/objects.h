// A store of objects under one tree, as the queries see it. There are two: cubes and meshes.
#pragma once

#include <cstdint>

#include "pick/bvh/tree_set.h"
#include "pick/hit.h"
#include "pick/objects/shape.h"

namespace raypick {

// The tree's items are the store's own numbers for its objects.
class Objects : public Tree::Items {
 public:
  [[nodiscard]] const TreeSet& tree() const { return tree_; }

  [[nodiscard]] virtual Kind kind() const = 0;
  [[nodiscard]] virtual Object object(std::uint32_t item) const = 0;
  [[nodiscard]] virtual bool is_pickable(std::uint32_t item) const = 0;

  // Which of its faces count.
  [[nodiscard]] virtual Side side(std::uint32_t item, const Query& query) const = 0;

  // Reports each crossing within `range`, of either side, and roughly nearest first.
  virtual void intersect(std::uint32_t item, const Ray& ray, const Range& range, Test test,
                         OnCrossing report) const = 0;

  // One of those crossings as a hit.
  [[nodiscard]] virtual Hit hit(std::uint32_t item, const Ray& ray, Test test,
                                const Crossing& crossing) const = 0;

  // Its surface, for the queries that are not along a ray.
  [[nodiscard]] virtual Shape shape(std::uint32_t item, Test test) const = 0;

  // How far a test's volume can reach out of the tree's boxes, as a share of their size.
  [[nodiscard]] virtual float overhang(Test test) const = 0;

  // What intersect() reads for each item, if that is worth fetching early.
  [[nodiscard]] virtual Records records() const = 0;

  [[nodiscard]] bool passes_filter(std::uint32_t item, const Query& query) const {
    return !query.filter || query.filter(object(item));
  }

 protected:
  Objects() = default;
  Objects(Objects&&) = default;
  Objects& operator=(Objects&&) = default;
  ~Objects() = default;

  TreeSet tree_;
};

}  // namespace raypick
