#include "scene/scene.h"

#include <algorithm>
#include <cmath>

#include "scene/field.h"
#include "scene/ship_mesh.h"

namespace raypick {
namespace {

constexpr Vec3 kSpinAxis{2.0 / 7, 6.0 / 7, 3.0 / 7};
constexpr double kShipHeading = 0.9;
constexpr std::size_t kMostSingleChanges = 64;

Extent extent_of(const Cubes& cubes) {
  Vec3 low(kInfinity);
  Vec3 high(-kInfinity);
  for (std::uint32_t id = 0; id < cubes.size(); ++id) {
    const Affine cube = cubes.at(id);
    const Vec3 half = half_extent(cube);
    if (half == Vec3(0)) continue;
    low = glm::min(low, cube[3] - half);
    high = glm::max(high, cube[3] + half);
  }
  if (low.x > high.x) return {};
  return {(low + high) / 2.0, glm::distance(low, high) / 2, low.y};
}

}  // namespace

bool Scene::set_field(std::uint32_t count, std::uint32_t seed) {
  const Field field = make_field(std::min(count, kMaxFieldCubes), seed);
  std::vector<Affine> cubes(field.cubes.size());
  double lowest = field.ship.y - field.ship_scale + 1;
  for (std::size_t id = 0; id < cubes.size(); ++id) {
    cubes[id] = from_pose(field.cubes[id].position, field.cubes[id].rotation, Vec3(1));
    lowest = std::min(lowest, cubes[id][3].y);
  }
  if (!picker_.set_cubes(cubes)) return false;

  field_ = {count, seed};
  changes_ = {};
  const double radius = field.framing.radius;
  extent_ = {Vec3(0), 1.02 * radius + 2, lowest - 2, radius};
  groups_.arrange(picker_.cubes(), extent_.centre, extent_.radius);
  spinner_ = cubes.empty() ? std::nullopt : std::optional(cubes[0]);
  spin_ = 0;
  place_ship({field.ship, kShipHeading, 0}, field.ship_scale);
  framing_ = field.framing;
  if (!orbit_.is_adopted()) frame_field();
  return true;
}

void Scene::adopt_cubes() {
  field_.reset();
  changes_ = {};
  extent_ = extent_of(picker_.cubes());
  groups_.arrange(picker_.cubes(), extent_.centre, extent_.radius);
  spinner_.reset();
  ship_placed_ = false;
  sync_ship();
  // A camera that is still at home may want another target.
  if (orbit_.is_adopted() && orbit_.pose() == orbit_.home_pose()) adopt_camera(given_lens_);
}

void Scene::adopt_cube(std::uint32_t id) {
  if (id >= picker_.cubes().size()) return;
  field_.reset();
  if (id == 0) spinner_.reset();
  const Affine cube = picker_.cubes().at(id);
  const double reach = glm::distance(cube[3], extent_.centre) + glm::length(half_extent(cube));
  extent_.radius = std::max(extent_.radius, reach);
  note_change(id);
}

void Scene::adopt_camera(std::string given) {
  given_lens_ = std::move(given);
  orbit_.adopt(picker_.camera(), extent_.centre, extent_.radius);
  aim();
}

void Scene::frame_field() {
  given_lens_.clear();
  orbit_.frame(framing_);
  aim();
}

void Scene::set_size(const Vec2& size) {
  picker_.set_viewport({0, 0, size.x, size.y});
  aim();
}

void Scene::allow_ship(bool allowed) {
  ship_allowed_ = allowed;
  sync_ship();
}

void Scene::place_ship(const ShipPose& pose, double scale) {
  ship_scale_ = scale;
  ship_home_ = pose;
  ship_ = Ship(pose);
  ship_placed_ = true;
  sync_ship();
}

void Scene::set_moment(const Moment& moment) {
  set_spin(moment.spin);
  if (!(moment.ship == ship_.pose())) ship_ = Ship(moment.ship);
  sync_ship();
}

void Scene::revisit(const Moment& then, std::span<const Placement> placements,
                    FunctionRef<void()> look) {
  const Moment now = moment();
  const Ship flying = ship_;
  set_moment(then);
  std::vector<Placement> displaced;
  for (const auto& [object, then_at] : placements) {
    const std::optional<Affine> now_at = world_from(object);
    if (object.kind != Kind::kCube || !now_at || *now_at == then_at) continue;
    if (picker_.cubes().update(object.id, then_at)) displaced.push_back({object, *now_at});
  }
  look();
  // These were stored a moment ago, so they need no more memory.
  for (const auto& [object, now_at] : displaced) (void)picker_.cubes().update(object.id, now_at);
  ship_ = flying;
  set_moment(now);
}

void Scene::look_through(const Viewport& viewport, const Camera& camera, FunctionRef<void()> look) {
  const Viewport own = picker_.viewport();
  picker_.set_viewport(viewport);
  picker_.set_camera(camera);
  look();
  picker_.set_viewport(own);
  aim();
}

std::optional<Affine> Scene::world_from(const Object& object) const {
  if (object == kShip && has_ship()) return world_from_ship();
  const Cubes& cubes = picker_.cubes();
  if (object.kind == Kind::kCube && cubes.has(object.id)) return cubes.at(object.id);
  return std::nullopt;
}

bool Scene::move_camera(FunctionRef<void(Orbit&)> move) {
  const CameraPose before = orbit_.pose();
  move(orbit_);
  if (orbit_.pose() == before) return false;
  aim();
  return true;
}

void Scene::reset() {
  orbit_.reset();
  aim();
  ship_ = Ship(ship_home_);
  sync_ship();
}

void Scene::spin(double seconds) {
  const double angle = spin_ + kSpinRate * seconds;
  set_spin(angle - 2 * kPi * std::floor(angle / (2 * kPi)));
}

void Scene::fly(const Vec3& steering, double seconds) {
  if (!has_ship()) return;
  // Level directions. Seen from straight above, "away" is the top of the picture.
  const Vec3 level{1, 0, 1};
  const Vec3 away = (lens_.forward - lens_.up * lens_.forward.y * (lens_.up.y < 0 ? -1.0 : 1.0));
  Vec3 wish{0, steering.y, 0};
  if (lens_.right * level != Vec3(0)) wish += unit(lens_.right * level) * steering.x;
  if (away * level != Vec3(0)) wish += unit(away * level) * steering.z;
  wish /= std::max(glm::length(wish), 1.0);
  // About four seconds to cross the picture, however far the camera is.
  const double speed = std::max(orbit_.pose().distance() / 4.5, 3.0);
  ship_.fly(wish, speed, extent_.centre, 1.5 * extent_.radius + 6, seconds);
}

void Scene::sync_ship() {
  // An absent ship has no instance, and keeps its id.
  MeshChanges changes{.matrix = world_from_ship(), .count = has_ship() ? 1 : 0};
  Meshes& meshes = picker_.meshes();
  if (meshes.find(kShip.id) != nullptr) {
    (void)meshes.update(kShip.id, std::move(changes));
  } else if (auto triangles = Triangles::from(ship_mesh().positions, ship_mesh().indices)) {
    (void)meshes.add(std::move(*triangles), std::move(changes));
  }
}

void Scene::set_spin(double angle) {
  if (!spinner_ || angle == spin_) return;
  const Vec4 turn{kSpinAxis * std::sin(angle / 2), std::cos(angle / 2)};
  if (!picker_.cubes().update(0, compose(from_pose(Vec3(0), turn, Vec3(1)), *spinner_))) return;
  spin_ = angle;
  note_change(0);
}

void Scene::note_change(std::uint32_t id) {
  groups_.follow(id, picker_.cubes().at(id));
  std::vector<std::uint32_t>& ids = changes_.ids;
  if (changes_.all || std::find(ids.begin(), ids.end(), id) != ids.end()) return;
  ids.push_back(id);
  if (ids.size() > kMostSingleChanges) changes_ = {};
}

void Scene::aim() {
  picker_.set_camera(orbit_.camera(picker_.viewport().aspect()));
  lens_ = Lens(picker_.camera());
}

}  // namespace raypick
