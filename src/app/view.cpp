#include "app/view.h"

#include <algorithm>
#include <cmath>

#include "app/markers.h"
#include "scene/ship_mesh.h"

namespace raypick {
namespace {

constexpr Object kSpinner{Kind::kCube, 0};
constexpr Object kShip{Kind::kMesh, 0};

// Time passes in slices no longer than this, so that slow and fast frames trace the same path.
constexpr double kSlice = 0.002;

constexpr double kRadiansPerDrag = 3.2;  // For a drag as long as the view is high.
constexpr double kZoomPerWheelPixel = 0.0015;
// Each second that a key is held: radians, heights of the view, and the zoom's logarithm.
constexpr double kKeyTurn = 1.3;
constexpr double kKeySlide = 0.4;
constexpr double kKeyZoom = 1.2;

std::optional<Object> object_of(const std::optional<Mark>& mark) {
  return mark ? std::optional(mark->object()) : std::nullopt;
}

}  // namespace

void View::edit(FunctionRef<void(Scene&)> change) {
  change(scene_);
  invalidate();
  if (object_of(picked_) == kShip && !scene_.has_ship()) clear_selection();
  update_hover();
}

void View::configure(const ViewOptions& options) {
  if (options == options_) return;
  const bool same_rules = options.rules == options_.rules;
  options_ = options;
  edit([&](Scene& scene) { scene.allow_ship(options.ship); });
  if (!same_rules) recast();
}

void View::set_size(const Vec2& size, const glm::ivec2& pixels) {
  pixels_ = pixels;
  edit([&](Scene& scene) { scene.set_size(size); });
}

void View::set_palette(const Palette& palette) {
  if (palette == palette_) return;
  palette_ = palette;
  invalidate();
}

void View::set_annotations(std::vector<Annotation> annotations) {
  if (annotations == annotations_) return;
  annotations_ = std::move(annotations);
  invalidate();
}

void View::handle(const Input& input) {
  if (input.kind == Input::Kind::kWheel) {
    zoom(std::exp(std::clamp(input.y * kZoomPerWheelPixel, -1.0, 1.0)));
  } else if (input.kind == Input::Kind::kKeyDown && input.control == Control::kReset) {
    edit([](Scene& scene) { scene.reset(); });
  } else if (input.kind == Input::Kind::kKeyDown || input.kind == Input::Kind::kKeyUp) {
    keys_.set(input.control, input.kind == Input::Kind::kKeyDown);
  } else {
    const Gesture gesture = gestures_.handle(input);
    pointer_ = {input.x, input.y};
    // The scene follows the pointer, so the camera goes the other way.
    const Vec2 per_pixel = Vec2(-1, 1) / scene_.picker().viewport().height;
    move_camera(gesture.orbit * per_pixel * kRadiansPerDrag, gesture.slide * per_pixel,
                gesture.zoom);
    update_hover();
    if (gesture.click && scene_.picker().viewport().contains(*gesture.click)) click(*gesture.click);
  }
}

void View::click(const Vec2& pixel) {
  shot_ = shot_through(scene_, options_.rules, pixel);
  reports_.click = pixel;
  recast();
}

void View::zoom(double factor) {
  move_camera(Vec2(0), Vec2(0), factor);
  update_hover();
}

void View::clear_selection() {
  shot_.reset();
  recast();
}

void View::advance(double seconds) {
  if (!animating() || !(seconds > 0)) return;
  seconds = std::min(seconds, kLongestStep);
  const bool ray_was_shown = picked_ && !picked_->has_moved(scene_);

  if (spinning()) {
    damage_object(kSpinner);
    scene_.spin(seconds);
    damage_object(kSpinner);
  }

  const bool flying = scene_.has_ship() && (keys_.moving() || scene_.ship().moving());
  if (flying) damage_object(kShip);
  const int slices = static_cast<int>(std::ceil(seconds / kSlice));
  for (int i = 0; i < slices && (keys_.moving() || scene_.ship().moving()); ++i) {
    steer(seconds / slices);
  }
  scene_.sync_ship();
  if (flying) damage_object(kShip);

  if (ray_was_shown && picked_ && picked_->has_moved(scene_)) invalidate();
  update_hover();
}

bool View::restore(const ViewState& state) {
  bool possible = false;
  scene_.move_camera([&](Orbit& orbit) { possible = orbit.set_pose(state.camera); });
  if (!possible) return false;
  edit([&](Scene& scene) { scene.set_moment(state.moment); });
  shot_ = state.shot;
  if (shot_) {
    // A state keeps no range. If the camera has not moved since the shot, it still knows it.
    const Picker& picker = scene_.picker();
    const Sightline line = picker.sightline(picker.project(shot_->ray.at(1)).pixel);
    const bool same = glm::distance(line.ray.at(1), shot_->ray.at(1)) < 1e-6 &&
                      glm::distance(line.ray.origin, shot_->ray.origin) < 1e-6;
    shot_->range = same ? line.range : Range{};
  }
  recast();
  return true;
}

bool View::animating() const {
  return spinning() || keys_.moving() || (scene_.has_ship() && scene_.ship().moving());
}

Picture View::picture() {
  with_markers_ = annotations_;
  add_flames(with_markers_, scene_);
  if (hovered_ && (!picked_ || hovered_->hit().point != picked_->hit().point)) {
    HitMarker(scene_, hovered_->now(scene_), false).add_to(with_markers_, palette_);
  }
  if (picked_ && shot_) {
    if (!picked_->has_moved(scene_)) {
      add_ray(with_markers_, palette_, shot_->ray.origin, picked_->hit().point);
    }
    HitMarker(scene_, picked_->now(scene_), true).add_to(with_markers_, palette_);
  }
  return {.scene = scene_,
          .palette = palette_,
          .pixels = pixels_,
          .ground = ground(),
          .test = options_.volumes ? options_.rules.test_in_force() : Test::kExact,
          .only_cube_0 = options_.rules.classic,
          .hovered = object_of(hovered_),
          .picked = object_of(picked_),
          .annotations = with_markers_};
}

std::optional<double> View::ground() const {
  if (options_.ground == ViewOptions::Ground::kNone) return std::nullopt;
  const bool fixed = options_.ground == ViewOptions::Ground::kAtHeight;
  return fixed ? options_.ground_height : scene_.extent().floor;
}

void View::move_camera(const Vec2& angles, const Vec2& heights, double zoom) {
  const Lens& lens = scene_.lens();
  const double height = lens.height_at(scene_.orbit().pose().target);
  const Vec3 slide = (lens.right * heights.x + lens.up * heights.y) * height;
  const bool moved = scene_.move_camera([&](Orbit& orbit) {
    orbit.turn(angles);
    if (heights != Vec2(0)) orbit.slide(slide);
    orbit.zoom(zoom);
  });
  if (moved) invalidate();
}

void View::steer(double seconds) {
  using C = Control;
  const Vec2 arrows = seconds * Vec2(keys_.axis(C::kCameraLeft, C::kCameraRight),
                                     keys_.axis(C::kCameraDown, C::kCameraUp));
  const bool orbiting = keys_.held(C::kShift);
  move_camera(arrows * (orbiting ? kKeyTurn : 0), arrows * (orbiting ? 0 : kKeySlide),
              std::exp(kKeyZoom * seconds * keys_.axis(C::kZoomIn, C::kZoomOut)));
  scene_.fly({keys_.axis(C::kLeft, C::kRight), keys_.axis(C::kSink, C::kRise),
              keys_.axis(C::kBack, C::kForward)},
             seconds);
  keys_.advance(seconds);
}

void View::recast() {
  const bool had_pick = picked_.has_value();
  picked_ = shot_ ? cast(scene_, options_.rules, *shot_) : std::nullopt;
  if (had_pick || picked_) invalidate();
}

void View::update_hover() {
  const std::optional<Vec2> pointer = gestures_.hover();
  const auto shot = pointer ? shot_through(scene_, options_.rules, *pointer) : std::nullopt;
  const std::optional<Mark> mark = shot ? cast(scene_, options_.rules, *shot) : std::nullopt;
  if (object_of(mark) != object_of(hovered_)) {
    reports_.hover = pointer_;
  } else if (!mark || !hovered_ || mark->hit().point == hovered_->now(scene_).origin) {
    hovered_ = mark;
    return;
  }
  if (hovered_) damage_object(hovered_->object());
  hovered_ = mark;
  if (hovered_) damage_object(hovered_->object());
}

// Everything that is drawn for an object: its volume, its shadow and its markers.
void View::damage_object(const Object& object) {
  const Cubes& cubes = scene_.picker().cubes();
  Vec3 centre = scene_.ship().pose().position;
  Vec3 half(kShipRadius * scene_.ship_scale());
  if (object.kind == Kind::kCube) {
    if (object.id >= cubes.size()) return;
    centre = cubes.at(object.id)[3];
    half = half_extent(cubes.at(object.id));
  }
  // An annotation may put any test's volume around it.
  const bool sphere = options_.rules.test_in_force() == Test::kSphere || !annotations_.empty();
  damage_.add(scene_, pixels_, centre, half * (sphere ? 1.74 : 1), 1);

  for (const std::optional<Mark>* mark : {&hovered_, &picked_}) {
    if (!*mark || (*mark)->object() != object) continue;
    const HitMarker marker(scene_, (*mark)->now(scene_), mark == &picked_);
    damage_.add(scene_, pixels_, marker.centre(), marker.half(), HitMarker::kStrokeReach);
  }

  const bool moves = object == kShip || (object == kSpinner && spinning());
  const std::optional<double> floor = ground();
  if (!moves || !floor || cubes.size() > kMostShadows) return;
  // At least the blur that shaders/shadow.vert gives it.
  const double blur = 0.1 * std::max(half.x, half.z) + 0.08 * std::abs(centre.y - *floor);
  damage_.add(scene_, pixels_, {centre.x, *floor, centre.z}, {half.x + blur, 0, half.z + blur}, 1);
}

}  // namespace raypick
