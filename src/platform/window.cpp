#include "platform/window.h"

#include <SDL.h>

namespace raypick {
namespace {

SDL_Window* create_window() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return nullptr;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  return SDL_CreateWindow(nullptr, 0, 0, 1, 1, SDL_WINDOW_OPENGL);
}

SDL_Window* window() {
  static SDL_Window* const instance = create_window();
  return instance;
}

}  // namespace

bool open_context() {
  static SDL_GLContext context = nullptr;
  if (window() == nullptr) return false;
  if (context != nullptr) SDL_GL_DeleteContext(context);
  context = SDL_GL_CreateContext(window());
  return context != nullptr;
}

void resize_window(int width, int height) { SDL_SetWindowSize(window(), width, height); }

}  // namespace raypick
