// Draws the world: the scenery, then the effects over it, then what stays visible inside a puddle.
#pragma once

#include <string>
#include <vector>

#include "effects.hpp"
#include "painter.hpp"
#include "world.hpp"

class View {
 public:
  explicit View(SDL_Renderer* output) : output_(output) {}

  void draw_world(const Screen& screen, const World& world, Effects& effects);
  // Writes in the top left corner.
  void draw_text(const Screen& screen, const std::vector<std::string>& lines);

 private:
  void draw_ground();
  void draw_prop(const Prop& prop);
  void draw_stars(const World& world);
  void draw_player(const World& world);

  SDL_Renderer* output_;
  Painter painter_;
};
