#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pick/picker.h"
#include "scene/cube_groups.h"
#include "scene/lens.h"
#include "scene/object.h"
#include "scene/orbit.h"
#include "scene/ship.h"

namespace raypick {

// A ball around the cubes, and the height of the lowest.
struct Extent {
  Vec3 centre{0};
  double radius = 1;
  double floor = -1;
  double field_radius = 0;  // Zero unless the cubes come from make_field().
};

// Where the things that move by themselves are.
struct Moment {
  double spin = 0;  // Cube 0's angle, in radians.
  ShipPose ship;

  bool operator==(const Moment&) const = default;
};

// All that a seeded field depends on.
struct FieldSeed {
  std::uint32_t count = 0;
  std::uint32_t seed = 0;

  bool operator==(const FieldSeed&) const = default;
};

// The cubes that have changed since they were last drawn.
struct CubeChanges {
  bool all = true;
  std::vector<std::uint32_t> ids;
};

// The demo's world. Its cubes, camera and ship live in one Picker, from which the renderer also
// draws: there is no second copy that could disagree with the picture.
class Scene {
 public:
  static constexpr double kSpinRate = 0.6;  // Radians per second.
  static constexpr Object kSpinner{Kind::kCube, 0};
  static constexpr Object kShip{Kind::kMesh, 0};

  // False, with nothing changed, when memory runs out.
  [[nodiscard]] bool set_field(std::uint32_t count, std::uint32_t seed);

  // Each of these follows an edit that was made to the picker from outside.
  void adopt_cubes();
  void adopt_cube(std::uint32_t id);
  // `given` is the camera in its author's words, which a link repeats. Nothing here reads it.
  void adopt_camera(std::string given = {});

  // Goes back from an adopted camera to the demo's own.
  void frame_field();

  void set_size(const Vec2& size);
  void allow_ship(bool allowed);
  void place_ship(const ShipPose& pose, double scale = 1);
  void set_moment(const Moment& moment);
  // Runs `look` with the moving things and some objects as they were, then puts them back, the
  // ship still in flight.
  void revisit(const Moment& then, std::span<const Placement> placements, FunctionRef<void()> look);
  // Runs `look` while the picker has another viewport and camera.
  void look_through(const Viewport& viewport, const Camera& camera, FunctionRef<void()> look);

  // Runs `move` on the orbit, and returns whether the camera moved.
  bool move_camera(FunctionRef<void(Orbit&)> move);
  void reset();

  void spin(double seconds);
  // `steering` is right, up and away, as the camera sees them, each from -1 to 1.
  void fly(const Vec3& steering, double seconds);
  // Brings the picker's ship up to date after fly(), which a frame calls many times.
  void sync_ship();

  [[nodiscard]] Picker& picker() { return picker_; }
  [[nodiscard]] const Picker& picker() const { return picker_; }
  [[nodiscard]] const Lens& lens() const { return lens_; }
  [[nodiscard]] const Orbit& orbit() const { return orbit_; }
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] const Ship& ship() const { return ship_; }
  [[nodiscard]] const CubeGroups& groups() const { return groups_; }
  [[nodiscard]] double ship_scale() const { return ship_scale_; }
  [[nodiscard]] Affine world_from_ship() const { return ship_.pose().world_from_ship(ship_scale_); }
  [[nodiscard]] bool has_ship() const { return ship_allowed_ && ship_placed_; }
  [[nodiscard]] bool has_spinner() const { return spinner_.has_value(); }
  [[nodiscard]] Moment moment() const { return {spin_, ship_.pose()}; }
  // Empty once the cubes have been edited or replaced from outside.
  [[nodiscard]] const std::optional<FieldSeed>& field() const { return field_; }
  // Empty for the demo's own camera.
  [[nodiscard]] const std::string& given_lens() const { return given_lens_; }
  // Empty if there is no such object, or no longer.
  [[nodiscard]] std::optional<Affine> world_from(const Object& object) const;

  // For a renderer that has drawn none of these cubes.
  void change_all() { changes_ = {}; }
  [[nodiscard]] CubeChanges take_changes() { return std::exchange(changes_, {false, {}}); }

 private:
  void set_spin(double angle);
  void note_change(std::uint32_t id);
  void aim();

  Picker picker_;
  Orbit orbit_;
  Lens lens_{picker_.camera()};
  std::string given_lens_;
  std::optional<FieldSeed> field_;
  Framing framing_;
  Extent extent_;
  CubeGroups groups_;
  CubeChanges changes_;

  std::optional<Affine> spinner_;  // Cube 0 at an angle of zero, if it spins.
  double spin_ = 0;

  Ship ship_;
  ShipPose ship_home_;
  double ship_scale_ = 1;
  bool ship_allowed_ = true;
  bool ship_placed_ = false;
};

}  // namespace raypick
