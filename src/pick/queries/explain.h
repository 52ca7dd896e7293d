// A pick with its working: each value on the way, and why each nearby object was or was not hit.
#pragma once

#include <cstdint>
#include <optional>

#include "pick/picker.h"
#include "pick/queries/report.h"

namespace raypick {

inline constexpr std::size_t kMaxReports = 64;
inline constexpr std::size_t kMaxSteps = 256;

struct Explanation {
  Vec2 centred{0};
  Sightline sightline;  // Its range is narrowed by the query's.
  std::optional<Hit> hit;

  // The objects that the ray meets, nearest first, then those that it passes most closely, and then
  // those behind the eye.
  Buffer<Report> reports;

  // The search of the cubes' tree. It tests `box_tests` boxes and `cube_tests` cubes.
  std::uint32_t box_tests = 0;
  std::uint32_t cube_tests = 0;
  Buffer<Tree::Step> steps;  // The first kMaxSteps, if they were asked for.
};

struct ExplainOptions {
  std::optional<Object> only{};  // Report on this object alone. It must be there.
  bool trace = false;            // Keep the search's steps.
};

// Empty when memory runs out.
std::optional<Explanation> explain(const Picker& picker, const Vec2& pixel, const Query& query = {},
                                   const ExplainOptions& options = {});

}  // namespace raypick
