// The geometries, and the meshes that place them. There are three levels of tree: one over the
// meshes, in the world (the TLAS); one over each mesh's instances, in the mesh's space; and one
// over each geometry, in its own (a BLAS). So moving a mesh changes one leaf, whatever it holds.
#pragma once

#include <cstdint>
#include <optional>

#include "pick/math/bit_set.h"
#include "pick/objects/geometry.h"
#include "pick/objects/objects.h"
#include "pick/objects/registry.h"

namespace raypick {

inline constexpr std::uint32_t kMaxInstances = 4'000'000;

// What to make a mesh with, or to change about one.
struct MeshChanges {
  std::optional<Affine> matrix{};        // Applies after each instance's own.
  std::optional<Vectors> matrices{};     // From unpack_instances().
  std::optional<std::uint32_t> count{};  // How many of those are in use. It stays until changed.
  std::optional<Side> side{};
  std::optional<bool> pickable{};
  std::optional<Style> style{};
};

struct Mesh {
  std::uint32_t id = 0;
  std::uint32_t leaf = 0;  // In the TLAS.
  Affine world_from_mesh{1};
  double magnitude = 0;  // In its own space: no coordinate is larger, nor any term of one.
  const Geometry* geometry = nullptr;
  std::optional<Vectors> matrices;  // Without them it has one instance, and no tree of its own.
  std::optional<std::uint32_t> count;
  std::optional<Side> side;
  bool pickable = true;
  Style style;
  BitSet unpickable_instances;
  Buffer<std::uint32_t> items;  // Of the instances in use.
  Tree instance_tree;

  // It brought its own triangles, or else it is in the list of those that share a geometry.
  Buffer<Geometry> own_geometry;
  Mesh* next = nullptr;
  Mesh** link_to_this = nullptr;

  [[nodiscard]] const Affine& matrix() const { return world_from_mesh; }

  [[nodiscard]] std::uint32_t instance_count() const {
    return static_cast<std::uint32_t>(items.size());
  }

  // Whether its hits speak of an instance.
  [[nodiscard]] bool is_instanced() const { return own_geometry.empty() || matrices.has_value(); }

  // Whether its bounds show that it stays within kMaxCoordinate, as the matrix's own numbers do.
  [[nodiscard]] bool fits_easily_under(const Affine& other) const {
    const Vec3 reach = absolute(other[3]) + half_extent(other) * (1 + magnitude);
    return reach.x + reach.y + reach.z <= kMaxCoordinate;
  }

  // Whether an instance's own matrix does.
  [[nodiscard]] bool mirrors(std::uint32_t instance) const;

  // From the geometry's space to the world.
  [[nodiscard]] Affine placement(std::uint32_t instance) const {
    return matrices ? compose(matrix(), matrices->matrix(instance)) : matrix();
  }
};

// The boxes of a mesh's instances, in the mesh's space. One that is not in use has an empty box.
class InstanceBoxes final : public Tree::Items {
 public:
  explicit InstanceBoxes(const Mesh& mesh) : mesh_(mesh) {}
  void bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const override;

 private:
  const Mesh& mesh_;
};

// Geometries and meshes each have ids that count from 0 and are never used again.
class Meshes final : public Objects {
 public:
  Result add_geometry(Primitives primitives);
  Result update_geometry(std::uint32_t id, Vectors positions);
  Result remove_geometry(std::uint32_t id);

  Result add(std::uint32_t geometry, MeshChanges settings = {});
  Result add(Primitives primitives, MeshChanges settings = {});
  Result update(std::uint32_t id, MeshChanges changes);
  Result update_instance(std::uint32_t id, std::uint32_t instance,
                         const std::optional<Affine>& matrix, std::optional<bool> pickable);
  Result remove(std::uint32_t id);

  // update() with a matrix alone, for many meshes in a row: the TLAS waits for flush(), which can
  // then refit it in one pass. No query may come between the two. It may refuse an unusual matrix
  // that update() would take.
  [[nodiscard]] bool move(std::uint32_t id, const Mat4& given);
  void flush();

