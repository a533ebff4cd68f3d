// Draws over a file of RGBA pixels with the C API alone, for the tests to compare screenshots with.
// Usage: reference FILE WIDTH HEIGHT WORD..., where the words are those that `apply` knows.
#include <puddle_vignette.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 16 };

static PvGroup groups[MOST];
static PvMember members[MOST];
static PvTarget target = {.struct_size = sizeof target};
static PvFrame frame = {
    .struct_size = sizeof frame, .groups = groups, .members = members, .active_group_id = PV_NO_GROUP};

// Every field differs from its default and from its neighbours, as in drawing/pixels.gd.
static int restyle(void) {
  const PvPuddleStyle puddle = {sizeof puddle,
                                PV_PUDDLE_MERGE_RIMS,
                                {1, .5f, 0, .3f},
                                {0, 1, .5f, .25f},
                                {1, 1, 0, .8f},
                                {1, 0, 0, .7f},
                                {0, .1f, .1f, 1},
                                {.1f, .6f, .2f, 1},
                                {.5f, .3f, 0, 1},
                                {0, .3f, .7f, 1},
                                99,
                                9,
                                1.8f,
                                14,
                                4,
                                3,
                                .4f,
                                .6f};
  const PvVignetteStyle vignette = {
      sizeof vignette, PV_VIGNETTE_DITHER, {.4f, 0, .1f, 1}, .3f, .6f, .1f, .8f, .5f, .9f};
  return pv_set_puddle_style(pv_default_renderer(), &puddle) == PV_OK &&
         pv_set_vignette_style(pv_default_renderer(), &vignette) == PV_OK;
}

static int apply(const char* word) {
  double opacity;
  PvMember member = {0};
  if (!strcmp(word, "styled")) return restyle();
  if (!strcmp(word, "group") && frame.group_count < MOST) {
    groups[frame.group_count] = (PvGroup){.id = frame.group_count, .first_member = frame.member_count};
    return ++frame.group_count;
  }
  if (sscanf(word, "member=%lf,%lf,%lf,%u", &member.x, &member.y, &member.radius, &member.color_seed) == 4 &&
      frame.group_count > 0 && frame.member_count < MOST) {
    members[frame.member_count++] = member;
    return ++groups[frame.group_count - 1].member_count;
  }
  if (sscanf(word, "vignette=%lf", &opacity) == 1) {
    pv_set_vignette_opacity(pv_default_renderer(), opacity);
    return frame.flags |= PV_FRAME_VIGNETTE;
  }
  if (sscanf(word, "warp=%lf", &frame.warp_t) == 1) {
    frame.active_group_id = 0;
    return 1;
  }
  return sscanf(word, "camera=%lf,%lf,%lf,%lf", &frame.camera_x, &frame.camera_y, &frame.zoom, &frame.rotation) == 4 ||
         sscanf(word, "time=%lf", &frame.time) == 1 || sscanf(word, "ratio=%lf", &frame.pixel_ratio) == 1;
}

static void require(int condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "reference: %s\n", what);
  exit(1);
}

int main(int count, char** words) {
  require(count > 3, "usage: reference FILE WIDTH HEIGHT WORD...");
  for (int i = 4; i < count; i++) require(apply(words[i]), words[i]);
  target.width = atoi(words[2]);
  target.height = atoi(words[3]);
  target.size = (size_t)target.width * target.height * 4;
  target.pixels = malloc(target.size);

  FILE* file = fopen(words[1], "r+b");
  require(file && target.pixels && fread(target.pixels, target.size, 1, file), "cannot read the pixels");
  require(pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL) == PV_OK, pv_last_error());
  rewind(file);
  require(fwrite(target.pixels, target.size, 1, file) && !fclose(file), "cannot write the pixels");
  free(target.pixels);
}
