/* Draws both effects over a chequered floor, and writes them to a PNG file. */
#include <png.h>
#include <puddle_vignette.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540 };

static uint8_t pixels[HEIGHT][WIDTH][4];

static void draw_floor(void) {
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      const int light = (x / 60 + y / 60) % 2 * 7;
      const uint8_t color[4] = {50 + light, 76 + light, 60 + light, 255};
      for (int channel = 0; channel < 4; channel++) pixels[y][x][channel] = color[channel];
    }
  }
}

int main(int argc, char** argv) {
  const char* path = argc > 1 ? argv[1] : "picture.png";
  draw_floor();

  const PvMember members[] = {
      {.x = -290, .y = -70, .radius = 95, .color_seed = 1},
      {.x = 70, .y = 20, .radius = 155, .color_seed = 2},
      {.x = 250, .y = -70, .radius = 115, .color_seed = 3},
      {.x = 245, .y = 100, .radius = 80, .color_seed = 4},
  };
  const PvGroup groups[] = {
      {.id = 1, .first_member = 0, .member_count = 1},
      {.id = 2, .first_member = 1, .member_count = 3},
  };
  const PvTarget target = {.struct_size = sizeof target,
                           .pixels = &pixels[0][0][0],
                           .size = sizeof pixels,
                           .width = WIDTH,
                           .height = HEIGHT};
  const PvFrame frame = {.struct_size = sizeof frame,
                         .flags = PV_FRAME_SMOOTH_WARP,
                         .groups = groups,
                         .members = members,
                         .group_count = 2,
                         .member_count = 4,
                         .active_group_id = PV_NO_GROUP,
                         .time = 12.5};
  PvRenderer* renderer = pv_default_renderer();
  PvPuddleStyle style = {.struct_size = sizeof style};
  if (pv_parse_puddle_style("deep", &style) != PV_OK || pv_set_puddle_style(renderer, &style) != PV_OK ||
      pv_render_warp_puddles(renderer, &target, &frame, NULL) != PV_OK ||
      pv_draw_vignette(renderer, &target) != PV_OK) {
    fprintf(stderr, "%s\n", pv_last_error());
    return 1;
  }

  png_image image = {.version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGBA};
  if (!png_image_write_to_file(&image, path, 0, pixels, 0, NULL)) {
    fprintf(stderr, "%s: %s\n", path, image.message);
    return 1;
  }
  printf("wrote %s\n", path);
  return 0;
}
