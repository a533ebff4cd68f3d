// Draws the picture that every program in this folder draws, and saves its bytes as `picture`.
#include <puddle_vignette.h>
#include <stdio.h>

static uint8_t rgba[180 * 320 * 4];

int main(void) {
  const PvMember member = {.radius = 60, .color_seed = 7};
  const PvGroup group = {.id = 1, .member_count = 1};
  const PvTarget target = {
      .struct_size = sizeof target, .pixels = rgba, .size = sizeof rgba, .width = 320, .height = 180};
  const PvFrame frame = {.struct_size = sizeof frame,
                         .flags = PV_FRAME_VIGNETTE,
                         .groups = &group,
                         .members = &member,
                         .group_count = 1,
                         .member_count = 1,
                         .active_group_id = PV_NO_GROUP,
                         .time = 1.5};
  if (pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL) != PV_OK) {
    fprintf(stderr, "%s\n", pv_last_error());
    return 1;
  }
  const uint8_t corner_alpha = rgba[3], centre_alpha = rgba[(90 * 320 + 160) * 4 + 3];
  if (corner_alpha < 128 || centre_alpha < 128) {
    fprintf(stderr, "an effect is missing\n");
    return 1;
  }
  FILE* file = fopen("picture", "wb");
  return !file || fwrite(rgba, sizeof rgba, 1, file) != 1 || fclose(file) != 0;
}
