// The meshes of a scene, with a tree over them so that a pick does not visit each.
#pragma once

#include <cstdint>
#include <optional>

#include "pick/bvh/tree.h"
#include "pick/math/buffer.h"
#include "pick/objects/mesh.h"

namespace raypick {

class Meshes final : private Tree::Items {
 public:
  // The tree's items are slots. A slot is used again after a removal; an id never is.
  struct Slot {
    std::uint32_t id = 0;
    bool used = false;
    Mesh mesh;
  };

  // The new mesh's id, counting from 0. Empty when memory runs out.
  [[nodiscard]] std::optional<std::uint32_t> add(Mesh mesh);

  // These return false if there is no such mesh.
  bool replace(std::uint32_t id, Mesh mesh);
  bool remove(std::uint32_t id);

  [[nodiscard]] const Mesh* find(std::uint32_t id) const;
  [[nodiscard]] std::uint32_t size() const { return count_; }
  [[nodiscard]] const Slot& slot(std::uint32_t index) const { return slots_[index]; }
  [[nodiscard]] const Tree& tree() const { return tree_; }

  // The first mesh along the ray.
  [[nodiscard]] std::optional<Hit> nearest(const Ray& ray, const Range& range,
                                           const Query& query) const;

 private:
  void bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const override;
  [[nodiscard]] std::optional<std::uint32_t> slot_of(std::uint32_t id) const;
  [[nodiscard]] bool make_room();

  Buffer<Slot> slots_;
  Tree tree_;
  std::uint32_t count_ = 0;
  std::uint32_t next_id_ = 0;
  std::uint32_t first_free_ = 0;  // No slot before this one is free.
};

}  // namespace raypick
