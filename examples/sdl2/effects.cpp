#include "effects.hpp"

#include <chrono>

namespace {

// A named change to the default style.
template <class Style>
struct Preset {
  const char* name;
  void (*change)(Style&);
};

constexpr Preset<PvVignetteStyle> kVignetteStyles[] = {
    {"default", [](PvVignetteStyle&) {}},
    {"soft",
     [](PvVignetteStyle& style) {
       style.flags = PV_VIGNETTE_DITHER;
       style.roundness = 0;
       style.smoothness = 1;
     }},
    {"wounded",
     [](PvVignetteStyle& style) {
       style.color = {0.7f, 0, 0.05f, 1};
       style.outer_radius = 0.8f;
     }},
};

constexpr Preset<PvPuddleStyle> kPuddleStyles[] = {
    {"default", [](PvPuddleStyle&) {}},
    {"ember",
     [](PvPuddleStyle& style) {
       style.halo = style.glow = {1, 0.35f, 0.1f, 0.5f};
       style.edge = style.arc = {1, 0.85f, 0.6f, 0.95f};
       style.nebula_primary = {0.75f, 0.22f, 0.05f, 1};
       style.nebula_secondary = {0.35f, 0.05f, 0.05f, 1};
       style.arcs_per_member = 9;
     }},
    {"frost",
     [](PvPuddleStyle& style) {
       style.halo = style.glow = {0.3f, 0.7f, 1, 0.45f};
       style.edge = {0.9f, 1, 1, 1};
       style.nebula_primary = {0.1f, 0.55f, 0.7f, 1};
       style.nebula_accent = {0.1f, 0.45f, 0.35f, 1};
       style.arcs_per_member = 0;
     }},
};

void check(const pv::Status& status) {
  if (!status) throw std::runtime_error(status.message());
}

}  // namespace

Effects::Effects(const std::string& url) {
  check(renderer_.init_vignette_from_url(url));
  check(renderer_.prepare());
}

void Effects::draw(SDL_Renderer* output, const Screen& screen, const World& world) {
  fit_texture(output, screen);
  collect_groups(world);

  pv::Frame frame;
  frame.flags = PV_FRAME_VIGNETTE;
  frame.time = world.time;
  frame.camera_x = world.camera.x;
  frame.camera_y = world.camera.y;
  frame.pixel_ratio = screen.ratio;
  frame.warp_t = world.warp;
  if (const auto active = world.active_group()) frame.active_group_id = static_cast<std::int64_t>(*active);

  void* pixels = nullptr;
  int pitch = 0;
  sdl::check(SDL_LockTexture(texture_.get(), nullptr, &pixels, &pitch));
  const auto width = static_cast<std::uint32_t>(screen.width), height = static_cast<std::uint32_t>(screen.height);
  const auto stride = static_cast<std::size_t>(pitch);
  pv::Target target(pixels, stride * height, width, height, stride);
  target.flags = PV_TARGET_CLEAR;  // A locked texture is write-only.
  target.format = PV_FORMAT_BGRA8;
  target.alpha = alpha_;

  const auto began = std::chrono::steady_clock::now();
  const pv::Status status = renderer_.render_warp_puddles(target, frame, groups_);
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
  SDL_UnlockTexture(texture_.get());
  check(status);

  milliseconds_ += (took.count() - milliseconds_) * (milliseconds_ == 0 ? 1 : 0.1);
  sdl::check(SDL_RenderCopy(output, texture_.get(), nullptr, nullptr));
}

void Effects::fit_texture(SDL_Renderer* output, const Screen& screen) {
  if (texture_ && texture_size_.width == screen.width && texture_size_.height == screen.height) return;
  texture_ = sdl::own(
      SDL_CreateTexture(output, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING, screen.width, screen.height));
  texture_size_ = screen;

  // Premultiplied blending keeps the glow additive. SDL's software renderer has only straight alpha.
  const SDL_BlendMode premultiplied =
      SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                 SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
  if (SDL_SetTextureBlendMode(texture_.get(), premultiplied) < 0) {
    sdl::check(SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND));
    alpha_ = PV_ALPHA_STRAIGHT;
  }
}

void Effects::collect_groups(const World& world) {
  const auto add_group = [&](std::size_t id) {
    const auto group = groups_.add_group(static_cast<std::int64_t>(id));
    for (std::uint32_t i = 0; i < world.puddles.size(); ++i) {
      const Puddle& puddle = world.puddles[i];
      if (puddle.group == id) group.add_member(puddle.center.x, puddle.center.y, puddle.radius, i);
    }
  };
  groups_.clear();
  for (std::size_t i = 0; i < world.puddles.size(); ++i) {
    if (world.puddles[i].group == i) add_group(i);
  }
  // The first group with the active id becomes the interior, so this copy is the exterior that fades out under it.
  if (const auto active = world.active_group()) add_group(*active);
}

void Effects::change_opacity(double amount) { renderer_.set_vignette_opacity(opacity() + amount); }

void Effects::next_vignette_style() {
  vignette_style_ = (vignette_style_ + 1) % std::size(kVignetteStyles);
  apply_styles();
}

void Effects::next_puddle_style() {
  puddle_style_ = (puddle_style_ + 1) % std::size(kPuddleStyles);
  apply_styles();
}

void Effects::toggle_merged_rims() {
  merged_rims_ = !merged_rims_;
  apply_styles();
}

const char* Effects::vignette_style_name() const { return kVignetteStyles[vignette_style_].name; }

const char* Effects::puddle_style_name() const { return kPuddleStyles[puddle_style_].name; }

void Effects::apply_styles() {
  check(renderer_.reset_vignette_style());
  PvVignetteStyle vignette = renderer_.vignette_style();
  kVignetteStyles[vignette_style_].change(vignette);
  check(renderer_.set_vignette_style(vignette));

  check(renderer_.reset_puddle_style());
  PvPuddleStyle puddle = renderer_.puddle_style();
  kPuddleStyles[puddle_style_].change(puddle);
  if (merged_rims_) puddle.flags |= PV_PUDDLE_MERGE_RIMS;
  check(renderer_.set_puddle_style(puddle));
}
