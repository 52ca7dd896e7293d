#include "scene/field.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "scene/random.h"

namespace raypick {
namespace {

constexpr double kRoomPerCube = 110;  // The radius cubed, for each cube.
constexpr double kCubeRadius = 1.75;  // Just over √3.
constexpr double kShipClearance = 2.7;

// The camera looks down at the slope of a 5-12-13 triangle, which needs no sine.
constexpr Vec3 kForward{0, -5.0 / 13, 12.0 / 13};
constexpr Vec3 kUp{0, 12.0 / 13, 5.0 / 13};

// This many cubes also keep out of each other's way on screen.
constexpr std::size_t kSpreadCubes = 48;

// The centres placed so far, in cells as wide as the spacing, so that a clash is found in O(1).
class Neighbours {
 public:
  explicit Neighbours(const Vec3& reach)
      : corner_(-reach - kFieldSpacing), cells_(cell_of(reach) + 2) {
    last_in_cell_.resize(index_of(cells_ - 1) + 1);
    // The middle comes first, where a clash is likeliest, then the six cells on its faces.
    std::size_t filled = 0;
    for (int axes_moved = 0; axes_moved <= 3; ++axes_moved) {
      for (int cell = 0; cell < 27; ++cell) {
        const glm::ivec3 step = glm::ivec3(cell % 3, cell / 3 % 3, cell / 9) - 1;
        if (step.x * step.x + step.y * step.y + step.z * step.z == axes_moved) {
          steps_[filled++] = index_of(step);
        }
      }
    }
  }

  [[nodiscard]] bool crowd(const Vec3& centre) const {
    const std::size_t home = index_of(cell_of(centre));
    for (const std::size_t step : steps_) {
      for (std::uint32_t n = last_in_cell_[home + step]; n != 0; n = entries_[n - 1].previous) {
        // Written out, since a build for size calls GLM's operators instead of inlining them.
        const Vec3& other = entries_[n - 1].centre;
        const double x = other.x - centre.x;
        const double y = other.y - centre.y;
        const double z = other.z - centre.z;
        if (x * x + y * y + z * z < kFieldSpacing * kFieldSpacing) return true;
      }
    }
    return false;
  }

  void add(const Vec3& centre) {
    std::uint32_t& last = last_in_cell_[index_of(cell_of(centre))];
    entries_.push_back({centre, last});
    last = static_cast<std::uint32_t>(entries_.size());
  }

 private:
  struct Entry {
    Vec3 centre;
    std::uint32_t previous;  // In the same cell, counting from 1.
  };

  [[nodiscard]] glm::ivec3 cell_of(const Vec3& point) const {
    return glm::max(glm::ivec3((point - corner_) / kFieldSpacing), 1);
  }
  [[nodiscard]] std::size_t index_of(const glm::ivec3& cell) const {
    const int index = cell.x + cells_.x * (cell.y + cells_.y * cell.z);
    return static_cast<std::size_t>(index);
  }

  Vec3 corner_;
  glm::ivec3 cells_;
  std::array<std::size_t, 27> steps_{};  // To the cells around one. Backward steps wrap round.
  std::vector<std::uint32_t> last_in_cell_;
  std::vector<Entry> entries_;
};

// A ball as the framing camera sees it, at a depth of 1.
struct Disc {
  Vec2 centre;
  double radius;
  double depth;
};

Disc seen_from(const Vec3& eye, const Vec3& centre, double radius) {
  const Vec3 ahead = centre - eye;
  const double depth = glm::dot(ahead, kForward);
  return {Vec2(ahead.x, glm::dot(ahead, kUp)) / depth, radius / depth, depth};
}

bool overlap(const Disc& a, const Disc& b, double share) {
  return glm::distance(a.centre, b.centre) < share * (a.radius + b.radius);
}

// The first two discs are the ship and cube 0, which must stay in full view. The others are asked
// for less room as the attempts mount, so the search always ends.
bool blocks_view(const Disc& disc, const std::vector<Disc>& discs, int attempt) {
  const double share = discs.size() < kSpreadCubes ? 1 - attempt / 400.0 : 0;
  for (std::size_t i = 0; i < discs.size() && (i < 2 || share > 0); ++i) {
    const bool hides = i < 2 && disc.depth < discs[i].depth;
    if (overlap(disc, discs[i], hides ? 1 : share)) return true;
  }
  return false;
}

Vec3 in_unit_ball(Random& random) {
  for (;;) {
    // Braces fix the order of the draws.
    const Vec3 point{random.signed_unit(), random.signed_unit(), random.signed_unit()};
    if (glm::dot(point, point) <= 1) return point;
  }
}

// A uniform point of the four-dimensional ball is a uniform rotation.
Vec4 any_rotation(Random& random) {
  for (;;) {
    const Vec4 q{random.signed_unit(), random.signed_unit(), random.signed_unit(),
                 random.signed_unit()};
    const double length_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (length_squared > 0.01 && length_squared <= 1) return q;
  }
}

double radius_for(std::uint32_t count) {
  double radius = 9;
  while (radius * radius * radius < kRoomPerCube * (count + 4.0)) radius += 0.25;
  return radius;
}

}  // namespace

Field make_field(std::uint32_t count, std::uint32_t seed) {
  Field field;
  const double radius = radius_for(count);
  const Vec3 eye = -2.75 * radius * kForward;
  field.framing = {eye, Vec2(0), radius};
  field.ship = {0, -0.12 * radius, -0.66 * radius};
  field.ship_scale = std::max(radius / 18, 1.0);
  const double ship_clearance = kShipClearance * field.ship_scale;
  field.cubes.reserve(count);

  std::vector<Disc> discs;
  const auto show = [&](const Vec3& centre, double size) {
    const Disc disc = seen_from(eye, centre, size);
    field.framing.half_view =
        glm::max(field.framing.half_view, glm::abs(disc.centre) + disc.radius);
    if (discs.size() < kSpreadCubes) discs.push_back(disc);
  };
  show(field.ship, ship_clearance);

  Random random(seed);
  Neighbours neighbours((kFieldMiddle + kFieldShape) * radius);
  while (field.cubes.size() < count) {
    Vec3 centre(0);
    for (int attempt = 0; !field.cubes.empty(); ++attempt) {
      centre = (kFieldMiddle + in_unit_ball(random) * kFieldShape) * radius;
      if (neighbours.crowd(centre)) continue;
      if (glm::distance(centre, field.ship) < ship_clearance + kCubeRadius) continue;
      if (!blocks_view(seen_from(eye, centre, kCubeRadius), discs, attempt)) break;
    }
    field.cubes.push_back({centre, any_rotation(random)});
    neighbours.add(centre);
    show(centre, kCubeRadius);
  }
  return field;
}

}  // namespace raypick
