// How an edit ended. Unless that is kOk, it changed nothing.
#pragma once

#include <cstdint>

namespace raypick {

enum class Status : std::uint8_t {
  kOk,  // The number is the new id, if the edit made one.
  kOutOfMemory,
  kTooMany,  // The picker holds its limit of cubes, geometries or meshes.
  kTooManyInstances,
  kUnknownId,    // Of the cube, geometry or mesh.
  kInUse,        // The number is a mesh that uses the geometry.
  kWrongCount,   // The number is how many vertices, matrices or instances there are.
  kBadIndex,     // The number is its place among the indices.
  kBadPosition,  // The number is the vertex.
  kBadMatrix,    // The number is the instance.
  kTooFar,       // A matrix moves an object past kMaxCoordinate. The number is the instance.
  kNoPose,       // The cube was given as a matrix.
};

struct [[nodiscard]] Result {
  Status status = Status::kOk;
  std::uint32_t number = 0;

  explicit operator bool() const { return status == Status::kOk; }
};

}  // namespace raypick
