#pragma once

#include <cstdint>
#include <optional>

#include "platform/input.h"

// SDL's event queue. SDL listens to nothing on the page: each element pushes its own input here,
// marked with its view, and the app polls it back out.
namespace raypick {

void push_pointer(const Input& input);
void push_wheel(std::uint32_t view, double pixels);

// `usage` is the key's position as a USB usage id, which is what an SDL_Scancode is.
void push_key(std::uint32_t view, int usage, bool down);

std::optional<Input> poll_input();

}  // namespace raypick