  // See Registry.
  void set_first_id(std::uint32_t id) { meshes_.set_first_id(id); }

  // Null if there is none.
  [[nodiscard]] const Mesh* find(std::uint32_t id) const { return meshes_.find(id); }
  [[nodiscard]] const Geometry* find_geometry(std::uint32_t id) const;

  [[nodiscard]] std::uint32_t size() const { return meshes_.size(); }
  [[nodiscard]] std::uint32_t instance_count() const { return instances_.count(); }
  [[nodiscard]] const StyleBounds& styles() const { return styles_; }
  void for_each(FunctionRef<void(const Mesh&)> visit) const { meshes_.for_each(visit); }

  [[nodiscard]] Kind kind() const override { return Kind::kMesh; }

  [[nodiscard]] Object object(std::uint32_t item) const override {
    return {Kind::kMesh, instances_[item].mesh->id, instances_[item].index};
  }

  [[nodiscard]] bool is_pickable(std::uint32_t item) const override {
    const auto [mesh, index] = instances_[item];
    return mesh->pickable && !mesh->unpickable_instances.contains(index);
  }

  [[nodiscard]] Side side(std::uint32_t item, const Query& query) const override {
    const auto [mesh, index] = instances_[item];
    const Side side = mesh->side.value_or(query.side);
    return mesh->style.order > 0 && mesh->mirrors(index) ? opposite(side) : side;
  }

  [[nodiscard]] std::uint32_t item_limit() const override { return instances_.limit(); }
  [[nodiscard]] float overhang(Test /*test*/) const override { return 0; }
  [[nodiscard]] Shape shape(std::uint32_t item, Test test) const override;

  void traverse(const Ray& ray, const Range& range, Scope scope, Tree::Leaf leaf) const override;
  void search(const Measure& measure, Scope scope, Tree::Leaf leaf) const override;
  void select(Tree::Sieve sieve, Scope scope, Tree::Selected leaf) const override;

  void intersect(std::uint32_t item, const Ray& ray, const Range& range, Test test,
                 OnCrossing report) const override;
  [[nodiscard]] Hit hit(std::uint32_t item, const Ray& ray, Test test,
                        const Crossing& crossing) const override;
  void bounds(std::span<const std::uint32_t> leaves, const Vec3& origin, Box* boxes) const override;

 private:
  struct SharedGeometry {
    Geometry geometry;
    Mesh* first_user = nullptr;
  };

  // Numbers for parts of meshes, which are used again once they are free.
  class Numbering {
   public:
    // A free entry has no mesh, and its index is the next free one.
    struct Entry {
      const Mesh* mesh = nullptr;
      std::uint32_t index = 0;
    };

    [[nodiscard]] bool make_room(std::uint32_t more);
    std::uint32_t add(const Entry& entry);
    void remove(std::uint32_t number);

    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] std::uint32_t limit() const {
      return static_cast<std::uint32_t>(entries_.size());
    }
    Entry& operator[](std::uint32_t number) { return entries_[number]; }
    const Entry& operator[](std::uint32_t number) const { return entries_[number]; }

   private:
    Buffer<Entry> entries_;
    std::uint32_t count_ = 0;
    std::uint32_t first_free_ = 0;  // The list of free entries ends at limit().
  };

  Result finish_adding(Result added, MeshChanges settings);
  Result change(Mesh& mesh, MeshChanges changes);
  Result change_placement(Mesh& mesh, MeshChanges& changes);
  void set_instance_count(Mesh& mesh, std::uint32_t count);
  void note_move(const Mesh& mesh);
  void move_at_once(const Mesh& mesh);

  Registry<SharedGeometry> geometries_;
  Registry<Mesh> meshes_;
  StyleBounds styles_;
  Numbering instances_;          // The items. An entry's index is the instance's.
  Numbering leaves_;             // Of the TLAS. An entry's index is the mesh's first item.
  Buffer<std::uint32_t> moved_;  // The leaves that wait for flush().
};

}  // namespace raypick
