#include "pick/api/state.h"

#include "pick/api/checks.h"

namespace raypick::api {
namespace {

// A query, and the 16 that its callbacks may nest. Each holds a search on the stack.
thread_local std::array<const ::raypick::Picker*, 17> running{};
thread_local std::size_t running_count = 0;

}  // namespace

Picker::Picker() : state_(std::make_unique<State>()) {}
Picker::Picker(Picker&& other) noexcept = default;
Picker& Picker::operator=(Picker&& other) noexcept = default;
Picker::~Picker() = default;

const ::raypick::Picker& for_ray(const StatePointer& state) {
  if (!state) refuse("This picker was moved from. Assign another to it first.");
  return state->scene;
}

const ::raypick::Picker& for_pixel(const StatePointer& state) {
  const ::raypick::Picker& scene = for_ray(state);
  if (!state->has_viewport) refuse("This query needs a viewport. Call set_viewport() first.");
  return scene;
}

::raypick::Picker& for_edit(const StatePointer& state) {
  const auto* const scene = &for_ray(state);
  if (std::count(running.data(), running.data() + running_count, scene) > 0) {
    refuse("options.filter and options.accept may not edit the picker. Edit it after the query.");
  }
  return state->scene;
}

RunningQuery::RunningQuery(const ::raypick::Picker& scene) {
  if (running_count == running.size()) {
    refuse("options.filter and options.accept may nest queries 16 deep, but go deeper.");
  }
  running[running_count++] = &scene;
}

RunningQuery::~RunningQuery() { --running_count; }

}  // namespace raypick::api
