#pragma once

#include "app/app.h"

namespace raypick {

// The module's one App, which lives as long as the page.
inline App& app() {
  static App* const instance = new App;
  return *instance;
}

}  // namespace raypick
