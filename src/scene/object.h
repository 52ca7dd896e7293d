#pragma once

#include <cstdint>

#include "pick/hit.h"

namespace raypick {

// Names one thing in a scene, wherever it has moved to.
struct Object {
  Kind kind = Kind::kCube;
  std::uint32_t id = 0;
  std::uint32_t instance = 0;  // Of a mesh.

  bool operator==(const Object&) const = default;
};

inline Object object_of(const Hit& hit) { return {hit.kind, hit.id}; }

// Where an object stands, or once stood.
struct Placement {
  Object object;
  Affine world_from_object{1};
};

}  // namespace raypick
