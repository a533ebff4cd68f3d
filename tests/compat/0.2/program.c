// A program written for release 0.2. It is frozen, like the header beside it, and must pass with every later library.
// It ties each function, value and field that 0.2 added to something that it does, but not to the exact look, nor to
// a preset's values. The program of 0.1 does the same for the rest.
#include <math.h>
#include <puddle_vignette.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == PV_OK)
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { WIDTH = 256, HEIGHT = 96, LEFT = -90, RIGHT = 90, RADIUS = 16, SLOT = PV_STYLE_SLOTS - 1 };

static uint8_t pixels[HEIGHT][WIDTH][4];
static PvRenderer* renderer;

// Two puddles far apart, level with the view's centre.
static const PvMember members[] = {{.x = LEFT, .radius = RADIUS}, {.x = RIGHT, .radius = RADIUS}};
static const PvGroup groups[] = {{.id = 1, .member_count = 1}, {.id = 2, .first_member = 1, .member_count = 1}};
static const PvFrame still = {.struct_size = sizeof still,
                              .groups = groups,
                              .members = members,
                              .group_count = 2,
                              .member_count = 2,
                              .active_group_id = PV_NO_GROUP};

static void check(bool holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s (last error: %s)\n", __FILE__, line, condition, pv_last_error());
  exit(EXIT_FAILURE);
}

static bool refused(PvStatus status, const char* field) {
  return status == PV_ERROR_INVALID && strstr(pv_last_error(), field);
}

static PvTarget blank(void) {
  memset(pixels, 0, sizeof pixels);
  return (PvTarget){.struct_size = sizeof(PvTarget),
                    .pixels = (uint8_t*)pixels,
                    .size = sizeof pixels,
                    .width = WIDTH,
                    .height = HEIGHT};
}

static PvStatus render(const PvFrame* frame) {
  const PvTarget target = blank();
  return pv_render_warp_puddles(renderer, &target, frame, NULL);
}

// The pixel at this offset from the centre.
static const uint8_t* at(int dx, int dy) { return pixels[HEIGHT / 2 + dy][WIDTH / 2 + dx]; }

static bool is(const uint8_t* pixel, int first, int second, int third, int fourth) {
  return abs(pixel[0] - first) <= 2 && abs(pixel[1] - second) <= 2 && abs(pixel[2] - third) <= 2 &&
         abs(pixel[3] - fourth) <= 2;
}

static PvPuddleStyle parsed(const char* text) {
  PvPuddleStyle style = {.struct_size = sizeof style};
  OK(pv_parse_puddle_style(text, &style));
  return style;
}

// Leaves a slot's puddles nothing but a still window on one colour.
static void show_flat(uint32_t slot, uint32_t flags, uint8_t red, uint8_t green, uint8_t blue) {
  PvPuddleStyle style = parsed("halo=0000&glow=0000&edge=0000&arc=0000&ripple_alpha=0&drift_speed=0");
  style.flags = flags;
  uint8_t texel[] = {red, green, blue};
  const PvTarget picture = {
      .struct_size = sizeof picture, .pixels = texel, .size = 3, .width = 1, .height = 1, .format = PV_FORMAT_RGB8};
  OK(pv_set_puddle_style_at(renderer, slot, &style));
  OK(pv_set_puddle_picture(renderer, slot, &picture));
}

