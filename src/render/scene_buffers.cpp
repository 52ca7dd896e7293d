#include "render/scene_buffers.h"

#include <algorithm>
#include <array>
#include <utility>

#include "render/picture.h"

namespace raypick {
namespace {

constexpr std::uint32_t kTrianglesPerUpload = 512;

// The ship's shadow is that of a long box for the fuselage, and a swept one for each wing.
constexpr std::uint32_t kShipBoxes = 3;

Affine ship_box(std::uint32_t index) {
  if (index == 0) return {{0.4, 0, 0}, {0, 0.2, 0}, {0, 0, 1.9}, {0, 0, 0.4}};
  const double side = index == 1 ? 1 : -1;
  return {{0.8 * side, 0, -0.5}, {0, 0.1, 0}, {0, 0, 0.6}, {1.2 * side, 0, -0.7}};
}

// Measured in its own box, a geometry keeps its precision however far it is from its origin. A flat
// one gets a little depth, so that the box shows whether an instance is mirrored.
Affine box_around(const Geometry& geometry) {
  const Vec3 half = half_extent(geometry.bounds());
  return aligned_box(geometry.bounds()[3], glm::max(half, 1e-3 * largest_magnitude(half) + 1e-30));
}

void upload(const Geometry& geometry) {
  using Corners = std::array<glm::vec3, 3>;
  constexpr auto kBytes = static_cast<GLsizeiptr>(sizeof(Corners));
  const auto bytes = [](std::uint32_t count) { return static_cast<GLsizeiptr>(count) * kBytes; };
  const Affine box = box_around(geometry);
  const Vec3 half = half_extent(box);
  glBufferData(GL_ARRAY_BUFFER, bytes(geometry.size()), nullptr, GL_STATIC_DRAW);
  std::array<Corners, kTrianglesPerUpload> piece;
  for (std::uint32_t first = 0; first < geometry.size(); first += kTrianglesPerUpload) {
    const std::uint32_t count = std::min(geometry.size() - first, kTrianglesPerUpload);
    for (std::uint32_t i = 0; i < count; ++i) {
      const Triangle corners = geometry.triangle(first + i);
      for (int k = 0; k < 3; ++k) piece[i][k] = (corners[k] - box[3]) / half;
    }
    glBufferSubData(GL_ARRAY_BUFFER, bytes(first), bytes(count), piece.data());
  }
}

}  // namespace

void SceneBuffers::update(Scene& scene, bool dark) {
  const SceneChanges changes = scene.take_changes();
  const bool recolored = std::exchange(dark_, dark) != dark && !scene.looks().all().empty();
  if (changes.mesh_ids) drop_vertices(nullptr);
  const bool all_instances = std::exchange(released_, false) || recolored || changes.all_instances;
  if (all_instances || changes.meshes) update_meshes(scene, dark, all_instances, changes.instances);

  const CubeGroups& groups = scene.groups();
  const auto write = [&](std::uint32_t slot) {
    const Object cube{Kind::kCube, groups.id_in(slot)};
    cubes_.write(slot, scene.world_from(cube).value_or(Affine(0)), cube.id,
                 scene.looks().color(cube, dark));
  };
  const bool ship_casts = scene.has_ship() && has_shadows(scene);
  const std::uint32_t casters = groups.size() + (ship_casts ? kShipBoxes : 0);
  const bool is_new = cubes_.reserve(casters) || changes.all || recolored;
  if (is_new) {
    for (std::uint32_t slot = 0; slot < groups.size(); ++slot) write(slot);
  } else {
    for (const std::uint32_t id : changes.ids) write(groups.run_of(id).first);
  }

  const Affine ship = scene.world_from_ship();
  if (is_new || casters != caster_count_ || ship != world_from_ship_) {
    for (std::uint32_t slot = groups.size(); slot < casters; ++slot) {
      cubes_.write(slot, compose(ship, ship_box(slot - groups.size())), kFirstInstanceId, 0);
    }
  }
  caster_count_ = casters;
  world_from_ship_ = ship;
  cubes_.flush();
}

void SceneBuffers::release() {
  cubes_.release();
  instances_.release();
  drop_vertices(nullptr);
  released_ = true;
}

void SceneBuffers::update_meshes(const Scene& scene, bool dark, bool all,
                                 std::span<const Object> changed) {
  drop_vertices(&scene.picker().meshes());
  const Buffer<Draw> before = std::exchange(draws_, {});
  instance_count_ = 0;
  scene.for_each_mesh([&](const Mesh& mesh) {
    const GLuint vertices = vertices_of(mesh);
    const Draw draw{&mesh,
                    vertices,
                    instance_count_,
                    mesh.id,
                    mesh.instance_count(),
                    mesh.geometry->revision()};
    if (vertices != 0 && draws_.push(draw)) instance_count_ += draw.count;
  });
  if (draws_.empty()) return instances_.release();

  all = instances_.reserve(instance_count_) || all;
  for (std::size_t at = 0; at < draws_.size(); ++at) {
    const Draw& draw = draws_[at];
    const auto write = [&](std::uint32_t instance) {
      const Affine box = box_around(*draw.mesh->geometry);
      const bool every = instance == kEveryInstance;
      const std::uint32_t end = every ? draw.count : std::min(instance + 1, draw.count);
      for (std::uint32_t i = every ? 0 : instance; i < end; ++i) {
        const std::uint32_t slot = draw.first + i;
        instances_.write(slot, compose(draw.mesh->placement(i), box), kFirstInstanceId + slot,
                         scene.looks().color({Kind::kMesh, draw.id, i}, dark));
      }
    };
    if (all || at >= before.size() || before[at] != draw) {
      write(kEveryInstance);
      continue;
    }
    for (const Object& object : changed) {
      if (object.id == draw.id) write(object.instance);
    }
  }
  instances_.flush();
}

GLuint SceneBuffers::vertices_of(const Mesh& mesh) {
  // Meshes come in the same order each time, so the search seldom goes far.
  Vertices* found = nullptr;
  for (std::size_t i = 0; i < vertices_.size() && found == nullptr; ++i) {
    const std::size_t at = (last_found_ + i) % vertices_.size();
    if (vertices_[at].geometry == mesh.geometry) found = &vertices_[last_found_ = at];
  }
  if (found == nullptr) {
    if (!vertices_.push({mesh.geometry, mesh.id})) return 0;
    found = vertices_.end() - 1;
    glGenBuffers(1, &found->name);
  } else if (found->revision == mesh.geometry->revision()) {
    return found->name;
  }
  found->revision = mesh.geometry->revision();
  glBindBuffer(GL_ARRAY_BUFFER, found->name);
  upload(*mesh.geometry);
  return found->name;
}

void SceneBuffers::drop_vertices(const Meshes* meshes) {
  std::size_t kept = 0;
  for (const Vertices& each : vertices_) {
    if (meshes != nullptr && meshes->find(each.user) != nullptr) {
      vertices_[kept++] = each;
    } else {
      glDeleteBuffers(1, &each.name);
    }
  }
  vertices_.resize(kept);
}

}  // namespace raypick
