// The window, its context and the drawing of views, for web/engine/display.ts.
#include <emscripten/bind.h>

#include <cstdint>

#include "bindings/app_instance.h"
#include "bindings/app_numbers.h"
#include "platform/window.h"

namespace raypick {
namespace {

using Id = std::uint32_t;

void lose_context() { app().lose_context(); }
void invalidate(Id id) { app().view(id).invalidate(); }
void draw_ids(Id id) { app().draw_ids(id); }

void set_size(Id id) {
  NumberReader in;
  const Vec2 size{in.next(), in.next()};
  app().view(id).set_size(size, {in.next<int>(), in.next<int>()});
}

Id draw(Id id) {
  NumberWriter out;
  for (const Patch& patch : app().draw(id)) {
    out.add(patch.window_x);
    out.add(Vec2(patch.part.low));
    out.add(Vec2(patch.part.size()));
  }
  return out.size();
}

}  // namespace

EMSCRIPTEN_BINDINGS(display) {
  using emscripten::function;
  function("appOpenWindow", &open_window);
  function("appLoseContext", &lose_context);
  function("viewSetSize", &set_size);
  function("viewInvalidate", &invalidate);
  function("viewDraw", &draw);
  function("viewDrawIds", &draw_ids);
}

}  // namespace raypick
