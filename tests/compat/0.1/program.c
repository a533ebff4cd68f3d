// A program written for release 0.1. It is frozen, like the header beside it, and must pass with every later library.
// It calls every function, and ties each value and field to something that it does, but not to the exact look.
#include <math.h>
#include <puddle_vignette.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                      \
  do {                                                                        \
    if (!(condition)) {                                                       \
      fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition); \
      exit(EXIT_FAILURE);                                                     \
    }                                                                         \
  } while (0)

// The library reads a field from where this program put it if a bad value there is refused by name.
#define CHECK_READS(object, field, bad, call)                            \
  do {                                                                   \
    const double good = (object).field;                                  \
    (object).field = (bad);                                              \
    CHECK((call) == PV_ERROR_INVALID && names(pv_last_error(), #field)); \
    (object).field = good;                                               \
  } while (0)

enum { WIDTH = 96, HEIGHT = 64, PADDING = 4 };

static uint8_t pixels[HEIGHT][WIDTH + PADDING][4];
static PvRenderer* renderer;

// Whether the message has the field's name as a whole word. Of `halo.r`, that is `halo`.
static bool names(const char* message, const char* field) {
  const size_t length = strcspn(field, ".");
  for (const char* word = message; *word;) {
    const size_t letters = strspn(word, "abcdefghijklmnopqrstuvwxyz_");
    if (letters == length && strncmp(word, field, length) == 0) return true;
    word += letters ? letters : 1;
  }
  return false;
}

static PvTarget filled_with(uint8_t byte) {
  memset(pixels, byte, sizeof pixels);
  return (PvTarget){.struct_size = sizeof(PvTarget),
                    .pixels = (uint8_t*)pixels,
                    .size = sizeof pixels,
                    .stride = sizeof pixels[0],
                    .width = WIDTH,
                    .height = HEIGHT};
}

static bool pixel_is(int x, int y, int first, int second, int third, int fourth) {
  const uint8_t* pixel = pixels[y][x];
  return abs(pixel[0] - first) <= 2 && abs(pixel[1] - second) <= 2 && abs(pixel[2] - third) <= 2 &&
         abs(pixel[3] - fourth) <= 2;
}

static void opacity(void) {
  CHECK(pv_get_vignette_opacity(renderer) == PV_VIGNETTE_DEFAULT_OPACITY);
  CHECK(pv_init_vignette_from_url(renderer, "?vignette=25") == PV_OK && pv_get_vignette_opacity(renderer) == 0.25);
  CHECK(pv_set_vignette_opacity(renderer, 7) == 1 && pv_set_vignette_opacity(renderer, 0.5) == 0.5);
}

// Under a vignette that is a flat half of orange.
static void targets(void) {
  const PvVignetteStyle flat = {.struct_size = sizeof flat, .color = {.r = 1, .g = 0.5}, .center_x = -1};
  CHECK(pv_set_vignette_style(renderer, &flat) == PV_OK);

  PvTarget target = filled_with(0);
  target.format = PV_FORMAT_RGBA8;
  target.alpha = PV_ALPHA_PREMULTIPLIED;
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK);
  CHECK(pixel_is(WIDTH - 1, HEIGHT - 1, 128, 64, 0, 128) && pixel_is(WIDTH, 0, 0, 0, 0, 0));

  target = filled_with(0);
  target.format = PV_FORMAT_BGRA8;
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK && pixel_is(0, 0, 0, 64, 128, 128));

  target = filled_with(0);
  target.alpha = PV_ALPHA_STRAIGHT;
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK && pixel_is(0, 0, 255, 128, 0, 128));

  target = filled_with(40);
  target.alpha = PV_ALPHA_IGNORED;
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK && pixel_is(0, 0, 148, 84, 20, 40));

  target = filled_with(0);
  target.alpha = PV_ALPHA_LAYER;
  pixels[0][0][0] = 200;
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK && pixel_is(0, 0, 228, 64, 0, 128));

  target = filled_with(255);
  target.flags = PV_TARGET_CLEAR;
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK && pixel_is(0, 0, 128, 64, 0, 128));

  target = filled_with(0);
  target.flags = PV_TARGET_CLIP | PV_TARGET_BOTTOM_UP;
  target.clip = (PvRect){.x = 5, .y = 2, .width = 3, .height = 1};
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK);
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) CHECK((pixels[y][x][3] != 0) == (x >= 5 && x < 8 && y == HEIGHT - 3));
  }

  CHECK_READS(target, size, 1, pv_draw_vignette(renderer, &target));
  CHECK_READS(target, stride, 1, pv_draw_vignette(renderer, &target));
  CHECK(pv_draw_vignette(NULL, &target) == PV_ERROR_NULL);
  CHECK(pv_set_vignette_style(renderer, NULL) == PV_OK);
}

