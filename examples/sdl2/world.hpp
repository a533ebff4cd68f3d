// The game's rules. They know nothing of SDL or of Puddle Vignette, which has no collision or grouping.
#pragma once

#include <cstddef>
#include <vector>

#include "vec.hpp"

struct Puddle {
  enum Color { kViolet, kRed };
  Color color;
  Vec home;
  double radius = 0;
  Vec sway = {};  // how far it drifts to either side of its home
  Vec center = {};
  std::size_t group = 0;  // the lowest index among the puddles that it is joined to
  bool sighted = false, has_star = true;
  double fade = 1;    // 1 until it is sighted, then down to 0
  double inside = 0;  // how much of it stays when the world goes
};

struct Camera {
  Vec center;
  double tilt = 0;  // from 0, seen from above, to 1, isometric

  double rotation() const { return -tilt * kTau / 8; }
  double y_scale() const { return 1 - tilt / 2; }

  // Where a point on the ground is seen, from the middle of the view.
  Vec project(Vec point) const {
    const Vec turned = rotated(point - center, -rotation());
    return {turned.x, turned.y * y_scale()};
  }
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

  // Advances one tick. `walk` is the player's wish, as the screen shows it and at most 1 long.
  void tick(Vec walk);

  std::size_t stars_found() const;

  std::vector<Puddle> puddles;
  std::vector<Prop> props;  // in drawing order
  Vec player, gaze;
  Camera camera;
  bool isometric = false;
  double time = 0;
  double warp = 0;      // 0 outside, up to 1 inside
  bool inside = false;  // whether the player stands in a puddle

 private:
  void scatter_props();
  void move_player(Vec walk);
  void move_puddles();
  void reveal_puddles();
  void update_warp();
  double nearness(std::size_t group, std::size_t other) const;
};

// The middle of the footpath at this x.
inline double path_y(double x) { return 150 + 70 * std::sin(x / 190 - 0.2); }
