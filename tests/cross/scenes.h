// One broad set of scenes, drawn through the C ABI with no need of a C library.
#ifndef SCENES_H
#define SCENES_H

#include <stdint.h>

void draw_scenes(uint32_t threads);

// The host defines these two. `fail` does not return.
void report(const char* name, uint32_t variant, uint64_t hash);
void fail(const char* name, const char* why);

#endif
