// A pick with its working: each value on the way, and why each nearby object was or was not hit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pick/picker.h"
#include "pick/shapes/gap.h"

namespace raypick {

inline constexpr std::size_t kMaxReports = 64;
inline constexpr std::size_t kMaxSteps = 256;

enum class Outcome : std::uint8_t { kHit, kHidden, kBeside, kBehind, kClipped, kFiltered };
enum class ClippedBy : std::uint8_t { kNear, kFar, kViewport };

struct TriangleReport {
  std::uint32_t index = 0;
  Triangle corners{};  // In the world.
  Vec3 weights{0};
};

struct Report {
  Kind kind = Kind::kCube;
  std::uint32_t id = 0;
  Outcome outcome = Outcome::kBeside;
  std::optional<ClippedBy> clipped_by;
  std::optional<Hit> crossing;   // Where the line meets it, whether or not that counts.
  std::optional<Gap> gap;        // If the line does not meet it.
  std::optional<Ray> local_ray;  // For a cube that is not singular, in its volume's space.
  std::optional<SlabWorking> slabs;
  std::optional<SphereWorking> sphere;
  std::optional<TriangleReport> triangle;
};

struct Explanation {
  Vec2 centred{0};
  Sightline sightline;
  std::optional<Hit> hit;

  // The objects that the line meets, nearest first, and then those that it passes most closely.
  Buffer<Report> reports;

  // The search of the cubes' tree. It tests `box_tests` boxes and `cube_tests` cubes.
  std::uint32_t box_tests = 0;
  std::uint32_t cube_tests = 0;
  Buffer<Tree::Step> steps;  // The first kMaxSteps, if they were asked for.
};

struct ExplainOptions {
  std::optional<std::uint32_t> cube{};  // Report on this cube alone.
  bool trace = false;                   // Keep the search's steps.
};

// Empty when memory runs out.
std::optional<Explanation> explain(const Picker& picker, const Vec2& pixel, const Query& query = {},
                                   const ExplainOptions& options = {});

}  // namespace raypick
