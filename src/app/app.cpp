#include "app/app.h"

#include "platform/event_queue.h"
#include "render/renderer.h"

namespace raypick {

std::uint32_t App::create_view() {
  std::uint32_t id = 0;
  while (id < slots_.size() && slots_[id]) ++id;
  if (id == slots_.size()) slots_.emplace_back();
  slots_[id] = std::make_unique<Slot>();
  return id;
}

void App::destroy_view(std::uint32_t id) {
  slots_[id].reset();
  while (!slots_.empty() && !slots_.back()) slots_.pop_back();
}

void App::handle_input() {
  while (const std::optional<Input> input = poll_input()) {
    if (input->view < slots_.size() && slots_[input->view]) view(input->view).handle(*input);
  }
}

void App::gain_context(bool can_poll) {
  can_poll_ = can_poll;
  // Every picture needs this one, and the driver can work on it while the page builds the rest.
  gpu().programs().request(Shader::kCube);
}

void App::lose_context() {
  gpu_.reset();
  for (const std::unique_ptr<Slot>& slot : slots_) {
    if (!slot) continue;
    slot->buffers.release();
    slot->view.invalidate();
  }
}

Readiness App::prepare(std::uint32_t id, bool wait) {
  if (!view(id).needs_drawing()) return Readiness::kUpToDate;
  Programs& programs = gpu().programs();
  // Compiling is most of the wait for the page's first frame, and a third of it is for the ground
  // and its shadows. That frame shows what can be picked, and they follow in the next.
  ground_follows_ =
      !has_drawn_ && !wait && has_shadows(view(id).scene()) && view(id).picture().ground;
  const std::vector<Shader> needed = shaders_for(picture_of(id));
  for (const Shader shader : needed) programs.request(shader);
  for (const Shader shader : needed) {
    if (!wait && programs.is_compiling(shader)) return Readiness::kCompiling;
    if (!programs.finish(shader)) return Readiness::kRejected;
  }
  // The first hover will want this one. Here it is compiled in the background, and last.
  if (can_poll_ && !ground_follows_) programs.request(Shader::kOverlay);
  return Readiness::kReady;
}

std::vector<PixelRect> App::draw(std::uint32_t id) {
  std::vector<PixelRect> parts = view(id).take_damage();
  const Picture picture = picture_of(id);
  const SceneBuffers& buffers = upload(id, picture);
  for (const PixelRect& part : parts) draw_picture(gpu(), buffers, picture, part);
  has_drawn_ = true;
  if (ground_follows_) view(id).invalidate();
  return parts;
}

void App::draw_ids(std::uint32_t id) {
  const Picture picture = view(id).picture();
  raypick::draw_ids(gpu(), upload(id, picture), picture);
}

Gpu& App::gpu() { return gpu_ ? *gpu_ : gpu_.emplace(can_poll_); }

Picture App::picture_of(std::uint32_t id) {
  Picture picture = view(id).picture();
  if (ground_follows_) picture.ground.reset();
  return picture;
}

const SceneBuffers& App::upload(std::uint32_t id, const Picture& picture) {
  slots_[id]->buffers.update(view(id).scene(), picture.palette.dark);
  return slots_[id]->buffers;
}

}  // namespace raypick
