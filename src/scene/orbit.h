#pragma once

#include <optional>

#include "pick/camera/camera.h"
#include "scene/field.h"

namespace raypick {

struct CameraPose {
  Vec3 position{0, 0, -10};
  Vec3 target{0};

  bool operator==(const CameraPose&) const = default;
  [[nodiscard]] double distance() const { return glm::distance(position, target); }
};

// Moves a camera about a target, starting from a home camera. The camera is a function of home and
// pose alone, so a saved pose brings it back exactly, and at home it is the one that was given.
class Orbit {
 public:
  // Home is the demo's own camera. Its eye is the same at any aspect. Its lens widens to fit the
  // scene, but in an upright window it lets a field's sides go: the whole would be a thin band.
  void frame(const Framing& framing);

  // Home is somebody else's camera. One given as matrices has no target, and takes the point of
  // its line of sight that is nearest to `subject`, or failing that one `fallback` units ahead.
  void adopt(const Camera& camera, const Vec3& subject, double fallback);

  // Radians. Positive angles carry the eye to the picture's right and top.
  void turn(const Vec2& angles);
  void slide(const Vec3& by);
  // Multiplies the distance to the target, within limits.
  void zoom(double factor);
  // If `point` is out of the picture, turns or slides until it is well inside.
  void bring_into_view(const Vec3& point, double aspect);
  void reset() { pose_ = home_pose_; }

  // False, with nothing changed, if no camera can take that pose.
  bool set_pose(const CameraPose& pose);

  [[nodiscard]] const CameraPose& pose() const { return pose_; }
  [[nodiscard]] const CameraPose& home_pose() const { return home_pose_; }
  [[nodiscard]] bool is_adopted() const { return !framing_; }
  [[nodiscard]] bool is_at_home() const { return pose_ == home_pose_; }
  [[nodiscard]] bool frames_field() const { return framing_ && framing_->is_field; }
  [[nodiscard]] Camera camera(double aspect) const;
  // Empty if no camera can take that pose.
  [[nodiscard]] std::optional<Camera> camera_at(const CameraPose& pose, double aspect) const;

 private:
  [[nodiscard]] Mat3 axes_at(const CameraPose& pose) const;

  std::optional<Framing> framing_ = Framing{};
  Camera home_;
  CameraPose home_pose_;
  CameraPose pose_;
  Vec3 pole_{0, 1, 0};     // The axis of the orbit, toward the top of the picture.
  double right_sign_ = 1;  // Whether pole × forward is the picture's right or its left.
};

}  // namespace raypick
