#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/view.h"
#include "render/cube_texture.h"
#include "render/gpu.h"

namespace raypick {

// A part of a view's picture that has been drawn, and its left edge along the top of the window.
struct Patch {
  PixelRect part;
  int window_x = 0;
};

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

  // Draws what is out of date. The page must copy the patches before anything else is drawn.
  std::vector<Patch> draw(std::uint32_t id);
  void draw_ids(std::uint32_t id);

  // Forgets everything that lived in a lost context. The next drawings make it again.
  void lose_context();

 private:
  struct Slot {
    View view;
    CubeTexture cubes;
  };

  Gpu& prepare(Slot& slot);
  void fit_window(const glm::ivec2& needed);

  std::vector<std::unique_ptr<Slot>> slots_;
  std::optional<Gpu> gpu_;
  glm::ivec2 window_{1};
  glm::ivec2 lately_needed_{0};
  int drawings_ = 0;  // Since the window's size was last reviewed.
};

}  // namespace raypick
