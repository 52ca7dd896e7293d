// What a pick asks, and what it answers.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>

#include "pick/math/function_ref.h"
#include "pick/math/space.h"

namespace raypick {

inline constexpr std::size_t kMaxClipPlanes = 64;

enum class Kind : std::uint8_t { kCube, kMesh };

// What a geometry is made of. Lines and points are thin: they have no surface for a ray to cross.
enum class Primitive : std::uint8_t { kTriangles, kLines, kPoints };

constexpr unsigned corner_count(Primitive primitive) {
  return 3 - static_cast<unsigned>(primitive);
}

// The volume that stands for a cube. Meshes always use their primitives.
enum class Test : std::uint8_t {
  kExact,
  kSphere,       // Through the corners: radius sqrt(3) in the cube's own space.
  kInnerSphere,  // Touching the faces: radius 1.
  kAabb,         // The tightest box along the world's axes.
  kTriangles,    // The cube's twelve triangles.
};

// Which faces count. A front face's normal points against the ray.
enum class Side : std::uint8_t { kBoth, kFront, kBack };

inline Side opposite(Side side) {
  return side == Side::kBoth ? side : side == Side::kFront ? Side::kBack : Side::kFront;
}

inline bool is_culled(Side side, bool is_front) {
  return side == (is_front ? Side::kBack : Side::kFront);
}

// A cube, or one instance of a mesh. Their order settles ties.
struct Object {
  Kind kind = Kind::kCube;
  std::uint32_t id = 0;
  std::uint32_t instance = 0;

  auto operator<=>(const Object&) const = default;
};

// Where a ray meets a surface, before it is known to count.
struct Crossing {
  double distance = 0;
  Vec3 normal{0};  // Outward, of any length: in a cube's own space, or for a mesh in the world.
  bool is_front = true;
  std::uint32_t triangle = 0;
  Vec3 weights{0};
};

// It may shorten the range that is being searched.
using OnCrossing = const FunctionRef<void(const Crossing&)>&;

struct Hit {
  Kind kind = Kind::kCube;
  Primitive primitive = Primitive::kTriangles;
  std::uint32_t id = 0;
  std::uint32_t instance = 0;  // Of a mesh, as are the triangle and the weights.
  std::uint32_t triangle = 0;  // Or the segment, or the vertex, as `primitive` says.
  double distance = 0;
  Vec3 point{0};
  Vec3 normal{0};
  Vec3 weights{0};     // Barycentric, of the triangle's corners.
  double offset = -1;  // Pixels from the pointer if Query::radius found the hit, else negative.

  [[nodiscard]] Object object() const { return {kind, id, instance}; }
};

// Each returns false to pass over an object, or over one crossing. They refer to callables, which
// must outlive the query.
using Filter = FunctionRef<bool(const Object&)>;
using Accept = FunctionRef<bool(const Hit&)>;

// Returns true to answer for a pixel in the picker's place. It gets the hit if that won a tie.
using TakeOver = FunctionRef<bool(const Vec2& pixel, const std::optional<Hit>& tied)>;

// Each query reads the options that make sense for it.
struct Query {
  Test test = Test::kExact;
  Filter filter{};
  double radius = 0;  // In pixels.
  bool cubes_only = false;
  Side side = Side::kBoth;        // For cubes, and for meshes that name none.
  Range range = kWholeLine;       // It narrows the camera's.
  std::span<const Plane> clip{};  // At most kMaxClipPlanes, with normals of any length.
  Accept accept{};
  bool every = false;       // Every crossing, and not one for each object.
  bool contained = false;   // Only objects that are wholly inside a region.
  bool visible = false;     // Only what a pick gives at the centre of some pixel of a region.
  bool primitives = false;  // Also list what is selected of each mesh.
  double threshold = 0;     // How far lines and points may be from a ray that has no pixel.
  // Makes `visible` follow a renderer's picture of meshes: see visible.h.
  TakeOver take_over{};
};

}  // namespace raypick
