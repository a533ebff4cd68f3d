#include "world.hpp"

#include <algorithm>
#include <random>
#include <tuple>

namespace {

constexpr double kWarpSeconds = 0.6;
constexpr double kCameraEase = 0.07;  // of the way to the player, each tick
constexpr double kStarReach = 30;

}  // namespace

World::World()
    : puddles{{{270, 0}, 115},
              {{400, -62}, 88},
              {{415, 62}, 66},
              {{-190, -95}, 52},
              {{-620, 420}, 150},
              {{-400, 470}, 60, {130, 0}},
              {{-700, -430}, 110},
              {{-560, -520}, 85},
              {{-820, -560}, 70, {0, 110}},
              {{900, 560}, 90, {120, 0}},
              {{900, 620}, 90, {-120, 0}},
              {{850, -580}, 190}} {
  move_puddles();
  scatter_props();
}

void World::tick(Vec walk) {
  time += kTick;
  move_puddles();
  move_player(walk);
  update_warp();
  camera = camera + (player - camera) * kCameraEase;
  for (Puddle& puddle : puddles) {
    if (warp > 0.5 && length(puddle.center - player) < kStarReach) puddle.has_star = false;
  }
}

std::optional<std::size_t> World::active_group() const {
  if (!active_puddle_) return std::nullopt;
  return puddles[*active_puddle_].group;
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
  player = player + walk * (kSpeed * kTick);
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
  // Puddles that overlap form one group.
  for (const Puddle& a : puddles) {
    for (const Puddle& b : puddles) {
      if (a.group >= b.group || length(a.center - b.center) >= a.radius + b.radius) continue;
      const std::size_t absorbed = b.group;
      for (Puddle& puddle : puddles) {
        if (puddle.group == absorbed) puddle.group = a.group;
      }
    }
  }
}

void World::update_warp() {
  // The circle that is drawn is the circle that collides.
  const auto touched = std::find_if(puddles.begin(), puddles.end(), [&](const Puddle& puddle) {
    return length(player - puddle.center) < puddle.radius;
  });
  // Another group has to wait until the last one has faded.
  inside = touched != puddles.end() && (!active_puddle_ || touched->group == active_group());
  if (inside) active_puddle_ = static_cast<std::size_t>(touched - puddles.begin());
  warp = std::clamp(warp + (inside ? kTick : -kTick) / kWarpSeconds, 0.0, 1.0);
  if (warp == 0) active_puddle_.reset();
}