static void vignette_style(void) {
  // A later library's struct may be longer, and it must not write past this one.
  struct {
    PvVignetteStyle style;
    uint64_t canary;
  } held = {{.struct_size = sizeof held.style}, UINT64_MAX};
  CHECK(pv_get_vignette_style(renderer, &held.style) == PV_OK && held.canary == UINT64_MAX);
  PvVignetteStyle style = held.style;
  CHECK(style.struct_size == sizeof style && style.inner_radius == 0.2f && style.outer_radius == 1);

  CHECK_READS(style, center_x, NAN, pv_set_vignette_style(renderer, &style));
  CHECK_READS(style, center_y, NAN, pv_set_vignette_style(renderer, &style));
  CHECK_READS(style, inner_radius, NAN, pv_set_vignette_style(renderer, &style));
  CHECK_READS(style, outer_radius, NAN, pv_set_vignette_style(renderer, &style));
  CHECK_READS(style, roundness, NAN, pv_set_vignette_style(renderer, &style));
  CHECK_READS(style, smoothness, NAN, pv_set_vignette_style(renderer, &style));

  static uint8_t undithered[sizeof pixels];
  PvTarget target = filled_with(255);
  CHECK(pv_draw_vignette(renderer, &target) == PV_OK);
  memcpy(undithered, pixels, sizeof pixels);
  style.flags = PV_VIGNETTE_DITHER;
  target = filled_with(255);
  CHECK(pv_set_vignette_style(renderer, &style) == PV_OK && pv_draw_vignette(renderer, &target) == PV_OK);
  CHECK(memcmp(undithered, pixels, sizeof pixels) != 0);
}

static void puddle_style(void) {
  struct {
    PvPuddleStyle style;
    uint64_t canary;
  } held = {{.struct_size = sizeof held.style}, UINT64_MAX};
  CHECK(pv_get_puddle_style(renderer, &held.style) == PV_OK && held.canary == UINT64_MAX);
  PvPuddleStyle style = held.style;
  CHECK(style.struct_size == sizeof style);

  CHECK_READS(style, halo.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, glow.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, edge.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, arc.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, nebula_base.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, nebula_primary.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, nebula_secondary.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, nebula_accent.r, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, arcs_per_member, UINT32_MAX, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, halo_reach, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, glow_width, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, edge_width, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, arc_width, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, pulse_depth, NAN, pv_set_puddle_style(renderer, &style));
  CHECK_READS(style, ripple_alpha, NAN, pv_set_puddle_style(renderer, &style));
}

// Leaves only a pure green edge on the puddles.
static void use_plain_rims(uint32_t flags) {
  PvPuddleStyle style = {.struct_size = sizeof style};
  CHECK(pv_get_puddle_style(renderer, &style) == PV_OK);
  style.flags = flags;
  style.halo.a = style.glow.a = style.arc.a = 0;
  style.edge = (PvColor){.g = 1, .a = 1};
  style.edge_width = 3;
  CHECK(pv_set_puddle_style(renderer, &style) == PV_OK);
}

static PvStatus render(const PvFrame* frame) {
  const PvTarget target = filled_with(0);
  return pv_render_warp_puddles(renderer, &target, frame, NULL);
}

