// Adding, changing and removing geometries, meshes and instances. Each edit checks all that it was
// given, and takes all its memory, before it changes anything.
#include "pick/objects/meshes.h"

namespace raypick {
namespace {

// No coordinate under `matrix` is larger, nor any term of one, if none before it is over `most`.
double magnitude_under(const Affine& matrix, double most) {
  return largest_magnitude(absolute(matrix[3]) + half_extent(matrix) * most);
}

Result check_instances(const Geometry& geometry, const Affine& matrix,
                       const std::optional<Vectors>& matrices, std::uint32_t first,
                       std::uint32_t end) {
  for (std::uint32_t instance = first; instance < end; ++instance) {
    count_work();
    const Affine own = matrices ? matrices->matrix(instance) : Affine(1);
    if (std::isnan(own[0].x)) return {Status::kBadMatrix, instance};
    if (!geometry.fits_under(compose(matrix, own))) return {Status::kTooFar, instance};
  }
  return {};
}

// After the instances from `first` to `end` moved in the mesh's space, came into use or left it.
void update_instances(Mesh& mesh, std::uint32_t first, std::uint32_t end) {
  const double own = mesh.geometry->magnitude();
  if (!mesh.matrices) {
    mesh.magnitude = own;
    return;
  }
  if (first == 0 && end >= mesh.instance_count()) mesh.magnitude = 0;
  for (std::uint32_t index = first; index < std::min(end, mesh.instance_count()); ++index)
    mesh.magnitude = max(mesh.magnitude, magnitude_under(mesh.matrices->matrix(index), own));
  const InstanceBoxes boxes(mesh);
  if (mesh.instance_tree.prefers_refit(end - first)) return mesh.instance_tree.refit(boxes);
  for (std::uint32_t index = first; index < end; ++index) mesh.instance_tree.update(index, boxes);
}

}  // namespace

bool Mesh::mirrors(std::uint32_t instance) const {
  return matrices && determinant(matrices->matrix(instance)) < 0;
}

const Geometry* Meshes::find_geometry(std::uint32_t id) const {
  const SharedGeometry* const shared = geometries_.find(id);
  return shared == nullptr ? nullptr : &shared->geometry;
}

Result Meshes::add_geometry(Primitives primitives) {
  const Result added = geometries_.add();
  if (!added) return added;
  const Result result = geometries_.find(added.number)->geometry.assign(std::move(primitives));
  if (!result) geometries_.remove_newest();
  return result ? added : result;
}

Result Meshes::update_geometry(std::uint32_t id, Vectors positions) {
  SharedGeometry* const shared = geometries_.find(id);
  if (shared == nullptr) return {Status::kUnknownId};
  Geometry& geometry = shared->geometry;
  if (const Result result = geometry.swap_positions(positions); !result) return result;
  for (const Mesh* mesh = shared->first_user; mesh != nullptr; mesh = mesh->next) {
    if (check_instances(geometry, mesh->matrix(), mesh->matrices, 0, mesh->instance_count()))
      continue;
    (void)geometry.swap_positions(positions);  // These were good before.
    return {Status::kTooFar, mesh->id};
  }
  geometry.refit();
  for (Mesh* mesh = shared->first_user; mesh != nullptr; mesh = mesh->next) {
    update_instances(*mesh, 0, mesh->instance_count());
    note_move(*mesh);
  }
  flush();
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

Result Meshes::add(Primitives primitives, MeshChanges settings) {
  Buffer<Geometry> own;
  if (!own.grow(1)) return {Status::kOutOfMemory};
  if (const Result result = own[0].assign(std::move(primitives)); !result) return result;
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
  Result result{Status::kOutOfMemory};
  if (leaves_.make_room(1) && tree_.resize(leaves_.limit())) {
    mesh.leaf = leaves_.add({&mesh});
    result = change(mesh, std::move(settings));
    if (result && mesh.geometry->is_thin()) ++styles_.thin_meshes;
    if (result) return added;
    leaves_.remove(mesh.leaf);
  }
  meshes_.remove_newest();
  return result;
}

Result Meshes::update(std::uint32_t id, MeshChanges changes) {
  Mesh* const mesh = meshes_.find(id);
  return mesh == nullptr ? Result{Status::kUnknownId} : change(*mesh, std::move(changes));
}

Result Meshes::change(Mesh& mesh, MeshChanges changes) {
  if (changes.matrix || changes.matrices || changes.count) {
    if (const Result result = change_placement(mesh, changes); !result) return result;
  }
  if (changes.side) mesh.side = changes.side;
  mesh.pickable = changes.pickable.value_or(mesh.pickable);
  if (changes.style) mesh.style = *changes.style;
  if (mesh.geometry->is_thin()) styles_.include(mesh.style);
  return {};
}

Result Meshes::change_placement(Mesh& mesh, MeshChanges& changes) {
  const std::optional<Vectors>& matrices = changes.matrices ? changes.matrices : mesh.matrices;
  const auto capacity = static_cast<std::uint32_t>(matrices ? matrices->size() / 4 : 1);
  const std::optional<std::uint32_t> chosen = changes.count ? changes.count : mesh.count;
  const std::uint32_t count = chosen.value_or(capacity);
  if (count > capacity) return {Status::kWrongCount, capacity};
  const std::uint32_t before = mesh.instance_count();
  const std::uint32_t kept = std::min(before, count);
  if (count - kept > kMaxInstances - instances_.count()) return {Status::kTooManyInstances};
  const Affine matrix = changes.matrix.value_or(mesh.matrix());
  const std::uint32_t first_changed = changes.matrices ? 0 : kept;
  const bool others_fit = matrix == mesh.matrix() || mesh.fits_easily_under(matrix);
  const Result result =
      check_instances(*mesh.geometry, matrix, matrices, others_fit ? first_changed : 0, count);
  if (!result) return result;
  const std::uint32_t end = std::max(before, count);
  if (!mesh.items.make_room(count) || !mesh.unpickable_instances.make_room(count) ||
      !instances_.make_room(count - kept) ||
      (matrices && end > mesh.instance_tree.size() && !mesh.instance_tree.resize(end))) {
    return {Status::kOutOfMemory};
  }

  mesh.world_from_mesh = matrix;
  mesh.count = chosen;
  if (changes.matrices) mesh.matrices = std::move(changes.matrices);
  set_instance_count(mesh, count);
  update_instances(mesh, first_changed, end);
  tree_.update(mesh.leaf, *this);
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
      update_instances(*mesh, instance, instance + 1);
    } else {
      mesh->world_from_mesh = *matrix;
    }
    tree_.update(mesh->leaf, *this);
  }
  if (pickable) mesh->unpickable_instances.set(instance, !*pickable);
  return {};
}

