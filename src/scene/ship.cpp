#include "scene/ship.h"

#include <algorithm>
#include <cmath>

namespace raypick {
namespace {

constexpr double kResponse = 9;  // Per second: everything closes on its goal at this rate.
constexpr double kSteepestBank = 0.9;
constexpr double kAtRest = 0.02;

// The same angle, from -π to π.
double wrap(double angle) { return angle - 2 * kPi * std::floor(angle / (2 * kPi) + 0.5); }

}  // namespace

Affine ShipPose::world_from_ship(double scale) const {
  const Vec3 nose{std::sin(heading), 0, std::cos(heading)};
  const Vec3 wing = Vec3(nose.z, 0, -nose.x) * std::cos(bank) - Vec3(0, std::sin(bank), 0);
  return {scale * wing, scale * glm::cross(nose, wing), scale * nose, position};
}

void Ship::fly(const Vec3& wish, double top_speed, const Vec3& anchor, double leash,
               double seconds) {
  const bool steered = wish != Vec3(0);
  if (!steered && !moving_) return;

  // The exact solution of v' = kResponse · (goal − v), so the length of a step does not matter.
  const double closed = 1 - std::exp(-kResponse * seconds);
  const Vec3 goal = wish * top_speed;
  const double reach = std::max(leash, glm::distance(pose_.position, anchor));
  pose_.position += goal * seconds + (velocity_ - goal) * (closed / kResponse);
  velocity_ += (goal - velocity_) * closed;
  const double away = glm::distance(pose_.position, anchor);
  if (away > reach) pose_.position = anchor + (pose_.position - anchor) * (reach / away);

  if (wish.x != 0 || wish.z != 0) course_ = std::atan2(wish.x, wish.z);
  const double turn = wrap(course_ - pose_.heading);
  pose_.heading = wrap(pose_.heading + turn * closed);
  pose_.bank += (std::clamp(1.5 * turn, -kSteepestBank, kSteepestBank) - pose_.bank) * closed;
  thrust_ += ((steered ? 1 : 0) - thrust_) * closed;

  moving_ = steered || thrust_ + std::abs(turn) + std::abs(pose_.bank) > kAtRest;
  if (!moving_) *this = Ship({pose_.position, pose_.heading, 0});
}

}  // namespace raypick
