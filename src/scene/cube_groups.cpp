#include "scene/cube_groups.h"

#include <algorithm>
#include <utility>

namespace raypick {
namespace {

constexpr std::uint32_t kBitsPerAxis = 5;
constexpr std::uint32_t kSide = 1U << kBitsPerAxis;
constexpr std::uint32_t kCells = kSide * kSide * kSide;

// A point's cell in a grid over the cube from -1 to 1.
std::uint32_t cell_of(const Vec3& point) {
  const glm::uvec3 at = glm::clamp((point + 1.0) * (kSide / 2.0), 0.0, kSide - 1.0);
  return at.x + kSide * (at.y + kSide * at.z);
}

// The cell at a step of a Hilbert curve, by Skilling's method. Each touches the one before, so any
// stretch of the curve has a tight box. A Z-order curve jumps.
std::uint32_t cell_at(std::uint32_t step) {
  const std::uint32_t gray = step ^ step >> 1U;
  std::uint32_t at[3] = {};
  for (std::uint32_t level = 0; level < kBitsPerAxis; ++level) {
    const std::uint32_t finer = (1U << level) - 1;
    for (std::uint32_t k = 0; k < 3; ++k) {
      // A set bit mirrors the finer levels, and a clear one swaps two of their axes.
      std::uint32_t& axis = at[2 - k];
      const std::uint32_t bit = gray >> (3 * level + k) & 1U;
      const std::uint32_t swapped = bit == 0 ? (at[0] ^ axis) & finer : 0;
      at[0] ^= bit == 0 ? swapped : finer;
      axis ^= swapped | bit << level;
    }
  }
  return at[0] + kSide * (at[1] + kSide * at[2]);
}

}  // namespace

void leave_out(CubeRuns& runs, const CubeRun& gap) {
  CubeRuns kept;
  for (const CubeRun& run : runs) {
    if (run.first < gap.first) kept.push_back({run.first, std::min(run.end, gap.first)});
    if (run.end > gap.end) kept.push_back({std::max(run.first, gap.end), run.end});
  }
  runs = std::move(kept);
}

void CubeGroups::arrange(const Cubes& cubes, const Vec3& centre, double radius) {
  const std::uint32_t count = cubes.size();
  ids_ = std::vector<std::uint32_t>(count);
  slots_ = std::vector<std::uint32_t>(count);
  groups_ = std::vector<Bounds>((count + kGroupSize - 1) / kGroupSize);

  // A counting sort, during which slots_ holds each cube's cell. A few cubes all share cell 0.
  const bool sorted = count > kFewCubes && radius > 0;
  std::vector<std::uint32_t> next_slot(sorted ? kCells : 1);
  for (std::uint32_t id = 0; sorted && id < count; ++id) {
    slots_[id] = cell_of((cubes.at(id)[3] - centre) / radius);
    ++next_slot[slots_[id]];
  }
  std::uint32_t taken = 0;
  for (std::uint32_t step = 0; step < next_slot.size(); ++step) {
    taken += std::exchange(next_slot[cell_at(step)], taken);
  }
  for (std::uint32_t id = 0; id < count; ++id) {
    slots_[id] = next_slot[slots_[id]]++;
    ids_[slots_[id]] = id;
    follow(id, cubes.at(id));
  }
}

void CubeGroups::follow(std::uint32_t id, const Affine& cube) {
  if (id == size()) {
    if (id % kGroupSize == 0) groups_.emplace_back();
    ids_.push_back(id);
    slots_.push_back(id);
  }
  groups_[slots_[id] / kGroupSize].add(cube);
}

void CubeGroups::refit(const Cubes& cubes) {
  for (Bounds& group : groups_) group = {};
  for (std::uint32_t id = 0; id < cubes.size(); ++id) follow(id, cubes.at(id));
}

CubeRuns CubeGroups::within(const Frustum& frustum) const {
  const std::uint32_t count = size();
  CubeRuns runs;
  for (std::uint32_t first = 0; first < count; first += kGroupSize) {
    const Bounds& group = groups_[first / kGroupSize];
    const auto excludes = [&](const Plane& plane) {
      // The height of the box's highest corner.
      const Vec3 terms = glm::max(plane.normal * group.low, plane.normal * group.high);
      return terms.x + terms.y + terms.z + plane.offset < 0;
    };
    if (group.empty() || std::any_of(frustum.begin(), frustum.end(), excludes)) continue;
    // Drawing one group too many is cheaper than another draw call.
    if (runs.empty() || runs.back().end + kGroupSize < first) runs.push_back({first, first});
    runs.back().end = std::min(first + kGroupSize, count);
  }
  return runs;
}

}  // namespace raypick
