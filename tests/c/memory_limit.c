/* Under any limit on memory, a draw with many threads gives the usual bytes or PV_ERROR_MEMORY, and never aborts. With
 * room for the caller to draw alone, it draws. */
#define _GNU_SOURCE
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scene.h"

enum { KIB = 1024, MIB = KIB * KIB, ENOUGH = 16 * MIB };

static uint8_t expected[BYTES], actual[BYTES];

static PvStatus draw(uint8_t* pixels) {
  const PvTarget target = clearing_target(pixels);
  const PvFrame frame = transition();
  return pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL);
}

static rlim_t in_use(int resource) {
  unsigned long all = 0, data = 0;
  FILE* pages = fopen("/proc/self/statm", "r");
  CHECK(pages && fscanf(pages, "%lu %*u %*u %*u %*u %lu", &all, &data) == 2);
  fclose(pages);
  return (rlim_t)(resource == RLIMIT_AS ? all : data) * (rlim_t)sysconf(_SC_PAGESIZE);
}

/* Returns whether the workers started. */
static int draw_in_child(int resource, rlim_t room, uint32_t threads) {
  int status = 0;
  const pid_t child = fork();
  if (child == 0) {
    struct rlimit usual, tight;
    alarm(120); /* A hang becomes a failure. */
    CHECK(pv_set_threads(pv_default_renderer(), threads) == PV_OK && getrlimit(resource, &usual) == 0);
    tight = usual;
    tight.rlim_cur = in_use(resource) + room;
    CHECK(setrlimit(resource, &tight) == 0);
    for (int frame = 0; frame < 2; frame++) {
      const PvStatus drawn = draw(actual);
      CHECK(drawn == PV_OK ? memcmp(actual, expected, BYTES) == 0 : drawn == PV_ERROR_MEMORY && room < ENOUGH);
    }
    CHECK(setrlimit(resource, &usual) == 0);
    const int started = thread_count() == (int)threads;
    CHECK(started || comes_to_threads(1));
    pv_dispose(pv_default_renderer());
    _exit(started ? 10 : 11);
  }
  CHECK(waitpid(child, &status, 0) == child);
  if (!WIFEXITED(status) || WEXITSTATUS(status) < 10) {
    fprintf(stderr, "%u threads with %lu KiB of limit %d\n", threads, (unsigned long)(room / KIB), resource);
    exit(1);
  }
  return WEXITSTATUS(status) == 10;
}

static void sweep(int resource, uint32_t threads) {
  rlim_t room = 0;
  /* The steps grow by an eighth, and so fall at many different points of a stack and of an arena. */
  while (!draw_in_child(resource, room, threads)) {
    room += room / 8 + 150 * KIB;
    CHECK(room / MIB < 64 * KIB);
  }
  CHECK(room > ENOUGH);
}

int main(void) {
  CHECK(draw(expected) == PV_OK);
  pv_dispose(pv_default_renderer());
  sweep(RLIMIT_AS, 256);
  sweep(RLIMIT_AS, 4);
  sweep(RLIMIT_DATA, 256);
  return 0;
}
