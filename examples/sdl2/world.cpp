#include "world.hpp"

#include <algorithm>
#include <random>
#include <tuple>

namespace {

constexpr double kWarpSeconds = 0.6, kFadeSeconds = 0.5, kTiltSeconds = 0.4;
constexpr double kCameraEase = 0.07;  // of the way to the player, each tick
constexpr double kStarReach = 30;
constexpr double kSight = 220;  // A puddle appears when the player is this near to its edge.
constexpr double kNear = 120;   // Two puddles are neighbours when their edges are this near.

// One tick of a tween that takes `seconds` to go from 0 to 1.
double towards(double value, double goal, double seconds) {
  return std::clamp(goal, value - World::kTick / seconds, value + World::kTick / seconds);
}

// From edge to edge; below 0 if they overlap.
double gap(const Puddle& a, const Puddle& b) { return length(a.center - b.center) - a.radius - b.radius; }

}  // namespace

World::World()
    : puddles{{Puddle::kViolet, {270, 0}, 115},
              {Puddle::kViolet, {400, -62}, 88},
              {Puddle::kViolet, {395, 72}, 62},
              {Puddle::kRed, {548, 0}, 92},  // It touches the three above.
              {Puddle::kRed, {-190, -95}, 52},
              {Puddle::kViolet, {-620, 420}, 150},
              {Puddle::kViolet, {-400, 470}, 60, {130, 0}},
              {Puddle::kRed, {-700, -430}, 110},
              {Puddle::kRed, {-560, -520}, 85},
              {Puddle::kRed, {-820, -560}, 70, {0, 110}},
              {Puddle::kViolet, {900, 560}, 90, {120, 0}},
              {Puddle::kViolet, {900, 620}, 90, {-120, 0}},
              {Puddle::kRed, {850, -580}, 190}} {
  move_puddles();
  scatter_props();
}

void World::tick(Vec walk) {
  time += kTick;
  move_puddles();
  move_player(walk);
  reveal_puddles();
  update_warp();
  camera.center = camera.center + (player - camera.center) * kCameraEase;
  camera.tilt = towards(camera.tilt, isometric, kTiltSeconds);
  for (Puddle& puddle : puddles) {
    if (warp > 0.5 && length(puddle.center - player) < kStarReach) puddle.has_star = false;
  }
}

std::size_t World::stars_found() const {
  return static_cast<std::size_t>(
      std::count_if(puddles.begin(), puddles.end(), [](const Puddle& puddle) { return !puddle.has_star; }));
}

void World::scatter_props() {
  std::mt19937 random(11);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
  };
  const auto scatter = [&](Prop::Kind kind, int attempts, double least, double most) {
    while (attempts--) {
      const Prop prop{kind, {between(-kExtent.x, kExtent.x), between(-kExtent.y, kExtent.y)}, between(least, most)};
      const auto too_near = [&](const Puddle& puddle) {
        return length(puddle.home - prop.position) < puddle.radius * 1.3 + length(puddle.sway) + prop.radius;
      };
      const bool on_path = std::abs(prop.position.y - path_y(prop.position.x)) < 36 + prop.radius;
      const bool in_the_way =
          length(prop.position) < 120 + prop.radius || std::any_of(puddles.begin(), puddles.end(), too_near);
      if (!on_path && !(kind >= Prop::kRock && in_the_way)) props.push_back(prop);
    }
  };
  scatter(Prop::kTuft, 2200, 5, 8);
  scatter(Prop::kFlower, 700, 3, 5);
  scatter(Prop::kRock, 110, 10, 20);
  scatter(Prop::kTree, 190, 30, 50);
  std::sort(props.begin(), props.end(), [](const Prop& a, const Prop& b) {
    return std::tie(a.kind, a.position.y) < std::tie(b.kind, b.position.y);
  });
}

void World::move_player(Vec walk) {
  player = player + rotated(walk, camera.rotation()) * (kSpeed * kTick);
  gaze = gaze + (walk - gaze) * 0.2;
  for (const Prop& prop : props) {
    if (prop.kind < Prop::kRock) continue;
    const Vec away = player - prop.position;
    const double distance = length(away), least = prop.radius + kPlayerRadius;
    if (distance > 0 && distance < least) player = prop.position + away * (least / distance);
  }
  player = {std::clamp(player.x, -kExtent.x, kExtent.x), std::clamp(player.y, -kExtent.y, kExtent.y)};
}

void World::move_puddles() {
  for (std::size_t i = 0; i < puddles.size(); ++i) {
    puddles[i].center = puddles[i].home + puddles[i].sway * std::sin(time * 0.5);
    puddles[i].group = i;
  }
  // Puddles of one colour that overlap form one group.
  for (const Puddle& a : puddles) {
    for (const Puddle& b : puddles) {
      if (a.group >= b.group || a.color != b.color || gap(a, b) >= 0) continue;
      const std::size_t absorbed = b.group;
      for (Puddle& puddle : puddles) {
        if (puddle.group == absorbed) puddle.group = a.group;
      }
    }
  }
}

void World::reveal_puddles() {
  for (Puddle& puddle : puddles) {
    // A neighbour of the same colour appears too, so that it is whole by the time that the two join.
    const auto reveals = [&](const Puddle& other) {
      return other.sighted && other.color == puddle.color && gap(puddle, other) < kNear;
    };
    puddle.sighted = puddle.sighted || length(player - puddle.center) < puddle.radius + kSight ||
                     std::any_of(puddles.begin(), puddles.end(), reveals);
    if (puddle.sighted) puddle.fade = towards(puddle.fade, 0, kFadeSeconds);
  }
}

void World::update_warp() {
  // The circle that is drawn is the circle that collides. Where two overlap, the later one is on top.
  const auto under = std::find_if(puddles.rbegin(), puddles.rend(),
                                  [&](const Puddle& puddle) { return length(player - puddle.center) < puddle.radius; });
  inside = under != puddles.rend();
  // On the way out every puddle keeps its value, so the one just left stays whole while the world comes back.
  if (inside) {
    for (Puddle& puddle : puddles) {
      // A neighbour shows as it drifts near, and so joins with no jump. One of the other colour stays dim.
      const double goal = nearness(puddle.group, under->group) * (puddle.color == under->color ? 1 : 0.3);
      // Before the warp begins the value has no effect, so it can start at its goal.
      puddle.inside = warp == 0 ? goal : towards(puddle.inside, goal, kWarpSeconds);
    }
  }
  warp = towards(warp, inside, kWarpSeconds);
}

// From 1 for groups that touch, or are the same, to 0 for those that are not neighbours.
double World::nearness(std::size_t group, std::size_t other) const {
  double least = kNear;
  for (const Puddle& a : puddles) {
    for (const Puddle& b : puddles) {
      if (a.group == group && b.group == other) least = std::clamp(gap(a, b), 0.0, least);
    }
  }
  return 1 - least / kNear;
}
