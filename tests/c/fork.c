/* A child forked from a process with workers draws the same bytes, and waits for none of them. */
#define _POSIX_C_SOURCE 200809L
#include <sys/wait.h>
#include <unistd.h>

#include "scene.h"

static uint8_t expected[BYTES], actual[BYTES];

static void draw(uint8_t* pixels) {
  const PvTarget target = clearing_target(pixels);
  const PvFrame frame = transition();
  CHECK(pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL) == PV_OK);
}

static void be_child(int first_call) {
  alarm(120); /* A hang becomes a failure. */
  if (first_call == 1) pv_dispose(pv_default_renderer());
  if (first_call == 2) CHECK(pv_set_threads(pv_default_renderer(), 1) == PV_OK);
  draw(actual);
  pv_dispose(pv_default_renderer());
  _exit(memcmp(expected, actual, BYTES) != 0);
}

int main(void) {
  CHECK(pv_set_threads(pv_default_renderer(), 3) == PV_OK);
  for (int round = 0; round < 6; round++) {
    int status = 0;
    draw(expected);
    const pid_t child = fork();
    if (child == 0) be_child(round % 3);
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
  }
  pv_dispose(pv_default_renderer());
  return 0;
}
