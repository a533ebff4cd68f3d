// What the example shows: a chequered floor, three puddles, and a warp into the largest and out again.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <puddle_vignette.hpp>

inline constexpr int kTileSize = 60;

// In sRGB, for the tile at this pixel from the top left.
inline std::array<std::uint8_t, 3> floor_color(int x, int y) {
  if ((x / kTileSize + y / kTileSize) % 2) return {104, 134, 108};
  return {96, 124, 100};
}

inline pv::Status set_styles(pv::Renderer& renderer) {
  const pv::Status status = renderer.set_puddle_style("deep");
  return status ? renderer.set_puddle_style_at(1, "ember") : status;
}

// Fills `groups`, and gives the rest of the frame.
inline pv::Frame compose_scene(double seconds, pv::Groups& groups) {
  const double sway = 40 * std::sin(seconds);
  groups.clear();
  groups.add_group(1).add_member(-40, -30, 90).add_member(40 + sway, 20, 60, 1);
  groups.add_group(2).set_style(1).add_member(-380 + sway, -190, 40, 2);
  groups.add_group(3).set_style(1).add_member(390, 160 + sway, 30, 3);

  pv::Frame frame;
  frame.flags = PV_FRAME_SMOOTH_WARP;
  frame.time = seconds;
  frame.active_group_id = 1;
  frame.warp_t = std::clamp(0.5 - std::cos(seconds), 0.0, 1.0);
  frame.void_color = {0.04f, 0.02f, 0.1f, 1};
  return frame;
}
