// The app, for web/engine, which is its only caller and checks what it passes. web/engine/module.ts
// describes each function. Whatever is more than a few numbers crosses in one array of doubles.
#include <emscripten/bind.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "bindings/app_instance.h"
#include "bindings/app_numbers.h"
#include "platform/event_queue.h"
#include "scene/ship_mesh.h"

namespace raypick {
namespace {

using Id = std::uint32_t;

View& view(Id id) { return app().view(id); }

Id create_view() { return app().create_view(); }
void destroy_view(Id id) { app().destroy_view(id); }
Id picker_address(Id id) { return reinterpret_cast<Id>(&view(id).scene().picker()); }

void configure(Id id) {
  NumberReader in;
  view(id).configure({.rules = {in.next<Test>(), in.next<bool>()},
                      .paused = in.next<bool>(),
                      .ship = in.next<bool>(),
                      .volumes = in.next<bool>(),
                      .ground = in.next<ViewOptions::Ground>(),
                      .ground_height = in.next()});
}

void set_palette(Id id) {
  NumberReader in;
  view(id).set_palette({in.color(), in.color(), in.color(), in.color(), in.color(), in.color(),
                        in.color(), in.color(), in.next<bool>()});
}

void set_annotations(Id id, Id count) {
  NumberReader in;
  std::vector<Annotation> annotations(count);
  for (Annotation& annotation : annotations) annotation = in.annotation();
  view(id).set_annotations(std::move(annotations));
}

bool set_field(Id id, Id count, Id seed) {
  bool done = false;
  view(id).edit([&](Scene& scene) { done = scene.set_field(count, seed); });
  if (done) view(id).clear_selection();
  return done;
}

void adopt_cubes(Id id) {
  view(id).clear_selection();
  view(id).edit([](Scene& scene) { scene.adopt_cubes(); });
}

void adopt_cube(Id id, Id cube) {
  view(id).edit([cube](Scene& scene) { scene.adopt_cube(cube); });
}

void adopt_camera(Id id) {
  view(id).edit([](Scene& scene) { scene.adopt_camera(); });
}

void frame_field(Id id) {
  view(id).edit([](Scene& scene) { scene.frame_field(); });
}

void place_ship(Id id) {
  view(id).edit([](Scene& scene) { scene.place_ship(NumberReader().ship()); });
}

void reset(Id id) {
  view(id).edit([](Scene& scene) { scene.reset(); });
}

void pointer(Id id) {
  NumberReader in;
  push_pointer({.kind = in.next<Input::Kind>(),
                .touch = in.next<bool>(),
                .view = id,
                .pointer = in.next<std::int32_t>(),
                .x = in.next(),
                .y = in.next()});
  app().handle_input();
}

void wheel(Id id, double pixels) {
  push_wheel(id, pixels);
  app().handle_input();
}

void key(Id id, Id usage, Id down) {
  push_key(id, static_cast<int>(usage), down != 0);
  app().handle_input();
}

void click(Id id) {
  NumberReader in;
  view(id).click({in.next(), in.next()});
}

void zoom(Id id, double factor) { view(id).zoom(factor); }
void advance(Id id, double seconds) { view(id).advance(seconds); }
void release_keys(Id id) { view(id).release_keys(); }
void clear_selection(Id id) { view(id).clear_selection(); }

// The bits of Status in web/engine/module.ts.
Id status(Id id) {
  const Reports reports = view(id).take_reports();
  NumberWriter out;
  out.add(reports.click.value_or(Vec2(0)));
  out.add(reports.hover.value_or(Vec2(0)));
  return (view(id).animating() ? 1 : 0) | (view(id).needs_drawing() ? 2 : 0) |
         (reports.click ? 4 : 0) | (reports.hover ? 8 : 0) | (view(id).hovered() ? 16 : 0);
}

// Each of the next three writes its answer, and returns how many numbers that is.
Id selection(Id id) {
  NumberWriter out;
  if (const std::optional<Mark>& mark = view(id).picked()) out.add(mark->hit());
  return out.size();
}

Id save_state(Id id) {
  NumberWriter out;
  out.add(view(id).state());
  return out.size();
}

Id ship_triangles() {
  NumberWriter out;
  out.add(3.0 * static_cast<double>(ship_mesh().positions.size()));
  for (const Vec3& position : ship_mesh().positions) out.add(position);
  for (const std::uint32_t index : ship_mesh().indices) out.add(index);
  return out.size();
}

bool restore_state(Id id) { return view(id).restore(NumberReader().state()); }

}  // namespace

EMSCRIPTEN_BINDINGS(app) {
  using emscripten::function;
  function("appNumbers", &reserve_numbers);
  function("appShipMesh", &ship_triangles);
  function("viewCreate", &create_view);
  function("viewDestroy", &destroy_view);
  function("viewPicker", &picker_address);
  function("viewConfigure", &configure);
  function("viewSetPalette", &set_palette);
  function("viewSetAnnotations", &set_annotations);
  function("viewSetField", &set_field);
  function("viewAdoptCubes", &adopt_cubes);
  function("viewAdoptCube", &adopt_cube);
  function("viewAdoptCamera", &adopt_camera);
  function("viewFrameField", &frame_field);
  function("viewPlaceShip", &place_ship);
  function("viewReset", &reset);
  function("viewPointer", &pointer);
  function("viewWheel", &wheel);
  function("viewKey", &key);
  function("viewClick", &click);
  function("viewZoom", &zoom);
  function("viewAdvance", &advance);
  function("viewReleaseKeys", &release_keys);
  function("viewClearSelection", &clear_selection);
  function("viewStatus", &status);
  function("viewSelection", &selection);
  function("viewSaveState", &save_state);
  function("viewRestoreState", &restore_state);
}

}  // namespace raypick
