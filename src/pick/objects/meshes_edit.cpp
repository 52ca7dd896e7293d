// Adding, changing and removing geometries, meshes and instances. Each edit checks all that it was
// given, and takes all its memory, before it changes anything.
#include "pick/objects/meshes.h"

namespace raypick {
namespace {

Result check_instances(const Geometry& geometry, const Affine& matrix,
                       const std::optional<Vectors>& matrices, std::uint32_t count,
                       std::uint32_t first = 0) {
  for (std::uint32_t instance = first; instance < count; ++instance) {
    count_work();
    const Affine own = matrices ? matrices->matrix(instance) : Affine(1);
    if (std::isnan(own[0].x)) return {Status::kBadMatrix, instance};
    if (!geometry.fits_under(compose(matrix, own))) return {Status::kTooFar, instance};
  }
  return {};
}

std::span<const std::uint32_t> items_of(const Mesh& mesh) {
  return {mesh.items.data(), mesh.items.size()};
}

}  // namespace

const Geometry* Meshes::find_geometry(std::uint32_t id) const {
  const SharedGeometry* const shared = geometries_.find(id);
  return shared == nullptr ? nullptr : &shared->geometry;
}

Result Meshes::add_geometry(Triangles triangles) {
  const Result added = geometries_.add();
  if (!added) return added;
  const Result result = geometries_.find(added.number)->geometry.assign(std::move(triangles));
  if (!result) geometries_.remove_newest();
  return result ? added : result;
}

Result Meshes::update_geometry(std::uint32_t id, Vectors positions) {
  SharedGeometry* const shared = geometries_.find(id);
  if (shared == nullptr) return {Status::kUnknownId};
  Geometry& geometry = shared->geometry;
  if (const Result result = geometry.swap_positions(positions); !result) return result;
  for (const Mesh* mesh = shared->first_user; mesh != nullptr; mesh = mesh->next) {
    if (check_instances(geometry, mesh->matrix(), mesh->matrices, mesh->instance_count())) continue;
    (void)geometry.swap_positions(positions);  // These were good before.
    return {Status::kTooFar, mesh->id};
  }
  geometry.refit();
  for (const Mesh* mesh = shared->first_user; mesh != nullptr; mesh = mesh->next) {
    update_tree(items_of(*mesh));
  }
  return {};
}

Result Meshes::remove_geometry(std::uint32_t id) {
  const SharedGeometry* const shared = geometries_.find(id);
  if (shared == nullptr) return {Status::kUnknownId};
  if (shared->first_user != nullptr) return {Status::kInUse, shared->first_user->id};
  geometries_.remove(id);
  return {};
}

Result Meshes::add(std::uint32_t geometry, MeshChanges settings) {
  SharedGeometry* const shared = geometries_.find(geometry);
  if (shared == nullptr) return {Status::kUnknownId};
  const Result added = meshes_.add();
  if (!added) return added;
  Mesh& mesh = *meshes_.find(added.number);
  mesh.geometry = &shared->geometry;
  const Result result = finish_adding(added, std::move(settings));
  if (!result) return result;

  mesh.next = std::exchange(shared->first_user, &mesh);
  mesh.link_to_this = &shared->first_user;
  if (mesh.next != nullptr) mesh.next->link_to_this = &mesh.next;
  return result;
}

Result Meshes::add(Triangles triangles, MeshChanges settings) {
  Buffer<Geometry> own;
  if (!own.grow(1)) return {Status::kOutOfMemory};
  if (const Result result = own[0].assign(std::move(triangles)); !result) return result;
  const Result added = meshes_.add();
  if (!added) return added;
  Mesh& mesh = *meshes_.find(added.number);
  mesh.geometry = own.data();
  mesh.own_geometry = std::move(own);
  return finish_adding(added, std::move(settings));
}

Result Meshes::finish_adding(Result added, MeshChanges settings) {
  Mesh& mesh = *meshes_.find(added.number);
  mesh.id = added.number;
  settings.matrix = settings.matrix.value_or(Affine(1));
  const Result result = change(mesh, std::move(settings));
  if (!result) meshes_.remove_newest();
  return result ? added : result;
}

Result Meshes::update(std::uint32_t id, MeshChanges changes) {
  Mesh* const mesh = meshes_.find(id);
  return mesh == nullptr ? Result{Status::kUnknownId} : change(*mesh, std::move(changes));
}

Result Meshes::change(Mesh& mesh, MeshChanges changes) {
  if (changes.matrix || changes.matrices || changes.count) {
    const std::optional<Vectors>& matrices = changes.matrices ? changes.matrices : mesh.matrices;
    const auto capacity = static_cast<std::uint32_t>(matrices ? matrices->size() / 4 : 1);
    const std::optional<std::uint32_t> chosen = changes.count ? changes.count : mesh.count;
    const std::uint32_t count = chosen.value_or(capacity);
    if (count > capacity) return {Status::kWrongCount, capacity};
    const std::uint32_t before = mesh.instance_count();
    const std::uint32_t kept = std::min(before, count);
    if (count - kept > kMaxInstances - instance_count_) return {Status::kTooManyInstances};
    const Affine matrix = changes.matrix.value_or(mesh.matrix());
    const std::uint32_t first_moved = changes.matrices || matrix != mesh.matrix() ? 0 : kept;
    if (const Result result = check_instances(*mesh.geometry, matrix, matrices, count, first_moved);
        !result)
      return result;
    if (!mesh.items.make_room(count) || !mesh.unpickable_instances.make_room(count) ||
        !make_room(count - kept)) {
      return {Status::kOutOfMemory};
    }

    // Instances leave before the matrices change, since there may be none for them.
    set_instance_count(mesh, kept);
    mesh.transform.assign(matrix);
    mesh.count = chosen;
    if (changes.matrices) mesh.matrices = std::move(changes.matrices);
    set_instance_count(mesh, count);
    update_tree(items_of(mesh).subspan(first_moved));
  }
  if (changes.side) mesh.side = changes.side;
  mesh.pickable = changes.pickable.value_or(mesh.pickable);
  return {};
}

Result Meshes::update_instance(std::uint32_t id, std::uint32_t instance,
                               const std::optional<Affine>& matrix, std::optional<bool> pickable) {
  Mesh* const mesh = meshes_.find(id);
  if (mesh == nullptr) return {Status::kUnknownId};
  if (instance >= mesh->instance_count()) return {Status::kWrongCount, mesh->instance_count()};
  if (matrix) {
    const Affine placement = mesh->matrices ? compose(mesh->matrix(), *matrix) : *matrix;
    if (!mesh->geometry->fits_under(placement)) return {Status::kTooFar, instance};
    if (mesh->matrices) {
      if (!mesh->matrices->prepare_for(*matrix)) return {Status::kOutOfMemory};
      mesh->matrices->set_matrix(instance, *matrix);
    } else {
      mesh->transform.assign(*matrix);
    }
    tree_.update(mesh->items[instance], *this);
  }
  if (pickable) mesh->unpickable_instances.set(instance, !*pickable);
  return {};
}

Result Meshes::remove(std::uint32_t id) {
  Mesh* const mesh = meshes_.find(id);
  if (mesh == nullptr) return {Status::kUnknownId};
  set_instance_count(*mesh, 0);
  if (mesh->link_to_this != nullptr) *mesh->link_to_this = mesh->next;
  if (mesh->next != nullptr) mesh->next->link_to_this = mesh->link_to_this;
  meshes_.remove(id);
  return {};
}

bool Meshes::make_room(std::uint32_t more_instances) {
  const std::uint32_t size = instance_count_ + more_instances;
  if (size <= instances_.size()) return true;
  if (!instances_.make_room(size) || !tree_.resize(size)) return false;
  auto item = static_cast<std::uint32_t>(instances_.size());
  instances_.resize(size);
  for (; item < size; ++item) instances_[item].index = item + 1;
  return true;
}

// Takes the instances that go out of the tree. Those that come are left to the caller.
void Meshes::set_instance_count(Mesh& mesh, std::uint32_t count) {
  const std::uint32_t before = mesh.instance_count();
  for (std::uint32_t index = count; index < before; ++index) {
    const std::uint32_t item = mesh.items[index];
    instances_[item] = {nullptr, std::exchange(first_free_, item)};
  }
  if (count < before) update_tree(items_of(mesh).subspan(count));
  mesh.items.resize(count);
  for (std::uint32_t index = before; index < count; ++index) {
    mesh.items[index] = first_free_;
    first_free_ = std::exchange(instances_[mesh.items[index]], {&mesh, index}).index;
  }
  instance_count_ += count - before;
}

// For instances, and when the list of moves is full.
[[gnu::noinline]] bool Meshes::move_at_once(Mesh& mesh, const Mat4& matrix) {
  settle();
  (void)moved_.make_room(meshes_.size());  // Without it, every move comes this way.
  return static_cast<bool>(change(mesh, {.matrix = Affine(matrix)}));
}

void Meshes::settle() {
  if (is_refit_quicker(moved_.size())) {
    tree_.refit(*this);
  } else {
    for (const std::uint32_t id : moved_) {
      if (const Mesh* const mesh = meshes_.find(id)) update_tree(items_of(*mesh));
    }
  }
  moved_.resize(0);
}

// Refitting one item takes about a twentieth of the time that inserting it does.
bool Meshes::is_refit_quicker(std::size_t moved) const { return moved > 16 + tree_.size() / 8; }

void Meshes::update_tree(std::span<const std::uint32_t> items) {
  if (is_refit_quicker(items.size())) return tree_.refit(*this);
  for (const std::uint32_t item : items) tree_.update(item, *this);
}

}  // namespace raypick
