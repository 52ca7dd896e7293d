#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "app/damage.h"
#include "app/gestures.h"
#include "app/keys.h"
#include "app/selection.h"
#include "platform/input.h"
#include "render/picture.h"
#include "scene/scene.h"

namespace raypick {

// See ViewOptions in web/engine/types.ts.
struct ViewOptions {
  enum class Ground : std::uint8_t { kNone, kUnderCubes, kAtHeight };

  Rules rules;
  bool paused = false;
  bool ship = true;
  bool volumes = true;
  Ground ground = Ground::kUnderCubes;
  double ground_height = 0;

  bool operator==(const ViewOptions&) const = default;
};

// Enough to bring a view back at any size, given its field and options.
struct ViewState {
  CameraPose camera;
  Moment moment;
  std::optional<Shot> shot;
};

// What the page has yet to hear: where a click landed, and where the pointer was when the object
// under it changed.
struct Reports {
  std::optional<Vec2> click;
  std::optional<Vec2> hover;
};

// One element's scene, with the input that drives it and the picture that shows it. It needs
// neither SDL nor a GPU.
class View {
 public:
  // The longest time that one call to advance() makes up for.
  static constexpr double kLongestStep = 2;

  // Runs `change` on the scene, and takes account of whatever it did.
  void edit(FunctionRef<void(Scene&)> change);
  void configure(const ViewOptions& options);
  // `size` is in CSS pixels, and `pixels` in the device's.
  void set_size(const Vec2& size, const glm::ivec2& pixels);
  void set_palette(const Palette& palette);
  void set_annotations(std::vector<Annotation> annotations);

  void handle(const Input& input);
  void click(const Vec2& pixel);
  void zoom(double factor);
  void release_keys() { keys_ = {}; }
  void clear_selection();
  void advance(double seconds);

  [[nodiscard]] ViewState state() const { return {scene_.orbit().pose(), scene_.moment(), shot_}; }
  // False, with nothing changed, if no camera can take the state's pose.
  bool restore(const ViewState& state);

  // Whether advance() would change anything.
  [[nodiscard]] bool animating() const;
  [[nodiscard]] bool needs_drawing() const { return !damage_.empty(); }
  void invalidate() { damage_.add_all(); }

  [[nodiscard]] Scene& scene() { return scene_; }
  [[nodiscard]] const std::optional<Mark>& picked() const { return picked_; }
  [[nodiscard]] const std::optional<Mark>& hovered() const { return hovered_; }
  [[nodiscard]] Reports take_reports() { return std::exchange(reports_, {}); }
  [[nodiscard]] std::vector<PixelRect> take_damage() { return damage_.take(pixels_); }

  // Valid until the view next changes.
  [[nodiscard]] Picture picture();

 private:
  [[nodiscard]] bool spinning() const { return scene_.has_spinner() && !options_.paused; }
  [[nodiscard]] std::optional<double> ground() const;

  void move_camera(const Vec2& angles, const Vec2& heights, double zoom);
  void steer(double seconds);
  void recast();
  void update_hover();
  void damage_object(const Object& object);

  Scene scene_;
  ViewOptions options_;
  glm::ivec2 pixels_{1};
  Palette palette_;
  std::vector<Annotation> annotations_;
  std::vector<Annotation> with_markers_;

  Gestures gestures_;
  Keys keys_;
  Vec2 pointer_{0};
  std::optional<Shot> shot_;
  std::optional<Mark> picked_;
  std::optional<Mark> hovered_;
  Reports reports_;
  Damage damage_;
};

}  // namespace raypick
