// The calls of web/wasm/edits.ts. A new field or geometry is filled as a draft, so that bad input
// leaves the picker as it was.
#include <array>
#include <new>

#include "bindings/picker_query.h"
#include "bindings/wire.h"

namespace raypick::bindings {
namespace {

constexpr std::size_t kStagingBytes = 32'768;

enum class PoseLayout { kPosition = 0, kRotation = 3, kScale = 7, kPickable = 10, kSize = 11 };
enum class CameraFault { kNone, kView, kProjection };

struct MeshSettings {
  std::optional<Affine> matrix;
  std::optional<std::uint32_t> count;
  std::optional<Side> side;
  std::optional<bool> pickable;
  std::optional<double> size;
};

struct Drafts {
  Cubes cubes;
  Primitives primitives;
  const Primitives* target = nullptr;  // Whose positions those are: its own, or a geometry's.
  std::optional<Vectors> instances;
};

alignas(16) std::array<std::byte, kStagingBytes> staging;
Drafts drafts;
std::uint32_t last_refused_cube = 0;

template <typename Number>
std::span<const Number> staged_matrices(std::uint32_t count) {
  return {reinterpret_cast<const Number*>(staging.data()), 16 * count};
}

// JavaScript has checked it, but not what a packing makes of it.
Affine staged_matrix() { return {*reinterpret_cast<const Mat4*>(staging.data())}; }

std::optional<Affine> staged_matrix(const Packing& packing) {
  return packing.unpack(staged_matrices<double>(1).data());
}

const double* staged_pose(std::uint32_t index, PoseLayout part) {
  const auto size = static_cast<std::size_t>(PoseLayout::kSize);
  return reinterpret_cast<const double*>(staging.data()) + size * index +
         static_cast<std::size_t>(part);
}

// `pose`, with the parts that a staged one has.
Pose merged(Pose pose, std::uint32_t index) {
  const auto merge = [index](auto& vector, PoseLayout part) {
    const double* const numbers = staged_pose(index, part);
    if (!std::isnan(*numbers)) std::copy_n(numbers, vector.length(), &vector.x);
  };
  merge(pose.position, PoseLayout::kPosition);
  merge(pose.rotation, PoseLayout::kRotation);
  merge(pose.scale, PoseLayout::kScale);
  return pose;
}

Vectors::Precision precision(bool is_double) {
  return is_double ? Vectors::Precision::kDouble : Vectors::Precision::kSingle;
}

Status status_of(bool has_memory) { return has_memory ? Status::kOk : Status::kOutOfMemory; }
std::uint32_t address_of(const void* memory) { return reinterpret_cast<std::uint32_t>(memory); }

std::uint32_t staging_address() { return address_of(staging.data()); }
void discard_drafts() { drafts = {}; }

Picker* create_picker() {
  void* const memory = allocate_memory(sizeof(Picker), alignof(Picker));
  return memory == nullptr ? nullptr : new (memory) Picker();
}

void destroy_picker(Picker& picker) {
  picker.~Picker();
  free_memory(&picker);
}

void set_viewport(Picker& picker, const Viewport& viewport) { picker.set_viewport(viewport); }

bool describe_camera(Picker& picker, const CameraDescription& description) {
  const std::optional<Camera> camera = Camera::from_description(description, 1);
  if (camera) picker.set_camera(*camera);
  return camera.has_value();
}

CameraFault set_camera_matrices(Picker& picker, double near_depth, double far_depth) {
  const auto* const matrices = reinterpret_cast<const Mat4*>(staging.data());
  const Affine view(matrices[0]);
  const std::optional<Camera> camera =
      Camera::from_matrices(view, matrices[1], {near_depth, far_depth});
  if (!camera) return usable_inverse(view) ? CameraFault::kProjection : CameraFault::kView;
  picker.set_camera(*camera);
  return CameraFault::kNone;
}

Cubes* cubes_of(Picker& picker) { return &picker.cubes(); }
std::uint32_t cube_id_limit(const Cubes& cubes) { return cubes.size(); }
bool has_cube(const Cubes& cubes, std::uint32_t id) { return cubes.has(id); }
bool allows_spare_matrices(const Cubes& cubes) { return cubes.packing().allows_spare; }

Cubes* begin_cubes(std::uint32_t count, bool is_double, const Packing& packing) {
  return drafts.cubes.allocate(count, precision(is_double), packing) ? &drafts.cubes : nullptr;
}

Status set_poses(Cubes& cubes, std::uint32_t first, std::uint32_t count) {
  for (std::uint32_t i = 0; i < count; ++i) {
    if (!cubes.set(first + i, merged({}, i))) return Status::kOutOfMemory;
    cubes.set_pickable(first + i, *staged_pose(i, PoseLayout::kPickable) != 0);
  }
  return Status::kOk;
}

std::uint32_t refused_cube() { return last_refused_cube; }

Status noting_cube(Result result) {
  last_refused_cube = result.number;
  return result.status;
}

Status check_matrices(Cubes& cubes, std::uint32_t first, std::uint32_t count, bool is_double) {
  return noting_cube(is_double ? cubes.check(staged_matrices<double>(count), first)
                               : cubes.check(staged_matrices<float>(count), first));
}

Status set_matrices(Cubes& cubes, std::uint32_t first, std::uint32_t count, bool is_double) {
  return noting_cube(is_double ? cubes.unpack(staged_matrices<double>(count), first)
                               : cubes.unpack(staged_matrices<float>(count), first));
}

void commit_cubes(Picker& picker) {
  drafts.cubes.build();
  picker.cubes() = std::exchange(drafts.cubes, {});
}

void refit_cubes(Cubes& cubes) { cubes.refit_unpacked(); }

Status move_cube(Cubes& cubes, std::uint32_t id, bool is_matrix) {
  if (is_matrix) {
    const std::optional<Affine> cube = staged_matrix(cubes.packing());
    return cube ? status_of(cubes.update(id, *cube)) : Status::kTooFar;
  }
  const std::optional<Pose> pose = cubes.pose(id);
  return pose ? status_of(cubes.update(id, merged(*pose, 0))) : Status::kNoPose;
}

Result add_cube(Cubes& cubes, bool is_matrix) {
  if (!is_matrix) return cubes.add(merged({}, 0));
  const std::optional<Affine> cube = staged_matrix(cubes.packing());
  return cube ? cubes.add(*cube) : Result{Status::kTooFar};
}

void remove_cube(Cubes& cubes, std::uint32_t id) { cubes.remove(id); }
void set_pickable(Cubes& cubes, std::uint32_t id, bool pickable) {
  cubes.set_pickable(id, pickable);
}

Result begin_positions(const Picker& picker, std::optional<std::uint32_t> id, Primitive primitive,
                       std::uint32_t vertices) {
  if (!id) {
    drafts.target = &drafts.primitives;
    drafts.primitives.primitive = primitive;
    return drafts.primitives.keep_used(vertices);
  }
  const Geometry* const geometry = picker.meshes().find_geometry(*id);
  if (geometry == nullptr) return {Status::kUnknownId};
  drafts.target = &geometry->primitives();
  const std::uint32_t count = drafts.target->given_count;
  return {count == vertices ? Status::kOk : Status::kWrongCount, count};
}

std::optional<std::span<const std::uint32_t>> kept_vertices() { return drafts.target->sources; }

std::uint32_t reserve_positions(std::uint32_t vertices, bool is_double) {
  Vectors& positions = drafts.primitives.positions;
  if (!positions.allocate(vertices, precision(is_double))) return 0;
  return is_double ? address_of(positions.doubles()) : address_of(positions.singles());
}

std::uint32_t reserve_indices(std::uint32_t count) {
  // Even an empty list needs an address.
  Buffer<std::uint32_t>& indices = drafts.primitives.indices.emplace();
  return indices.reserve(count + 1) && indices.grow(count) ? address_of(indices.data()) : 0;
}

bool has_room_for_instances(const Picker& picker, std::optional<std::uint32_t> id,
                            std::uint32_t count) {
  const Meshes& meshes = picker.meshes();
  if (meshes.instance_count() + count <= kMaxInstances) return true;
  std::uint32_t total = count;
  meshes.for_each([&](const Mesh& mesh) {
    total += mesh.id == id ? 0 : mesh.instance_count();
    if (mesh.id == id && mesh.count) total -= count - std::min(count, *mesh.count);
  });
  return total <= kMaxInstances;
}

bool reserve_instances(std::uint32_t count, bool is_double) {
  return drafts.instances.emplace().allocate(std::size_t{4} * count, precision(is_double));
}

Status set_instances(std::uint32_t first, std::uint32_t count, bool is_double) {
  Vectors& matrices = *drafts.instances;  // NOLINT(bugprone-unchecked-optional-access): reserved.
  return status_of(is_double ? unpack_instances(staged_matrices<double>(count), matrices, first)
                             : unpack_instances(staged_matrices<float>(count), matrices, first));
}

MeshChanges changes_of(const MeshSettings& settings) {
  MeshChanges changes{settings.matrix, std::exchange(drafts.instances, {}), settings.count,
                      settings.side, settings.pickable};
  if (settings.size) changes.style = Style{*settings.size};
  return changes;
}

Result add_geometry(Picker& picker) {
  return picker.meshes().add_geometry(std::move(drafts.primitives));
}

Result update_geometry(Picker& picker, std::uint32_t id) {
  return picker.meshes().update_geometry(id, std::move(drafts.primitives.positions));
}

Result remove_geometry(Picker& picker, std::uint32_t id) {
  return picker.meshes().remove_geometry(id);
}

Result add_mesh(Picker& picker, std::optional<std::uint32_t> geometry,
                const MeshSettings& settings) {
  return geometry ? picker.meshes().add(*geometry, changes_of(settings))
                  : picker.meshes().add(std::move(drafts.primitives), changes_of(settings));
}

Result update_mesh(Picker& picker, std::uint32_t id, const MeshSettings& settings) {
  return picker.meshes().update(id, changes_of(settings));
}

Status style_mesh(Picker& picker, std::uint32_t id, Side side, double size, Sizing sizing,
                  std::uint32_t order, double factor, double units, bool has_holes) {
  const Style style{size, sizing, order, {factor, units}, has_holes};
  return picker.meshes().update(id, {.side = side, .style = style}).status;
}

bool move_mesh(Picker& picker, std::uint32_t id) {
  return picker.meshes().move(id, *reinterpret_cast<const Mat4*>(staging.data()));
}

void flush_meshes(Picker& picker) { picker.meshes().flush(); }

Result update_instance(Picker& picker, std::uint32_t id, std::uint32_t instance, bool has_matrix,
                       std::optional<bool> pickable) {
  return picker.meshes().update_instance(
      id, instance, has_matrix ? std::optional(staged_matrix()) : std::nullopt, pickable);
}

Result remove_mesh(Picker& picker, std::uint32_t id) { return picker.meshes().remove(id); }

std::optional<std::uint32_t> instance_count(const Picker& picker, std::uint32_t id) {
  const Mesh* const mesh = picker.meshes().find(id);
  return mesh == nullptr ? std::nullopt : std::optional(mesh->instance_count());
}

}  // namespace

const void* staging_area() { return staging.data(); }

#include "boundary/edits.h"

}  // namespace raypick::bindings
