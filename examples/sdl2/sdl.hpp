// Ownership and error checks for SDL.
#pragma once

#include <SDL.h>
#include <SDL_test_font.h>

#include <memory>
#include <stdexcept>

namespace sdl {

struct Destroy {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};

template <class T>
using Owned = std::unique_ptr<T, Destroy>;

inline void check(int result) {
  if (result < 0) throw std::runtime_error(SDL_GetError());
}

template <class T>
Owned<T> own(T* created) {
  if (!created) throw std::runtime_error(SDL_GetError());
  return Owned<T>(created);
}

struct Video {
  Video() { check(SDL_Init(SDL_INIT_VIDEO)); }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { SDL_Quit(); }
};

}  // namespace sdl

// The drawable area of the window.
struct Screen {
  int width = 0, height = 0;  // pixels
  double ratio = 1;           // pixels a world unit
};
