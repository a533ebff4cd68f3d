/* Stops a draw in the middle, by making it fault on memory that it must read, and makes other calls meanwhile. */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "scene.h"

static uint8_t expected[BYTES], actual[BYTES], *trap;
static sem_t stopped, resumed;

static void wait_in_the_trap(int signal) {
  (void)signal;
  sem_post(&stopped);
  sem_wait(&resumed);
  /* For the next thread that is caught in it. */
  sem_post(&resumed);
}

static void draw(uint8_t* pixels, const PvMember* members) {
  const PvTarget target = clearing_target(pixels);
  PvFrame frame = transition();
  if (members) frame.members = members;
  CHECK(pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL) == PV_OK);
}

static void* draw_into_the_trap(void* unused) {
  draw(trap, NULL);
  CHECK(memcmp(trap, expected, BYTES) == 0);
  return unused;
}

static void* draw_members_from_the_trap(void* unused) {
  static uint8_t pixels[BYTES];
  draw(pixels, (const PvMember*)trap);
  CHECK(memcmp(pixels, expected, BYTES) == 0);
  return unused;
}

static pthread_t start_and_stop(void* (*drawer)(void*)) {
  pthread_t thread;
  CHECK(sem_init(&stopped, 0, 0) == 0 && sem_init(&resumed, 0, 0) == 0);
  memcpy(trap, transition().members, transition().member_count * sizeof(PvMember));
  CHECK(mprotect(trap, BYTES, PROT_NONE) == 0 && pthread_create(&thread, NULL, drawer, NULL) == 0);
  CHECK(sem_wait(&stopped) == 0);
  return thread;
}

static void resume(pthread_t thread) {
  CHECK(mprotect(trap, BYTES, PROT_READ | PROT_WRITE) == 0 && sem_post(&resumed) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
}

/* The second draw needs a new nebula too. The first keeps the one that it found. */
static void check_another_draw_finishes(void* (*drawer)(void*)) {
  PvPuddleStyle style = {.struct_size = sizeof style};
  const pthread_t thread = start_and_stop(drawer);
  draw(actual, NULL);
  CHECK(memcmp(actual, expected, BYTES) == 0);
  CHECK(pv_parse_puddle_style("nebula_seed=1", &style) == PV_OK);
  CHECK(pv_set_puddle_style(pv_default_renderer(), &style) == PV_OK);
  draw(actual, NULL);
  CHECK(memcmp(actual, expected, BYTES) != 0);
  resume(thread);
  CHECK(pv_set_puddle_style(pv_default_renderer(), NULL) == PV_OK);
}

static void* ask_for_one_thread(void* unused) {
  CHECK(pv_set_threads(pv_default_renderer(), 1) == PV_OK);
  return unused;
}

static void check_workers_stay_stopped(void* (*drawer)(void*)) {
  pthread_t setter;
  const struct timespec head_start = {0, 200000000};
  const pthread_t thread = start_and_stop(drawer);
  /* It may wait for the draw or not. Either way, no worker is left when both have returned. */
  CHECK(pthread_create(&setter, NULL, ask_for_one_thread, NULL) == 0 && nanosleep(&head_start, NULL) == 0);
  resume(thread);
  CHECK(pthread_join(setter, NULL) == 0 && comes_to_threads(1));
}

int main(void) {
  void* (*const drawers[])(void*) = {draw_into_the_trap, draw_members_from_the_trap};
  alarm(120); /* A call that waits for the stopped draw becomes a failure. */
  signal(SIGSEGV, wait_in_the_trap);
  trap = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(trap != MAP_FAILED);
  draw(expected, NULL);
  for (int drawer = 0; drawer < 2; drawer++) {
    for (uint32_t threads = 1; threads <= 3; threads++) {
      CHECK(pv_set_threads(pv_default_renderer(), threads) == PV_OK);
      check_another_draw_finishes(drawers[drawer]);
    }
    check_workers_stay_stopped(drawers[drawer]);
    /* And when the draw would be the one to start them. */
    CHECK(pv_set_threads(pv_default_renderer(), 3) == PV_OK);
    check_workers_stay_stopped(drawers[drawer]);
  }
  return 0;
}
