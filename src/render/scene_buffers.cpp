#include "render/scene_buffers.h"

#include <algorithm>
#include <array>
#include <utility>

namespace raypick {
namespace {

constexpr std::uint32_t kTrianglesPerUpload = 512;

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
  if (std::exchange(released_, false) || changes.meshes || recolored) update_meshes(scene, dark);

  const CubeGroups& groups = scene.groups();
  const auto write = [&](std::uint32_t slot) {
    const Object cube{Kind::kCube, groups.id_in(slot)};
    cubes_.write(slot, scene.world_from(cube).value_or(Affine(0)), cube.id,
                 scene.looks().color(cube, dark));
  };
  if (cubes_.reserve(groups.size()) || changes.all || recolored) {
    for (std::uint32_t slot = 0; slot < groups.size(); ++slot) write(slot);
  } else {
    for (const std::uint32_t id : changes.ids) write(groups.run_of(id).first);
  }
  cubes_.flush();
}

void SceneBuffers::release() {
  cubes_.release();
  instances_.release();
  drop_vertices(nullptr);
  released_ = true;
}

void SceneBuffers::update_meshes(const Scene& scene, bool dark) {
  drop_vertices(&scene.picker().meshes());
  draws_.resize(0);
  instance_count_ = 0;
  scene.for_each_mesh([&](const Mesh& mesh) {
    const GLuint vertices = vertices_of(mesh);
    if (vertices != 0 && draws_.push({&mesh, vertices, instance_count_})) {
      instance_count_ += mesh.instance_count();
    }
  });
  if (draws_.empty()) return instances_.release();

  instances_.reserve(instance_count_);
  for (const auto& [mesh, vertices, first] : draws_) {
    const Affine box = box_around(*mesh->geometry);
    for (std::uint32_t i = 0; i < mesh->instance_count(); ++i) {
      instances_.write(first + i, compose(mesh->placement(i), box), kFirstInstanceId + first + i,
                       scene.looks().color({Kind::kMesh, mesh->id, i}, dark));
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