// Each field has a value of its own, so the library writes each where this program reads it.
static void style_fields(void) {
  const PvPuddleStyle style = parsed(
      "glow_softness=0.125&halo_tint=0.25&halo_limit=30&arc_limit=40&shadow=1,0.5,0.25,0.75&shadow_width=5&"
      "nebula_detail=0.375&nebula_scale=2&parallax=0.5&drift_speed=0&flicker_speed=4&pulse_speed=8&fade_in_radius=6&"
      "pixelated=true");
  CHECK(style.glow_softness == 0.125 && style.halo_tint == 0.25 && style.halo_limit == 30 && style.arc_limit == 40);
  CHECK(style.shadow.r == 1 && style.shadow.g == 0.5 && style.shadow.b == 0.25 && style.shadow.a == 0.75);
  CHECK(style.shadow_width == 5 && style.nebula_detail == 0.375 && style.parallax == 0.5 && style.fade_in_radius == 6);
  CHECK(style.nebula_scale_minus_one == 1 && style.drift_speed_minus_one == -1);
  CHECK(style.flicker_speed_minus_one == 3 && style.pulse_speed_minus_one == 7);
  CHECK(style.flags == PV_PUDDLE_PIXELATED);

  // A later library's struct may be longer, and it must not write past this one.
  struct {
    PvPuddleStyle style;
    uint32_t canary;
  } held = {{.struct_size = sizeof held.style}, UINT32_MAX};
  OK(pv_set_puddle_style_at(renderer, SLOT, &style));
  OK(pv_get_puddle_style_at(renderer, SLOT, &held.style));
  CHECK(memcmp(&held.style, &style, sizeof style) == 0 && held.canary == UINT32_MAX);
  OK(pv_get_puddle_style(renderer, &held.style));
  CHECK(held.style.parallax == 0);
  OK(pv_parse_puddle_style("parallax=1", &held.style));
  CHECK(held.style.parallax == 1 && held.canary == UINT32_MAX);

  OK(pv_set_puddle_style_at(renderer, SLOT, NULL));
  OK(pv_get_puddle_style_at(renderer, SLOT, &held.style));
  CHECK(held.style.parallax == 0);
  CHECK(pv_set_puddle_style_at(renderer, UINT32_MAX, &style) != PV_OK && strstr(pv_last_error(), "slot"));
}

static void style_text(void) {
  char text[PV_STYLE_TEXT_MAX];
  const char* presets[] = {"classic", "deep", "ember", "frost", "calm", "pixel"};
  for (size_t i = 0; i < COUNT(presets); i++) {
    const PvPuddleStyle preset = parsed(presets[i]);
    OK(pv_format_puddle_style(&preset, text, sizeof text));
    const PvPuddleStyle again = parsed(text);
    CHECK(memcmp(&again, &preset, sizeof preset) == 0);
  }
  PvPuddleStyle style = parsed("? Halo = #ff0000 \npreset=deep");
  CHECK(style.halo.r == 1 && style.halo.g == 0 && style.halo.a == 1);
  CHECK(refused(pv_parse_puddle_style("halo=#00f&parallax=0,5", &style), "parallax") && style.halo.r == 1);
  CHECK(pv_format_puddle_style(&style, text, 2) == PV_ERROR_INVALID);

  PvVignetteStyle vignette = {.struct_size = sizeof vignette}, again = vignette;
  OK(pv_parse_vignette_style("color=#f00&smoothness=0.5&dither=1", &vignette));
  CHECK(vignette.color.r == 1 && vignette.smoothness == 0.5 && vignette.flags == PV_VIGNETTE_DITHER);
  OK(pv_format_vignette_style(&vignette, text, sizeof text));
  OK(pv_parse_vignette_style(text, &again));
  CHECK(memcmp(&again, &vignette, sizeof again) == 0);
}

static int partly_covered_pixels(void) {
  int count = 0;
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) count += pixels[y][x][3] % 255 != 0;
  }
  return count;
}

static void pictures(void) {
  show_flat(0, PV_PUDDLE_PIXELATED, 0, 200, 0);
  OK(render(&still));
  CHECK(is(at(LEFT, 0), 0, 200, 0, 255) && partly_covered_pixels() == 0);
  OK(pv_set_puddle_picture(renderer, 0, NULL));
  OK(render(&still));
  CHECK(!is(at(LEFT, 0), 0, 200, 0, 255));
  show_flat(0, 0, 0, 200, 0);
  OK(render(&still));
  CHECK(partly_covered_pixels() > 0);
}

