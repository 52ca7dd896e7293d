#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/view.h"
#include "render/gpu.h"
#include "render/scene_buffers.h"

namespace raypick {

enum class Readiness : std::uint8_t { kUpToDate, kCompiling, kRejected, kReady };

// Every view on the page, and the one window that draws them in turn. A browser keeps only about
// sixteen WebGL contexts.
class App {
 public:
  // Ids are used again after destroy_view().
  std::uint32_t create_view();
  void destroy_view(std::uint32_t id);
  [[nodiscard]] View& view(std::uint32_t id) { return slots_[id]->view; }

  // Hands everything in SDL's queue to its view.
  void handle_input();

  // Call these for each new or restored context, and for each lost one.
  void gain_context(bool can_poll);
  void lose_context();

  // Whether a view has anything to draw, and the programs for it. They are compiled side by side,
  // and waited for only if `wait` is set or the driver cannot say how far it is.
  Readiness prepare(std::uint32_t id, bool wait);
  // Why the answer was kRejected: the program's name, and the driver's log.
  [[nodiscard]] std::string shader_log() { return gpu().programs().failure(); }

  // Draws the parts that are out of date into the bound framebuffer. The view must be the one that
  // was last prepared, and may since have been invalidated, but not changed.
  void draw(std::uint32_t id);
  [[nodiscard]] const std::vector<PixelRect>& drawn_parts() const { return drawn_; }
  void draw_ids(std::uint32_t id);

 private:
  struct Slot {
    View view;
    SceneBuffers buffers;
  };

  Gpu& gpu();
  const SceneBuffers& upload(std::uint32_t id, const Picture& picture);

  std::vector<std::unique_ptr<Slot>> slots_;
  std::optional<Gpu> gpu_;
  std::optional<Picture> prepared_;
  std::vector<PixelRect> drawn_;
  bool can_poll_ = false;
  bool has_drawn_ = false;
  bool scenery_follows_ = false;  // Whether `prepared_` leaves out the ship and the ground.
};

}  // namespace raypick