// Whether a puddle covers the pixel at this offset from the centre, and whether its edge does.
static bool covered(int dx, int dy) { return pixels[HEIGHT / 2 + dy][WIDTH / 2 + dx][3] > 128; }
static bool on_edge(int dx, int dy) { return pixels[HEIGHT / 2 + dy][WIDTH / 2 + dx][1] > 250; }

static void frames(void) {
  PvMember members[] = {{.x = -20, .y = -10, .radius = 5},
                        {.x = 20, .y = 10, .radius = 8, .color_seed = 7},
                        {.x = 28, .y = 10, .radius = 8}};
  PvGroup groups[] = {{.id = 3, .member_count = 1, .min_x = -25, .min_y = -15, .max_x = -15, .max_y = -5},
                      {.id = INT64_MAX, .first_member = 1, .member_count = 2}};
  const PvFrame still = {.struct_size = sizeof still,
                         .groups = groups,
                         .members = members,
                         .group_count = 2,
                         .member_count = 3,
                         .active_group_id = PV_NO_GROUP};
  use_plain_rims(0);

  PvRect drawn;
  const PvTarget target = filled_with(0);
  CHECK(pv_render_warp_puddles(renderer, &target, &still, &drawn) == PV_OK);
  CHECK(covered(-20, -10) && covered(20, 10) && !covered(0, 0) && !covered(20, -10) && on_edge(28, 10));
  CHECK(drawn.x <= 23 && drawn.y <= 17 && drawn.x + drawn.width >= 84 && drawn.y + drawn.height <= HEIGHT);

  PvFrame frame = still;
  frame.camera_x = 20;
  frame.camera_y = 10;
  CHECK(render(&frame) == PV_OK && covered(0, 0) && covered(-40, -20));

  frame = still;
  frame.flags = PV_FRAME_Y_UP;
  CHECK(render(&frame) == PV_OK && covered(20, -10) && !covered(20, 10));

  frame.flags = PV_FRAME_VIGNETTE;
  CHECK(render(&frame) == PV_OK && pixel_is(0, 0, 0, 0, 0, 126));

  frame = still;
  frame.active_group_id = INT64_MAX;
  frame.warp_t = 1;
  CHECK(render(&frame) == PV_OK && pixel_is(0, 0, 0, 0, 0, 255));

  frame = still;
  CHECK_READS(frame, warp_t, NAN, render(&frame));
  CHECK_READS(frame, time, NAN, render(&frame));
  CHECK_READS(frame, zoom, NAN, render(&frame));
  CHECK_READS(frame, rotation, NAN, render(&frame));
  CHECK_READS(frame, pixel_ratio, NAN, render(&frame));
  CHECK_READS(groups[0], id, PV_NO_GROUP, render(&frame));
  CHECK_READS(groups[0], min_x, NAN, render(&frame));
  CHECK_READS(groups[0], min_y, NAN, render(&frame));
  CHECK_READS(groups[0], max_x, NAN, render(&frame));
  CHECK_READS(groups[0], max_y, NAN, render(&frame));

  use_plain_rims(PV_PUDDLE_MERGE_RIMS);
  CHECK(render(&still) == PV_OK && !on_edge(28, 10) && on_edge(36, 10));
}

int main(void) {
  CHECK(pv_version() >= PV_VERSION);
  CHECK(pv_renderer_create(&renderer) == PV_OK && renderer != pv_default_renderer());
  CHECK(pv_set_threads(renderer, UINT32_MAX) == PV_ERROR_LIMIT && pv_set_threads(renderer, 2) == PV_OK);
  CHECK(pv_resize_warp_puddles(renderer, WIDTH, HEIGHT) == PV_OK && pv_prepare(renderer) == PV_OK);
  opacity();
  targets();
  vignette_style();
  puddle_style();
  frames();
  pv_dispose(renderer);
  pv_renderer_destroy(renderer);
  return EXIT_SUCCESS;
}