// From here on, slot 0 shows green and the last slot blue.
static void frames(void) {
  show_flat(SLOT, 0, 0, 0, 200);
  PvGroupState states[] = {{.fade = 0.5}, {.style = SLOT}};
  PvFrame frame = still;
  frame.states = states;
  OK(render(&frame));
  CHECK(is(at(LEFT, 0), 0, 100, 0, 128) && is(at(RIGHT, 0), 0, 0, 200, 255));

  states[0] = (PvGroupState){.inside = 1};
  frame.flags = PV_FRAME_SMOOTH_WARP;
  frame.warp_t = 1;
  frame.void_color = (PvColor){.r = 1};
  OK(render(&frame));
  CHECK(is(at(LEFT, 0), 0, 200, 0, 255) && is(at(RIGHT, 0), 255, 0, 0, 255));

  frame.flags |= PV_FRAME_NO_VOID;
  OK(render(&frame));
  CHECK(is(at(LEFT, 0), 0, 200, 0, 255) && is(at(RIGHT, 0), 0, 0, 0, 0));

  frame = still;
  frame.y_scale = 0.5;
  OK(render(&frame));
  CHECK(at(LEFT + 12, 0)[3] == 255 && at(LEFT, 5)[3] == 255 && at(LEFT, 12)[3] == 0);
  frame.y_scale = NAN;
  CHECK(refused(render(&frame), "y_scale"));
}

static void windows(void) {
  PvRect rects[4];
  uint32_t count;
  OK(pv_find_warp_puddles(renderer, WIDTH, HEIGHT, &still, rects, 1, &count));
  CHECK(count == 1);
  OK(pv_find_warp_puddles(renderer, WIDTH, HEIGHT, &still, rects, COUNT(rects), &count));
  CHECK(count >= 2 && count <= COUNT(rects));

  static uint8_t pieced[HEIGHT][WIDTH][4];
  for (uint32_t i = 0; i < count; i++) {
    PvTarget window = blank();
    window.flags = PV_TARGET_WINDOW;
    window.clip = rects[i];
    const size_t row = 4 * (size_t)rects[i].width;
    window.size = row * rects[i].height;
    OK(pv_render_warp_puddles(renderer, &window, &still, NULL));
    for (int y = 0; y < rects[i].height; y++) memcpy(pieced[rects[i].y + y][rects[i].x], window.pixels + y * row, row);
  }
  OK(render(&still));
  CHECK(memcmp(pieced, pixels, sizeof pixels) == 0);
}

// Under a vignette that is a flat half of one colour.
static void targets(void) {
  PvVignetteStyle flat = {.struct_size = sizeof flat, .color = {.r = 1, .g = 0.5}, .center_x = -1};
  OK(pv_set_vignette_style(renderer, &flat));
  pv_set_vignette_opacity(renderer, 0.5);

  PvTarget target = blank();
  target.format = PV_FORMAT_RGB8;
  OK(pv_draw_vignette(renderer, &target));
  CHECK(is(target.pixels, 128, 64, 0, 128) && target.pixels[3 * WIDTH * HEIGHT] == 0);

  target = blank();
  target.format = PV_FORMAT_BGR8;
  OK(pv_draw_vignette(renderer, &target));
  CHECK(is(target.pixels, 0, 64, 128, 0));

  // Blended in linear light, black must leave white at 128, which is 0.216 of its light, to within 8 levels.
  flat.color = (PvColor){0};
  OK(pv_set_vignette_style(renderer, &flat));
  target = blank();
  target.flags = PV_TARGET_LINEAR;
  target.alpha = PV_ALPHA_LAYER;
  OK(pv_draw_vignette(renderer, &target));
  const double light_left = 1 - at(0, 0)[3] / 255.0;
  CHECK(light_left > 0.187 && light_left < 0.247);
}

int main(void) {
  CHECK(pv_version() >= PV_VERSION);
  OK(pv_renderer_create(&renderer));
  style_fields();
  style_text();
  pictures();
  frames();
  windows();
  targets();
  pv_renderer_destroy(renderer);
  return EXIT_SUCCESS;
}
