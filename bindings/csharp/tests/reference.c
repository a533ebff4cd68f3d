// Prints the bytes of one scene drawn through the C API. The C# tests draw the same scenes and compare.
#include <puddle_vignette.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 96, PADDED_STRIDE = WIDTH * 4 + 12 };

static void check(PvStatus status) {
  if (status == PV_OK) return;
  fprintf(stderr, "%s\n", pv_last_error());
  exit(1);
}

// Every field differs from its default and from its neighbours, so a crossed wire shows.
static void set_styles(PvRenderer* renderer) {
  const PvVignetteStyle vignette = {
      sizeof vignette, PV_VIGNETTE_DITHER, {0.3f, 0.1f, 0.2f, 1}, 0.4f, 0.75f, 0.1f, 0.9f, 0.5f, 0.7f};
  const PvPuddleStyle puddle = {.struct_size = sizeof puddle,
                                .flags = PV_PUDDLE_MERGE_RIMS,
                                .halo = {1, 0.5f, 0, 0.6f},
                                .glow = {0, 1, 0.5f, 0.5f},
                                .edge = {0.5f, 0, 1, 0.8f},
                                .arc = {1, 1, 0, 0.7f},
                                .nebula_base = {0, 0.1f, 0.2f, 1},
                                .nebula_primary = {0.9f, 0.2f, 0.1f, 1},
                                .nebula_secondary = {0.1f, 0.8f, 0.3f, 1},
                                .nebula_accent = {0.2f, 0.3f, 0.7f, 1},
                                .nebula_seed = 7,
                                .arcs_per_member = 9,
                                .halo_reach = 1.8f,
                                .glow_width = 6,
                                .edge_width = 3,
                                .arc_width = 1,
                                .pulse_depth = 0.4f,
                                .ripple_alpha = 0.9f};
  check(pv_set_vignette_style(renderer, &vignette));
  check(pv_set_puddle_style(renderer, &puddle));
  pv_set_vignette_opacity(renderer, 0.75);
}

int main(int argc, char** argv) {
  const char* scene = argc == 2 ? argv[1] : "";
  static uint8_t pixels[PADDED_STRIDE * HEIGHT];
  for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = i % 4 == 3 ? 200 : i % 199;

  PvRenderer* renderer = pv_default_renderer();
  const PvMember members[] = {{-30, 10, 25, 0, 0}, {0, -5, 18, 1, 0}, {45, 20, 14, 2, 0}};
  const PvGroup groups[] = {{.id = 0, .member_count = 2}, {.id = 5, .first_member = 2, .member_count = 1}};
  PvTarget target = {
      .struct_size = sizeof target, .pixels = pixels, .size = WIDTH * 4 * HEIGHT, .width = WIDTH, .height = HEIGHT};
  PvFrame frame = {.struct_size = sizeof frame,
                   .groups = groups,
                   .members = members,
                   .group_count = 2,
                   .member_count = 3,
                   .active_group_id = PV_NO_GROUP,
                   .time = 1.25,
                   .warp_t = 0.25};

  if (strcmp(scene, "options") == 0) {
    set_styles(renderer);
    target.flags = PV_TARGET_BOTTOM_UP | PV_TARGET_CLIP;
    target.size = sizeof pixels;
    target.stride = PADDED_STRIDE;
    target.format = PV_FORMAT_BGRA8;
    target.alpha = PV_ALPHA_IGNORED;
    target.clip = (PvRect){7, 3, 140, 80};
    frame.flags = PV_FRAME_Y_UP | PV_FRAME_VIGNETTE;
    frame.active_group_id = 5;
    frame.camera_x = 8;
    frame.camera_y = -3;
    frame.zoom = 0.75;
    frame.rotation = 0.3;
    frame.pixel_ratio = 1.5;
  } else if (strcmp(scene, "unity") == 0) {
    set_styles(renderer);
    target.flags = PV_TARGET_BOTTOM_UP | PV_TARGET_CLEAR;
    target.alpha = PV_ALPHA_STRAIGHT;
    frame.flags = PV_FRAME_Y_UP | PV_FRAME_VIGNETTE;
    frame.active_group_id = 5;
    frame.zoom = 2;
    frame.pixel_ratio = 0.5;
  } else if (strcmp(scene, "defaults") != 0) {
    fputs("usage: reference defaults|options|unity\n", stderr);
    return 2;
  }

  check(pv_render_warp_puddles(renderer, &target, &frame, NULL));
  if (!(frame.flags & PV_FRAME_VIGNETTE)) check(pv_draw_vignette(renderer, &target));
  return fwrite(pixels, 1, target.size, stdout) != target.size;
}
