// What a pick asks, and what it answers.
#pragma once

#include <cstdint>
#include <tuple>

#include "pick/math/function_ref.h"
#include "pick/math/space.h"

namespace raypick {

enum class Kind : std::uint8_t { kCube, kMesh };

// The volume that stands for a cube. Meshes always use their triangles.
enum class Test : std::uint8_t {
  kExact,
  kSphere,       // Through the corners: radius sqrt(3) in the cube's own space.
  kInnerSphere,  // Touching the faces: radius 1.
  kAabb,         // The tightest box along the world's axes.
  kTriangles,    // The cube's twelve triangles.
};

// Returns false to pass over an object. It refers to a callable, which must outlive the query.
using Filter = FunctionRef<bool(Kind, std::uint32_t)>;

struct Query {
  Test test = Test::kExact;
  Filter filter{};
  double radius = 0;  // In pixels. Only pick() and explain() use it.
  bool cubes_only = false;

  [[nodiscard]] bool accepts(Kind kind, std::uint32_t id) const {
    return !filter || filter(kind, id);
  }
};

struct Hit {
  Kind kind = Kind::kCube;
  std::uint32_t id = 0;
  std::uint32_t triangle = 0;  // Of a mesh.
  double distance = 0;
  Vec3 point{0};
  Vec3 normal{0};
  double offset = -1;  // Pixels from the pointer if Query::radius found the hit, else negative.
};

// The order of hits: nearest first, then cubes before meshes, then by id and triangle.
inline bool comes_before(const Hit& a, const Hit& b) {
  return std::tie(a.distance, a.kind, a.id, a.triangle) <
         std::tie(b.distance, b.kind, b.id, b.triangle);
}

}  // namespace raypick
