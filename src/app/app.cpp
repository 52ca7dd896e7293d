#include "app/app.h"

#include "platform/event_queue.h"
#include "platform/window.h"
#include "render/renderer.h"

namespace raypick {
namespace {

constexpr int kDrawingsBetweenReviews = 20;

}  // namespace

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
  if (!slots_.empty()) return;
  // The window's pixels are given back. The programs stay, since the next view would wait for them.
  window_ = glm::ivec2(1);
  resize_window(1, 1);
}

void App::handle_input() {
  while (const std::optional<Input> input = poll_input()) {
    if (input->view < slots_.size() && slots_[input->view]) view(input->view).handle(*input);
  }
}

std::vector<Patch> App::draw(std::uint32_t id) {
  Slot& slot = *slots_[id];
  std::vector<Patch> patches;
  glm::ivec2 needed{0};
  for (const PixelRect& part : slot.view.take_damage()) {
    patches.push_back({part, needed.x});
    needed = {needed.x + (part.size().x + 1) / 2 * 2, glm::max(needed.y, part.size().y)};
  }
  if (patches.empty()) return patches;

  fit_window(needed);
  Gpu& gpu = prepare(slot);
  const Picture picture = slot.view.picture();
  for (const Patch& patch : patches) {
    draw_picture(gpu, picture, patch.part, {patch.window_x, window_.y});
  }
  return patches;
}

void App::draw_ids(std::uint32_t id) {
  raypick::draw_ids(prepare(*slots_[id]), view(id).picture());
}

void App::lose_context() {
  gpu_.reset();
  for (const std::unique_ptr<Slot>& slot : slots_) {
    if (!slot) continue;
    slot->cubes.release();
    slot->view.invalidate();
  }
}

Gpu& App::prepare(Slot& slot) {
  if (!gpu_) gpu_.emplace();
  Scene& scene = slot.view.scene();
  slot.cubes.bind(scene, scene.take_changes());
  return *gpu_;
}

// The browser resolves and copies the whole window whatever part of it was drawn, so a small one is
// quicker. Resizing is slow too: the window grows at once, and shrinks only when it has long been
// far too large.
void App::fit_window(const glm::ivec2& needed) {
  const glm::ivec2 rounded = (needed + 31) / 32 * 32;
  lately_needed_ = glm::max(lately_needed_, rounded);
  glm::ivec2 size = glm::max(window_, rounded);
  if (++drawings_ == kDrawingsBetweenReviews) {
    if (2 * lately_needed_.x * lately_needed_.y < size.x * size.y) size = lately_needed_;
    lately_needed_ = glm::ivec2(0);
    drawings_ = 0;
  }
  if (size != window_) resize_window(size.x, size.y);
  window_ = size;
}

}  // namespace raypick
