#include "scene/cube_groups.h"

#include <algorithm>
#include <utility>

namespace raypick {
namespace {

constexpr std::uint32_t kBitsPerAxis = 5;
constexpr std::uint32_t kCells = 1U << (3 * kBitsPerAxis);

// A point's cell, numbered along a Z-order curve through the cube from -1 to 1.
std::uint32_t cell_of(const Vec3& point) {
  constexpr double kSide = 1U << kBitsPerAxis;
  const glm::uvec3 at = glm::clamp((point + 1.0) * (kSide / 2), 0.0, kSide - 1);
  std::uint32_t cell = 0;
  for (std::uint32_t bit = 0; bit < kBitsPerAxis; ++bit) {
    const std::uint32_t mask = 1U << bit;
    cell |= ((at.x & mask) | (at.y & mask) << 1U | (at.z & mask) << 2U) << (2 * bit);
  }
  return cell;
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
  for (std::uint32_t& slot : next_slot) taken += std::exchange(slot, taken);
  for (std::uint32_t id = 0; id < count; ++id) {
    slots_[id] = next_slot[slots_[id]]++;
    ids_[slots_[id]] = id;
    follow(id, cubes.at(id));
  }
}

void CubeGroups::follow(std::uint32_t id, const Affine& cube) {
  Bounds& group = groups_[slots_[id] / kGroupSize];
  const Vec3 half = half_extent(cube);
  group = {glm::min(group.low, cube[3] - half), glm::max(group.high, cube[3] + half)};
}

CubeRuns CubeGroups::within(const Frustum& frustum) const {
  const auto count = static_cast<std::uint32_t>(ids_.size());
  CubeRuns runs;
  for (std::uint32_t first = 0; first < count; first += kGroupSize) {
    const Bounds& group = groups_[first / kGroupSize];
    const auto excludes = [&](const Plane& plane) {
      // The height of the box's highest corner.
      const Vec3 terms = glm::max(plane.normal * group.low, plane.normal * group.high);
      return terms.x + terms.y + terms.z + plane.offset < 0;
    };
    if (std::any_of(frustum.begin(), frustum.end(), excludes)) continue;
    // Drawing one group too many is cheaper than another draw call.
    if (runs.empty() || runs.back().end + kGroupSize < first) runs.push_back({first, first});
    runs.back().end = std::min(first + kGroupSize, count);
  }
  return runs;
}

}  // namespace raypick
