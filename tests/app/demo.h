#pragma once

#include <gtest/gtest.h>

#include "app/view.h"

namespace raypick {

struct ViewState {
  CameraPose camera;
  Moment moment;
};

// A view of 30 cubes at 800 × 600, paused, with the input that a page would send it.
class Demo : public View {
 public:
  explicit Demo(const ViewOptions& options = {.paused = true}) {
    set_size({800, 600}, {800, 600});
    configure(options);
    EXPECT_TRUE(set_field({30, 7}));
  }

  ViewState state() { return {scene().orbit().pose(), scene().moment()}; }

  void mouse(Input::Kind kind, const Vec2& at) { handle({.kind = kind, .x = at.x, .y = at.y}); }

  void press(Control control) { handle({.kind = Input::Kind::kKeyDown, .control = control}); }
  void release(Control control) { handle({.kind = Input::Kind::kKeyUp, .control = control}); }

  void run(double seconds, int frames) {
    for (int i = 0; i < frames; ++i) advance(seconds / frames);
  }

  Vec2 pixel_of(const Vec3& point) { return scene().picker().project(point).pixel; }
  Vec2 cube_pixel(std::uint32_t id) { return pixel_of(scene().picker().cubes().at(id)[3]); }
  Vec2 ship_pixel() { return pixel_of(state().moment.ship.position); }

  // Replaces the field, and looks along +z from (0, 0, -10) with a field of view of 90°.
  void show(const std::vector<Vec3>& centres) {
    std::vector<Affine> cubes(centres.size(), Affine(1));
    for (std::size_t id = 0; id < cubes.size(); ++id) cubes[id][3] = centres[id];
    edit([&](Scene& scene) {
      EXPECT_TRUE(scene.picker().set_cubes(cubes));
      scene.adopt(Edit::kSetCubes);
      scene.picker().set_camera(*Camera::from_description({.fov = 90}, 4.0 / 3));
      scene.adopt_camera();
    });
  }
};

}  // namespace raypick
