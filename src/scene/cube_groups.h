#pragma once

#include <cstdint>
#include <vector>

#include "pick/camera/camera.h"
#include "pick/objects/cubes.h"
#include "scene/extent.h"

namespace raypick {

// The cubes in the slots from `first` up to `end`.
struct CubeRun {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};
using CubeRuns = std::vector<CubeRun>;

void leave_out(CubeRuns& runs, const CubeRun& gap);

// The order in which cubes are drawn. Neighbours in space get neighbouring slots, so a small part
// of the picture needs only a few runs of them, found without looking at any one cube.
class CubeGroups {
 public:
  static constexpr std::uint32_t kGroupSize = 64;
  // Up to this many cubes stay in the order of their ids.
  static constexpr std::uint32_t kFewCubes = 256;

  // O(n). The cubes' centres are expected within `radius` of `centre`.
  void arrange(const Cubes& cubes, const Vec3& centre, double radius);

  // Takes account of one cube that has moved, and keeps its slot, or of one that is new.
  void follow(std::uint32_t id, const Affine& cube);
  // The same for all of them.
  void refit(const Cubes& cubes);

  // A removed cube keeps its slot, so there may be more of these than ids.
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ids_.size()); }
  [[nodiscard]] std::uint32_t id_in(std::uint32_t slot) const { return ids_[slot]; }
  [[nodiscard]] CubeRun run_of(std::uint32_t id) const { return {slots_[id], slots_[id] + 1}; }

  // Ascending runs that hold every cube with any part in the frustum, and some others.
  [[nodiscard]] CubeRuns within(const Frustum& frustum) const;

 private:
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> slots_;
  std::vector<Bounds> groups_;
};

}  // namespace raypick
