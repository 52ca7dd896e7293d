// The public Picker's geometries, meshes and instances.
#include "pick/api/checks.h"

namespace raypick::api {
namespace {

constexpr std::size_t kMaxCorners = 3 * std::size_t{kMaxTriangles};

Meshes& meshes_with(const StatePointer& state, Id id) {
  Meshes& meshes = for_edit(state).meshes();
  if (meshes.find(id) == nullptr) refuse("id", "that of a mesh in this picker", id);
  return meshes;
}

Meshes& meshes_with_geometry(const StatePointer& state, Id id, const char* name) {
  Meshes& meshes = for_edit(state).meshes();
  if (meshes.find_geometry(id) == nullptr) refuse(name, "that of a geometry in this picker", id);
  return meshes;
}

// Of the vertices that `primitives` keeps.
Vectors copy_positions(const Positions& positions, const Primitives& primitives) {
  Vectors copy;
  check_memory(copy.allocate(primitives.kept_count(), positions.has_doubles
                                                          ? Vectors::Precision::kDouble
                                                          : Vectors::Precision::kSingle));
  for (Id i = 0; i < copy.size(); ++i)
    copy.set(i, ::raypick::Vec3(read(positions, primitives.source(i))));
  return copy;
}

Id index_at(const Indices& indices, std::size_t place) {
  if (!indices.has_32_bits) return static_cast<const std::uint16_t*>(indices.first)[place];
  Id index = 0;
  std::memcpy(&index, static_cast<const char*>(indices.first) + sizeof index * place, sizeof index);
  return index;
}

// The new id, if any. This explains the failures that several edits share.
Id finish(const Result& result) {
  if (result.status == Status::kTooMany) {
    refuse("A picker holds at most 1000000 geometries, and as many meshes. Remove one first.");
  }
  if (result.status == Status::kTooManyInstances) {
    refuse("A picker holds at most " + show(kMaxInstances) + " instances. Remove a mesh first.");
  }
  if (result.status == Status::kTooFar) {
    refuse("The matrices take instance " + show(result.number) + " past 1e15.");
  }
  check_memory(static_cast<bool>(result));
  return result.number;
}

Id finish_geometry(const Result& result, const Positions& positions) {
  if (result.status == Status::kBadPosition) {
    check_vector(read(positions, result.number), element("positions", result.number).c_str());
  }
  return finish(result);
}

MeshChanges check_changes(const MeshOptions& options, const std::string& name) {
  MeshChanges changes;
  changes.pickable = options.pickable;
  if (options.matrix) changes.matrix = check_affine(*options.matrix, name + ".matrix");
  if (options.side) {
    changes.side =
        check_enum<::raypick::Side>(*options.side, Side::kBack, (name + ".side").c_str());
  }
  if (options.size)
    changes.style = Style{check_not_negative(*options.size, (name + ".size").c_str())};
  if (!options.matrices) return changes;

  const std::string list = name + ".matrices";
  check_array(*options.matrices, kMaxInstances, list.c_str());
  Vectors& copy = changes.matrices.emplace();
  check_memory(copy.allocate(4 * options.matrices->count, Vectors::Precision::kSingle));
  for (std::size_t i = 0; i < options.matrices->count; ++i) {
    const Mat4 given = read(*options.matrices, i);
    const std::optional<Affine> good = Packing().unpack(&given[0][0]);
    const Affine matrix = good ? *good : check_affine(given, element(list, i));
    check_memory(copy.prepare_for(matrix));
    copy.set_matrix(i, matrix);
  }
  return changes;
}

void finish_instance(const Result& result, Id instance) {
  if (result.status == Status::kWrongCount) {
    refuse("instance", "below the mesh's count of " + show(result.number), instance);
  }
  finish(result);
}

}  // namespace

Id Picker::add_geometry(const Positions& positions, const std::optional<Indices>& indices,
                        Primitive primitive) {
  Meshes& meshes = for_edit(state_).meshes();
  Primitives primitives;
  primitives.primitive =
      check_enum<::raypick::Primitive>(primitive, Primitive::kPoints, "primitive");
  check_array(positions, kMaxCorners, "positions");
  const std::size_t corners = indices ? indices->count : positions.count;
  check_count(corners, primitives.corners() * std::size_t{kMaxTriangles},
              indices ? "indices" : "positions");
  if (corners % primitives.corners() != 0) {
    refuse(indices ? "The count of indices" : "Without indices, the count of positions",
           "a multiple of " + show(primitives.corners()), static_cast<double>(corners));
  }

  if (indices) {
    Buffer<Id>& copy = primitives.indices.emplace();
    check_memory(copy.grow(corners));
    for (std::size_t place = 0; place < corners; ++place) copy[place] = index_at(*indices, place);
  }
  const Result kept = primitives.keep_used(static_cast<Id>(positions.count));
  if (indices && kept.status == Status::kBadIndex) {
    refuse(element("indices", kept.number),
           "below the count of positions, " + std::to_string(positions.count),
           index_at(*indices, kept.number));
  }
  finish(kept);
  primitives.positions = copy_positions(positions, primitives);
  return finish_geometry(meshes.add_geometry(std::move(primitives)), positions);
}

void Picker::update_geometry(Id id, const Positions& positions) {
  Meshes& meshes = meshes_with_geometry(state_, id, "id");
  check_array(positions, kMaxCorners, "positions");
  const Primitives& primitives = meshes.find_geometry(id)->primitives();
  if (positions.count != primitives.given_count) {
    refuse("The count of positions", show(primitives.given_count) + ", as before",
           static_cast<double>(positions.count));
  }
  const Result result = meshes.update_geometry(id, copy_positions(positions, primitives));
  if (result.status == Status::kTooFar) {
    refuse("positions take mesh " + show(result.number) + " past 1e15.");
  }
  finish_geometry(result, positions);
}

void Picker::remove_geometry(Id id) {
  const Result result = meshes_with_geometry(state_, id, "id").remove_geometry(id);
  if (result.status == Status::kInUse) {
    refuse("Geometry " + show(id) + " is used by mesh " + show(result.number) +
           ". Remove that first.");
  }
}

Id Picker::add_mesh(Id geometry, const MeshOptions& options) {
  Meshes& meshes = meshes_with_geometry(state_, geometry, "geometry");
  return finish(meshes.add(geometry, check_changes(options, "options")));
}

void Picker::update_mesh(Id id, const MeshOptions& changes) {
  finish(meshes_with(state_, id).update(id, check_changes(changes, "changes")));
}

void Picker::update_instance(Id id, Id instance, const Mat4& matrix) {
  Meshes& meshes = meshes_with(state_, id);
  finish_instance(meshes.update_instance(id, instance, check_affine(matrix, "matrix"), {}),
                  instance);
}

void Picker::set_instance_pickable(Id id, Id instance, bool pickable) {
  finish_instance(meshes_with(state_, id).update_instance(id, instance, {}, pickable), instance);
}

void Picker::remove_mesh(Id id) { finish(meshes_with(state_, id).remove(id)); }

}  // namespace raypick::api
