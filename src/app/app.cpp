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
  // Most first pictures need this one, and the driver can work on it while the page builds the
  // rest. Without the flush it would wait to be sent with the first frame.
  gpu().programs().request(Shader::kPlainCube);
  glFlush();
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
  Picture& picture = prepared_.emplace(view(id).picture());
  // Compiling is most of the wait for the page's first frame, and over half of it is for the ship,
  // the ground and the shadows. Unless the driver has those ready too, they follow in the next.
  scenery_follows_ = !has_drawn_ && !wait && picture.ground && has_shadows(picture.scene) &&
                     !(can_poll_ && programs.poll(shaders_for(picture)));
  if (scenery_follows_) {
    picture.ground.reset();
    picture.ship = false;
  }
  const std::vector<Shader> needed = shaders_for(picture);
  if (!programs.poll(needed) && !wait) return Readiness::kCompiling;
  for (const Shader shader : needed) {
    if (!programs.finish(shader)) return Readiness::kRejected;
  }
  // The first hover will want this one. Here it is compiled in the background, and last.
  if (can_poll_) programs.request(Shader::kOverlay);
  return Readiness::kReady;
}

void App::draw(std::uint32_t id) {
  if (!prepared_) return;
  drawn_ = view(id).take_damage();
  draw_picture(gpu(), upload(id, *prepared_), *prepared_, drawn_);
  prepared_.reset();
  has_drawn_ = true;
  if (scenery_follows_) view(id).invalidate();
}

void App::draw_ids(std::uint32_t id) {
  const Picture picture = view(id).picture();
  raypick::draw_ids(gpu(), upload(id, picture), picture);
}

Gpu& App::gpu() { return gpu_ ? *gpu_ : gpu_.emplace(can_poll_); }

const SceneBuffers& App::upload(std::uint32_t id, const Picture& picture) {
  slots_[id]->buffers.update(view(id).scene(), picture.palette.dark);
  return slots_[id]->buffers;
}

}  // namespace raypick
