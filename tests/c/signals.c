/* Workers take no asynchronous signal, not even as they start, and the caller's own mask is left as it was. */
#define _GNU_SOURCE
#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "scene.h"

static volatile sig_atomic_t host_took_one, worker_took_one;

static void note_thread(int signal) {
  (void)signal;
  *(syscall(SYS_gettid) == getpid() ? &host_took_one : &worker_took_one) = 1;
}

static uint64_t bit(int signal) { return (uint64_t)1 << (signal - 1); }

static uint64_t blocked_by(int thread) {
  char line[256];
  unsigned long long mask = 0;
  snprintf(line, sizeof line, "/proc/self/task/%d/status", thread);
  FILE* status = fopen(line, "r");
  CHECK(status);
  while (fgets(line, sizeof line, status) && sscanf(line, "SigBlk: %llx", &mask) != 1) continue;
  fclose(status);
  return mask;
}

static void start_workers(void) {
  static uint8_t pixels[BYTES];
  const PvTarget target = clearing_target(pixels);
  CHECK(pv_set_threads(pv_default_renderer(), 4) == PV_OK && pv_draw_vignette(pv_default_renderer(), &target) == PV_OK);
}

static void check_masks(void) {
  const uint64_t faults = bit(SIGBUS) | bit(SIGFPE) | bit(SIGILL) | bit(SIGSEGV) | bit(SIGSYS) | bit(SIGTRAP);
  uint64_t asynchronous = (bit(32) - 1) & ~(faults | bit(SIGKILL) | bit(SIGSTOP));
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; signal++) asynchronous |= bit(signal);
  const uint64_t hosts = blocked_by(getpid());
  start_workers();
  CHECK(blocked_by(getpid()) == hosts);

  int workers = 0;
  DIR* threads = opendir("/proc/self/task");
  CHECK(threads);
  for (struct dirent* entry; (entry = readdir(threads));) {
    const int thread = atoi(entry->d_name);
    if (thread == 0 || thread == getpid()) continue;
    CHECK((blocked_by(thread) & (asynchronous | faults)) == asynchronous);
    workers++;
  }
  closedir(threads);
  CHECK(workers == 3);
}

/* The host blocks a signal only after the workers have started. If one took it, the process would die. */
static void check_sigwait(int signal) {
  sigset_t set;
  int taken = 0;
  sigemptyset(&set);
  sigaddset(&set, signal);
  CHECK(pthread_sigmask(SIG_BLOCK, &set, NULL) == 0 && kill(getpid(), signal) == 0);
  start_workers();
  CHECK(sigwait(&set, &taken) == 0 && taken == signal);
}

static void check_starting_under_a_timer(void) {
  const struct itimerval often = {{0, 200}, {0, 200}};
  signal(SIGALRM, note_thread);
  CHECK(setitimer(ITIMER_REAL, &often, NULL) == 0);
  for (int round = 0; round < 50 || !host_took_one; round++) {
    pv_dispose(pv_default_renderer());
    start_workers();
  }
  CHECK(!worker_took_one);
}

int main(void) {
  check_masks();
  check_sigwait(SIGTERM);
  check_sigwait(SIGRTMIN + 1);
  check_starting_under_a_timer();
  return 0;
}
