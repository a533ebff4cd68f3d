// The game's rules. They know nothing of SDL or of Puddle Vignette, which has no collision or grouping.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "vec.hpp"

struct Puddle {
  Vec home;
  double radius = 0;
  Vec sway = {};  // how far it drifts to either side of its home
  Vec center = {};
  std::size_t group = 0;  // the lowest index among the puddles that it is joined to
  bool has_star = true;
};

struct Prop {
  enum Kind { kTuft, kFlower, kRock, kTree };
  Kind kind;
  Vec position;
  double radius;
};

struct World {
  static constexpr double kTick = 1.0 / 60;  // seconds
  static constexpr double kSpeed = 240;      // world units a second
  static constexpr double kPlayerRadius = 13;
  static constexpr Vec kExtent = {1400, 1000};  // from the origin to the far corner

  World();

  // Advances one tick. `walk` is the player's wish, at most 1 long.
  void tick(Vec walk);

  // The group that the player is in or is fading out of.
  std::optional<std::size_t> active_group() const;
  std::size_t stars_found() const;

  std::vector<Puddle> puddles;
  std::vector<Prop> props;  // in drawing order
  Vec player, gaze, camera;
  double time = 0;
  double warp = 0;      // 0 outside, up to 1 inside
  bool inside = false;  // whether the player stands in the active group

 private:
  void scatter_props();
  void move_player(Vec walk);
  void move_puddles();
  void update_warp();

  // Groups merge and split as puddles drift, so the game remembers a puddle and not a group.
  std::optional<std::size_t> active_puddle_;
};

// The middle of the footpath at this x.
inline double path_y(double x) { return 150 + 70 * std::sin(x / 190 - 0.2); }
