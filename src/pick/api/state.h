// What stands behind a public Picker.
#pragma once

#include <memory>

// The private headers come first: after the public one, their names would be ambiguous.
#include "pick/picker.h"

#include "raypick/raypick.h"

namespace raypick::api {

struct Picker::State {
  ::raypick::Picker scene;
  bool has_viewport = false;
};

using StatePointer = std::unique_ptr<Picker::State>;

// Each refuses a picker that was moved from.
const ::raypick::Picker& for_ray(const StatePointer& state);
const ::raypick::Picker& for_pixel(const StatePointer& state);  // It needs a viewport.
::raypick::Picker& for_edit(const StatePointer& state);         // No query of it may be running.

// Notes, while it lives, that this thread is in a query of the scene.
class RunningQuery {
 public:
  explicit RunningQuery(const ::raypick::Picker& scene);
  RunningQuery(const RunningQuery&) = delete;
  RunningQuery& operator=(const RunningQuery&) = delete;
  ~RunningQuery();
};

}  // namespace raypick::api
