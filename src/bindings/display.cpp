// The calls of web/wasm/display.ts.
#include <cstdint>
#include <string>
#include <vector>

#include "bindings/app_instance.h"
#include "bindings/wire.h"
#include "platform/window.h"

namespace raypick {
namespace {

using Id = std::uint32_t;

struct Patch {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

void gain_context(bool can_poll) { app().gain_context(can_poll); }
void lose_context() { app().lose_context(); }

void resize_view(Id view, const Vec2& size, const Vec2& pixels) {
  app().view(view).set_size(size, glm::ivec2(pixels));
}

void invalidate_view(Id view) { app().view(view).invalidate(); }
Readiness prepare_view(Id view, bool wait) { return app().prepare(view, wait); }
std::string shader_log() { return app().shader_log(); }

void draw_view(Id view) { app().draw(view); }

std::vector<Patch> drawn_patches() {
  std::vector<Patch> patches;
  for (const PixelRect& part : app().drawn_parts()) {
    patches.push_back({part.low.x, part.low.y, part.size().x, part.size().y});
  }
  return patches;
}

void draw_view_ids(Id view) { app().draw_ids(view); }

}  // namespace

#include "boundary/display.h"

}  // namespace raypick
