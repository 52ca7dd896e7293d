#include "pick/math/circle.h"

namespace raypick {

std::optional<Vec3> cheapest_on_circle(const Plane& plane, double radius_squared,
                                       FunctionRef<double(const Vec3&)> cost) {
  const double size_squared = radius_squared - plane.offset * plane.offset;
  if (!(size_squared >= 0) || plane.normal == Vec3(0)) return std::nullopt;
  const Vec3 centre = plane.normal * -plane.offset;
  const double size = std::sqrt(size_squared);
  // Turns a unit spoke by about `angle`, which is close enough for a search and needs no sine.
  const auto turn = [&](const Vec3& spoke, double angle) {
    return glm::normalize(spoke + glm::cross(plane.normal, spoke) * angle);
  };

  Vec3 best = perpendicular(plane.normal);
  double least = kInfinity;
  const auto consider = [&](const Vec3& spoke) {
    const double value = cost(centre + spoke * size);
    if (!(value < least)) return false;
    least = value;
    best = spoke;
    return true;
  };

  constexpr int kSamples = 64;
  constexpr double kSampleAngle = 0.1;
  Vec3 spoke = best;
  for (int i = 0; i < kSamples; ++i, spoke = turn(spoke, kSampleAngle)) consider(spoke);
  if (least == kInfinity) return std::nullopt;

  double angle = kSampleAngle;
  for (int round = 0; round < 200 && angle > 1e-12; ++round) {
    if (!consider(turn(best, angle)) && !consider(turn(best, -angle))) angle /= 2;
  }
  return centre + best * size;
}

}  // namespace raypick