Result Meshes::remove(std::uint32_t id) {
  Mesh* const mesh = meshes_.find(id);
  if (mesh == nullptr) return {Status::kUnknownId};
  set_instance_count(*mesh, 0);
  if (mesh->geometry->is_thin()) styles_.remove_thin_mesh();
  leaves_.remove(mesh->leaf);
  tree_.update(mesh->leaf, *this);
  if (mesh->link_to_this != nullptr) *mesh->link_to_this = mesh->next;
  if (mesh->next != nullptr) mesh->next->link_to_this = mesh->link_to_this;
  meshes_.remove(id);
  return {};
}

// The trees are left to the caller.
void Meshes::set_instance_count(Mesh& mesh, std::uint32_t count) {
  const std::uint32_t before = mesh.instance_count();
  for (std::uint32_t index = count; index < before; ++index) instances_.remove(mesh.items[index]);
  mesh.items.resize(count);
  for (std::uint32_t index = before; index < count; ++index)
    mesh.items[index] = instances_.add({&mesh, index});
  if (count > 0) leaves_[mesh.leaf].index = mesh.items[0];
}

// When the list of moves is full.
[[gnu::noinline]] void Meshes::move_at_once(const Mesh& mesh) {
  flush();
  (void)moved_.make_room(leaves_.limit());  // Without it, every move comes this way.
  tree_.update(mesh.leaf, *this);
}

void Meshes::flush() {
  if (tree_.prefers_refit(moved_.size())) {
    tree_.refit(*this);
  } else {
    for (const std::uint32_t leaf : moved_) tree_.update(leaf, *this);
  }
  moved_.resize(0);
}

bool Meshes::Numbering::make_room(std::uint32_t more) {
  const std::uint32_t size = count_ + more;
  std::uint32_t number = limit();
  if (size <= number) return true;
  if (!entries_.make_room(size)) return false;
  entries_.resize(size);
  for (; number < size; ++number) entries_[number].index = number + 1;
  return true;
}

std::uint32_t Meshes::Numbering::add(const Entry& entry) {
  ++count_;
  return std::exchange(first_free_, std::exchange(entries_[first_free_], entry).index);
}

void Meshes::Numbering::remove(std::uint32_t number) {
  --count_;
  entries_[number] = {nullptr, std::exchange(first_free_, number)};
}

}  // namespace raypick
