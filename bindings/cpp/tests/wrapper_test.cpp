// Tests puddle_vignette.hpp against the C calls that it wraps, and the recipes of docs/c-and-cpp.md.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#define DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <puddle_vignette.hpp>

#include "recipes.hpp"  // Cut from the docs by test_header.py.

namespace {

using Pixels = std::vector<std::uint32_t>;
constexpr std::uint32_t kWidth = 96, kHeight = 64;

Pixels draw(const pv::Renderer& renderer, const pv::Frame& frame = {}) {
  Pixels pixels(kWidth * kHeight);
  pv::Groups groups;
  groups.add_group(7).add_member(-10, 0, 20).add_member(12, 4, 15, 3);
  CHECK(renderer.render_warp_puddles({pixels, kWidth, kHeight}, frame, groups));
  CHECK(renderer.draw_vignette(pv::Target(pixels, kWidth, kHeight)));
  return pixels;
}

bool mentions(const pv::Status& status, const char* text) {
  return std::string_view(status.message()).find(text) != std::string_view::npos;
}

}  // namespace

static_assert(std::is_nothrow_move_constructible_v<pv::Renderer> && std::is_nothrow_move_assignable_v<pv::Renderer>);
static_assert(!std::is_copy_constructible_v<pv::Renderer>);
static_assert(sizeof(pv::Target) == sizeof(PvTarget) && sizeof(pv::Frame) == sizeof(PvFrame));
static_assert(std::is_constructible_v<pv::Target, Pixels&, int, int>);
static_assert(!std::is_constructible_v<pv::Target, const Pixels&, int, int>, "read-only");
static_assert(!std::is_constructible_v<pv::Target, Pixels, int, int>, "would dangle");
static_assert(!std::is_constructible_v<pv::Target, std::vector<Pixels>&, int, int>, "rows, not pixels");
static_assert(std::is_constructible_v<pv::Picture, const Pixels&, int, int>);
static_assert(!std::is_constructible_v<pv::Target, pv::Picture>, "read-only");
static_assert(std::is_same_v<decltype(pv::Renderer().puddle_style()), PvPuddleStyle>, "as released");
static_assert(sizeof(pv::PuddleStyle) == sizeof(PvPuddleStyle) && sizeof(pv::VignetteStyle) == sizeof(PvVignetteStyle));

TEST_CASE("the defaults draw what the C calls draw") {
  Pixels expected(kWidth * kHeight);
  const PvMember members[] = {{-10, 0, 20, 0, 0}, {12, 4, 15, 3, 0}};
  const PvGroup group = {7, 0, 2, 0, 0, 0, 0, 0};
  const PvTarget target = {sizeof target,
                           0,
                           reinterpret_cast<std::uint8_t*>(expected.data()),
                           expected.size() * 4,
                           0,
                           kWidth,
                           kHeight,
                           0,
                           0,
                           {}};
  PvFrame frame = {};
  frame.struct_size = sizeof frame;
  frame.groups = &group;
  frame.members = members;
  frame.group_count = 1;
  frame.member_count = 2;
  frame.active_group_id = PV_NO_GROUP;
  CHECK(pv_render_warp_puddles(pv_default_renderer(), &target, &frame, nullptr) == PV_OK);
  CHECK(pv_draw_vignette(pv_default_renderer(), &target) == PV_OK);
  CHECK(expected != Pixels(expected.size()));

  pv::Renderer renderer;
  CHECK(draw(renderer) == expected);
  renderer.dispose();
  CHECK(renderer.prepare());
  CHECK(renderer.set_threads(2));
  CHECK(renderer.resize_warp_puddles(kWidth, kHeight));
  CHECK(draw(renderer) == expected);

  // The C structs pass as they are.
  std::fill(expected.begin(), expected.end(), 0);
  CHECK(renderer.render_warp_puddles(target, frame));
  CHECK(renderer.draw_vignette(target));
  CHECK(draw(renderer) == expected);
}

TEST_CASE("a move takes the settings and leaves a renderer that refuses") {
  pv::Renderer first;
  CHECK(first.set_vignette_opacity(2) == 1);
  pv::Renderer second;
  second = std::move(first);
  CHECK(second.vignette_opacity() == 1);
  CHECK(!first);
  CHECK(first.prepare().code() == PV_ERROR_NULL);
  CHECK(!second.set_puddle_style(first.puddle_style()));
}

TEST_CASE("a status keeps its own message") {
  const pv::Renderer renderer;
  Pixels pixels(16, 5);
  pv::Groups groups;
  groups.add_group(1).add_member(0, 0, NAN);
  const pv::Status first = renderer.render_warp_puddles({pixels, 4, 4}, pv::Frame(), groups);
  const pv::Status second = renderer.draw_vignette(pv::Target(pixels, 4, 5));
  CHECK(first.code() == PV_ERROR_INVALID);
  CHECK(mentions(first, "members[0].radius"));
  CHECK(mentions(second, "size"));
  CHECK(pixels == Pixels(16, 5));
  CHECK(std::string(renderer.draw_vignette(pv::Target(pixels, 4, 4)).message()).empty());
}

TEST_CASE("a target measures its buffer and keeps to its clip") {
  std::uint8_t rows[8][8][4] = {};
  pv::Target target(rows, 8, 8);
  CHECK(target.size == sizeof rows);
  CHECK(pv::Target(rows, sizeof rows, 8, 8).width == 8);
  target.set_clip({0, 0, 4, 4});
  CHECK(pv::Renderer().draw_vignette(target));
  CHECK(rows[0][0][3] > 0);
  CHECK(rows[7][7][3] == 0);
}

