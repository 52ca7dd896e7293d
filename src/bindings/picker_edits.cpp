// Making a picker and changing its scene. Large arrays arrive in pieces through the staging area,
// and a new field or mesh is filled as a draft, so that bad input leaves the picker as it was.
#include <emscripten/bind.h>

#include <new>

#include "bindings/picker_exchange.h"
#include "pick/objects/instances.h"

namespace raypick::bindings {
namespace {

constexpr std::size_t kStagingBytes = 32'768;
constexpr std::size_t kPoseSize = 11;

alignas(16) std::array<std::byte, kStagingBytes> staging;
Cubes draft_cubes;
Mesh draft_mesh;

template <typename T>
const T* staged() {
  return reinterpret_cast<const T*>(staging.data());
}

Vectors::Precision precision(unsigned is_double) {
  return is_double != 0 ? Vectors::Precision::kDouble : Vectors::Precision::kSingle;
}

int status(bool has_memory) { return has_memory ? 0 : kOutOfMemory; }

Address staging_address() { return address_of(staging.data()); }

Address create_picker() {
  void* memory = std::aligned_alloc(alignof(std::max_align_t), (sizeof(Picker) + 15) / 16 * 16);
  return memory == nullptr ? 0 : address_of(new (memory) Picker());
}

int destroy_picker(Address address) {
  auto& picker = at_address<Picker>(address);
  picker.~Picker();
  std::free(&picker);  // NOLINT(cppcoreguidelines-no-malloc)
  results = {};
  return 0;
}

int set_viewport(Address picker) {
  at_address<Picker>(picker).set_viewport({exchange[0], exchange[1], exchange[2], exchange[3]});
  return 0;
}

// Returns 0 for a singular camera.
int adopt(Address picker, const std::optional<Camera>& camera) {
  if (camera) at_address<Picker>(picker).set_camera(*camera);
  return camera ? 1 : 0;
}

int describe_camera(Address picker) {
  const CameraDescription description{read_vec3(exchange.data()),
                                      read_vec3(&exchange[3]),
                                      read_vec3(&exchange[6]),
                                      exchange[9],
                                      exchange[10],
                                      exchange[11],
                                      exchange[12],
                                      exchange[13] == 0 ? Handedness::kLeft : Handedness::kRight};
  return adopt(picker, Camera::from_description(description, 1));
}

// Returns 0, or which matrix is singular: 1 for the view and 2 for the projection.
int set_camera_matrices(Address picker) {
  const Affine view = read_affine(exchange.data());
  Mat4 projection;
  for (int i = 0; i < 16; ++i) projection[i / 4][i % 4] = exchange[16 + i];
  if (adopt(picker, Camera::from_matrices(view, projection, {exchange[32], exchange[33]})) != 0) {
    return 0;
  }
  return is_singular(view) ? 1 : 2;
}

int cube_count(Address picker) {
  return static_cast<int>(at_address<Picker>(picker).cubes().size());
}

int begin_cubes(unsigned count, unsigned is_double) {
  return status(draft_cubes.allocate(count, precision(is_double)));
}

// Position, rotation, scale, and 1 if it is pickable.
Affine read_pose(const double* pose) {
  return from_pose(read_vec3(pose), {read_vec3(pose + 3), pose[6]}, read_vec3(pose + 7));
}

int stage_poses(unsigned first, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    const double* pose = staged<double>() + kPoseSize * i;
    if (!draft_cubes.set(first + i, read_pose(pose))) return kOutOfMemory;
    draft_cubes.set_pickable(first + i, pose[10] != 0);
  }
  return static_cast<int>(count);
}

// The exchange has the shared matrix, then 1 if there is one, then the cubes' size.
Instances read_instances() {
  return {exchange[17],
          exchange[16] != 0 ? std::optional(read_affine(exchange.data())) : std::nullopt};
}

enum StageFlag : std::uint8_t { kDoubles = 1, kCheckOnly = 2 };

// Into a picker's cubes, or with no picker into the draft. Returns how many matrices were good.
int stage_matrices(Address picker, unsigned first, unsigned count, unsigned flags) {
  Cubes& cubes = picker == 0 ? draft_cubes : at_address<Picker>(picker).cubes();
  const Instances instances = read_instances();
  const auto run = [&](const auto* numbers) {
    const std::span matrices(numbers, 16 * count);
    return (flags & kCheckOnly) != 0 ? instances.prepare(matrices, cubes)
                                     : instances.store(matrices, cubes, first);
  };
  const auto good = (flags & kDoubles) != 0 ? run(staged<double>()) : run(staged<float>());
  return good ? static_cast<int>(*good) : kOutOfMemory;
}

int commit_cubes(Address picker) {
  draft_cubes.build();
  at_address<Picker>(picker).cubes() = std::exchange(draft_cubes, {});
  return 0;
}

int discard_drafts() {
  draft_cubes = {};
  draft_mesh = {};
  return 0;
}

int refit_cubes(Address picker) {
  at_address<Picker>(picker).cubes().refit();
  return 0;
}

int move_cube_to_pose(Address picker, unsigned id) {
  return status(at_address<Picker>(picker).cubes().update(id, read_pose(exchange.data())));
}

// The matrix follows the shared one in the exchange. Returns 0 if it is not good.
int move_cube_to_matrix(Address picker, unsigned id) {
  const std::optional<Affine> cube = read_instances().place(&exchange[18]);
  if (!cube) return 0;
  return at_address<Picker>(picker).cubes().update(id, *cube) ? 1 : kOutOfMemory;
}

int set_pickable(Address picker, unsigned id, unsigned pickable) {
  at_address<Picker>(picker).cubes().set_pickable(id, pickable != 0);
  return 0;
}

int begin_mesh(unsigned positions, unsigned indices, unsigned is_double) {
  return status(draft_mesh.allocate(positions, indices, precision(is_double)));
}

Address indices_address() { return address_of(draft_mesh.indices().data()); }

// The exchange has the mesh's matrix. Returns how many positions were within the limit.
int stage_positions(unsigned first, unsigned count) {
  const Affine world_from_mesh = read_affine(exchange.data());
  for (unsigned i = 0; i < count; ++i) {
    const Vec3 position = transform_point(world_from_mesh, read_vec3(staged<double>() + 3 * i));
    if (largest_magnitude(position) > kMaxCoordinate) return static_cast<int>(i);
    if (!draft_mesh.set_position(first + i, position)) return kOutOfMemory;
  }
  return static_cast<int>(count);
}

int commit_mesh(Address picker) {
  draft_mesh.build(determinant(read_affine(exchange.data())) < 0);
  const auto id = at_address<Picker>(picker).meshes().add(std::exchange(draft_mesh, {}));
  return id ? static_cast<int>(*id) : kOutOfMemory;
}

int remove_mesh(Address picker, unsigned id) {
  return at_address<Picker>(picker).meshes().remove(id) ? 1 : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(picker_edits) {
  using emscripten::function;
  function("stagingAddress", &staging_address);
  function("createPicker", &create_picker);
  function("destroyPicker", &destroy_picker);
  function("setViewport", &set_viewport);
  function("describeCamera", &describe_camera);
  function("setCameraMatrices", &set_camera_matrices);
  function("cubeCount", &cube_count);
  function("beginCubes", &begin_cubes);
  function("stagePoses", &stage_poses);
  function("stageMatrices", &stage_matrices);
  function("commitCubes", &commit_cubes);
  function("discardDrafts", &discard_drafts);
  function("refitCubes", &refit_cubes);
  function("moveCubeToPose", &move_cube_to_pose);
  function("moveCubeToMatrix", &move_cube_to_matrix);
  function("setPickable", &set_pickable);
  function("beginMesh", &begin_mesh);
  function("indicesAddress", &indices_address);
  function("stagePositions", &stage_positions);
  function("commitMesh", &commit_mesh);
  function("removeMesh", &remove_mesh);
}

}  // namespace raypick::bindings
