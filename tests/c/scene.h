/* What the C test programs share: a check, and one scene. It is both C99 and C++17. */
#ifndef SCENE_H
#define SCENE_H

#include <puddle_vignette.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                              \
  do {                                                                \
    if (!(condition)) {                                               \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
      exit(1);                                                        \
    }                                                                 \
  } while (0)

/* Large enough to be shared among threads, and no multiple of a vector. */
enum { WIDTH = 413, HEIGHT = 331, BYTES = WIDTH * HEIGHT * 4 };

static inline PvTarget clearing_target(uint8_t* pixels) {
  PvTarget target;
  memset(&target, 0, sizeof target);
  target.struct_size = sizeof target;
  target.flags = PV_TARGET_CLEAR;
  target.pixels = pixels;
  target.size = BYTES;
  target.width = WIDTH;
  target.height = HEIGHT;
  return target;
}

static inline PvFrame transition(void) {
  static const PvMember members[] = {{-120, -40, 60, 1, 0}, {50, 10, 90, 2, 0}, {150, 120, 80, 3, 0}};
  static const PvGroup groups[] = {{1, 0, 1, 0, 0, 0, 0, 0}, {2, 1, 2, 0, 0, 0, 0, 0}};
  PvFrame frame;
  memset(&frame, 0, sizeof frame);
  frame.struct_size = sizeof frame;
  frame.flags = PV_FRAME_VIGNETTE;
  frame.groups = groups;
  frame.members = members;
  frame.group_count = 2;
  frame.member_count = 3;
  frame.active_group_id = 2;
  frame.warp_t = 0.4;
  frame.time = 1.9;
  return frame;
}

/* Threads in this process, on Linux. */
static inline int thread_count(void) {
  char line[256];
  int count = 0;
  FILE* status = fopen("/proc/self/status", "r");
  CHECK(status);
  while (fgets(line, sizeof line, status) && sscanf(line, "Threads: %d", &count) != 1) continue;
  fclose(status);
  return count;
}

/* The kernel lists a thread for a moment after it has been joined. */
static inline int comes_to_threads(int count) {
  for (int look = 0; look < 100000; look++) {
    if (thread_count() == count) return 1;
  }
  return 0;
}

#endif
