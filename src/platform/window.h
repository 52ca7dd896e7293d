#pragma once

// The page's one SDL window: a canvas outside the document, whose WebGL2 context draws every view.
namespace raypick {

// Starts SDL and makes the context current. False if the browser gives no WebGL2.
bool open_window();

// In device pixels. This discards what was drawn.
void resize_window(int width, int height);

}  // namespace raypick