TEST_CASE("members may be added to groups in any order") {
  pv::Groups groups;
  const auto first = groups.add_group(1), second = groups.add_group(2), third = groups.add_group(3);
  third.add_member(30, 0, 1);
  first.add_member(10, 0, 1);
  second.add_member(20, 0, 1).set_bounds(19, -1, 21, 1);
  first.add_member(11, 0, 1);
  std::vector<std::vector<double>> xs;
  for (const PvGroup& group : groups.groups()) {
    xs.emplace_back();
    for (auto i = 0u; i < group.member_count; ++i) xs.back().push_back(groups.members().at(group.first_member + i).x);
  }
  CHECK(xs == decltype(xs){{10, 11}, {20}, {30}});
  const PvGroup& bounded = groups.groups()[1];
  CHECK(std::array{bounded.min_x, bounded.min_y, bounded.max_x, bounded.max_y} == std::array{19., -1., 21., 1.});
}

TEST_CASE("groups reuse their storage, and may be empty") {
  pv::Groups groups;
  groups.reserve(2, 50);
  const auto* storage = groups.members().data();
  Pixels pixels(kWidth * kHeight);
  for (const int count : {50, 0, 49}) {
    groups.clear();
    const auto group = groups.add_group(1);
    for (int i = 0; i < count; ++i) group.add_member(0, 0, 5);
    PvRect drawn = {};
    CHECK(pv::Renderer().render_warp_puddles({pixels, kWidth, kHeight}, pv::Frame(), groups, &drawn));
    CHECK((drawn.width > 0) == (count > 0));
    CHECK(groups.groups().size() == 1);
    CHECK(groups.members().data() == storage);
  }
}

TEST_CASE("settings change the picture, and reset") {
  pv::Renderer renderer;
  const Pixels plain = draw(renderer);

  CHECK(make_toxic(renderer));
  CHECK(draw(renderer) != plain);
  CHECK(renderer.reset_puddle_style());
  CHECK(draw(renderer) == plain);

  PvVignetteStyle style = renderer.vignette_style();
  style.color.r = 1;
  CHECK(renderer.set_vignette_style(style));
  CHECK(draw(renderer) != plain);
  CHECK(renderer.reset_vignette_style());
  CHECK(draw(renderer) == plain);

  CHECK(renderer.init_vignette_from_url(std::string("?vignette=25")));
  CHECK(renderer.vignette_opacity() == 0.25);
}

TEST_CASE("a style goes to text and back") {
  pv::Renderer renderer;
  CHECK(renderer.set_puddle_style(std::string("preset=pixel&halo=#ff8000cc")));
  std::string text;
  CHECK(renderer.puddle_style_at(0).format(text));
  pv::PuddleStyle style;
  CHECK(style.halo_reach == 1.35f);
  CHECK(style.parse(text));
  CHECK(style.halo.a == 0.8f);
  const PvPuddleStyle in_force = renderer.puddle_style();
  CHECK(std::memcmp(&style, &in_force, sizeof in_force) == 0);

  CHECK(renderer.set_vignette_style("roundness=0.5"));
  CHECK(pv::VignetteStyle(renderer.vignette_style()).format(text));
  CHECK(text == "roundness=0.5");
}

TEST_CASE("bad text and bad slots are named, and change nothing") {
  pv::Renderer renderer;
  CHECK(renderer.set_puddle_style("glow_width=3"));
  CHECK(mentions(renderer.set_puddle_style("glow_width=4&parallax=0,5"), "parallax"));
  CHECK(mentions(renderer.set_vignette_style("colour=red"), "colour"));
  CHECK(mentions(renderer.set_puddle_style_at(PV_STYLE_SLOTS, "deep"), "slot"));
  CHECK(!renderer.set_puddle_style(renderer.puddle_style_at(PV_STYLE_SLOTS)));

  pv::PuddleStyle style = renderer.puddle_style();
  CHECK(style.glow_width == 3);
  style.glow_width = -1;
  std::string text = "kept";
  CHECK(mentions(style.format(text), "glow_width"));
  CHECK(text == "kept");
}

TEST_CASE("the scale and the speeds have their true values") {
  pv::PuddleStyle style;
  CHECK(style.drift_speed() == 1);
  CHECK(style.parse("nebula_scale=0.5&drift_speed=0&flicker_speed=2&pulse_speed=3"));
  CHECK(std::array{style.nebula_scale(), style.drift_speed(), style.flicker_speed(), style.pulse_speed()} ==
        std::array{0.5, 0., 2., 3.});
  style = pv::PuddleStyle();
  style.set_pulse_speed(0);
  std::string text;
  CHECK(style.format(text));
  CHECK(text == "pulse_speed=0");
}

TEST_CASE("the warp recipe keeps a group until it has faded") {
  pv::Frame frame;
  update_warp(frame, 7, 1);
  CHECK(draw(pv::Renderer(), frame).front() == 0xff000000);
  update_warp(frame, 8, 0.25);
  CHECK(frame.active_group_id == 7);
  CHECK(frame.warp_t == 0.5);
  update_warp(frame, 8, 0.25);
  update_warp(frame, 8, 0.25);
  CHECK(frame.active_group_id == 8);
}

TEST_CASE("the texture recipe overwrites the rows and not the padding") {
  Pixels pixels(5 * 2, 0xabababab);
  CHECK(pv::Renderer().render_warp_puddles(layer_target(pixels.data(), 20, 4, 2), pv::Frame()));
  CHECK(pixels == Pixels{0, 0, 0, 0, 0xabababab, 0, 0, 0, 0, 0xabababab});
}
