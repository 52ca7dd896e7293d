#include "platform/event_queue.h"

#include <SDL.h>

#include <cstring>

namespace raypick {
namespace {

// SDL's mouse events hold whole pixels, and its buttons have no position of their own. A pointer
// therefore travels as a user event, in the room that every event has after its common fields.
constexpr std::size_t kPayload = sizeof(SDL_CommonEvent);
static_assert(kPayload + sizeof(Input) <= sizeof(SDL_Event));

Control control_at(SDL_Scancode position) {
  switch (position) {
    case SDL_SCANCODE_W:
      return Control::kForward;
    case SDL_SCANCODE_S:
      return Control::kBack;
    case SDL_SCANCODE_A:
      return Control::kLeft;
    case SDL_SCANCODE_D:
      return Control::kRight;
    case SDL_SCANCODE_E:
      return Control::kRise;
    case SDL_SCANCODE_Q:
      return Control::kSink;
    case SDL_SCANCODE_UP:
      return Control::kCameraUp;
    case SDL_SCANCODE_DOWN:
      return Control::kCameraDown;
    case SDL_SCANCODE_LEFT:
      return Control::kCameraLeft;
    case SDL_SCANCODE_RIGHT:
      return Control::kCameraRight;
    case SDL_SCANCODE_EQUALS:
    case SDL_SCANCODE_KP_PLUS:
      return Control::kZoomIn;
    case SDL_SCANCODE_MINUS:
    case SDL_SCANCODE_KP_MINUS:
      return Control::kZoomOut;
    case SDL_SCANCODE_R:
    case SDL_SCANCODE_HOME:
      return Control::kReset;
    case SDL_SCANCODE_LSHIFT:
    case SDL_SCANCODE_RSHIFT:
      return Control::kShift;
    default:
      return Control::kNone;
  }
}

}  // namespace

void push_pointer(const Input& input) {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  std::memcpy(&event.padding[kPayload], &input, sizeof input);
  SDL_PushEvent(&event);
}

void push_wheel(std::uint32_t view, double pixels) {
  SDL_Event event{};
  event.type = SDL_MOUSEWHEEL;
  event.wheel.windowID = view;
  event.wheel.preciseY = static_cast<float>(pixels);
  SDL_PushEvent(&event);
}

void push_key(std::uint32_t view, int usage, bool down) {
  SDL_Event event{};
  event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
  event.key.windowID = view;
  event.key.keysym.scancode = static_cast<SDL_Scancode>(usage);
  SDL_PushEvent(&event);
}

std::optional<Input> poll_input() {
  SDL_Event event;
  Input input;
  while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
    switch (event.type) {
      case SDL_USEREVENT:
        std::memcpy(&input, &event.padding[kPayload], sizeof input);
        return input;
      case SDL_MOUSEWHEEL:
        input.kind = Input::Kind::kWheel;
        input.view = event.wheel.windowID;
        input.y = event.wheel.preciseY;
        return input;
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        input.kind = event.type == SDL_KEYDOWN ? Input::Kind::kKeyDown : Input::Kind::kKeyUp;
        input.view = event.key.windowID;
        input.control = control_at(event.key.keysym.scancode);
        return input;
      default:
        break;  // The hidden window's own events.
    }
  }
  return std::nullopt;
}

}  // namespace raypick
