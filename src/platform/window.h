#pragma once

// The page's one SDL window: a canvas whose WebGL2 context draws every view.
namespace raypick {

// Makes the canvas's context current, in place of any earlier one. The first call starts SDL.
bool open_context();

// In device pixels. This discards what was drawn.
void resize_window(int width, int height);

}  // namespace raypick
