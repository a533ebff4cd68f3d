// Prints the hash of each scene. Usage: scenes [THREADS]
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "scenes.h"

void report(const char* name, uint32_t variant, uint64_t hash) {
  printf("%s/%" PRIu32 " %016" PRIx64 "\n", name, variant, hash);
}

void fail(const char* name, const char* why) {
  fprintf(stderr, "%s: %s\n", name, why);
  exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  draw_scenes(argc > 1 ? (uint32_t)atoi(argv[1]) : 1);
  return EXIT_SUCCESS;
}
