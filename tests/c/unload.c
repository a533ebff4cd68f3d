/* Loads the library, uses it and unloads it, again and again, as an editor's hot reload does. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>

#include "scene.h"

#define LOOK_UP(name)                               \
  __typeof__(&name) loaded_##name;                  \
  do {                                              \
    void* symbol = dlsym(library, #name);           \
    CHECK(symbol);                                  \
    memcpy(&loaded_##name, &symbol, sizeof symbol); \
  } while (0)

static uint8_t first[BYTES], pixels[BYTES];

static void use(void* library, uint32_t threads) {
  LOOK_UP(pv_default_renderer);
  LOOK_UP(pv_set_threads);
  LOOK_UP(pv_render_warp_puddles);
  LOOK_UP(pv_dispose);
  const PvTarget target = clearing_target(pixels);
  const PvFrame frame = transition();
  PvRenderer* renderer = loaded_pv_default_renderer();
  CHECK(loaded_pv_set_threads(renderer, threads) == PV_OK && loaded_pv_set_threads(NULL, 1) == PV_ERROR_NULL);
  CHECK(loaded_pv_render_warp_puddles(renderer, &target, &frame, NULL) == PV_OK);
  loaded_pv_dispose(renderer);
}

int main(int argc, char** argv) {
  CHECK(argc == 3);
  const int rounds = atoi(argv[2]);
  for (int round = 0; round < rounds; round++) {
    void* library = dlopen(argv[1], RTLD_NOW);
    CHECK(library);
    const uint32_t threads = round < rounds / 2 ? 1 : 3;
    use(library, threads);
    if (round == 0) memcpy(first, pixels, BYTES);
    CHECK(memcmp(first, pixels, BYTES) == 0 && dlclose(library) == 0 && comes_to_threads(1));
    /* It is really gone. (Starting workers gives the caller a thread-local destructor of Rust's, for which glibc keeps
     * the code mapped.) */
    CHECK(threads > 1 || !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
  }
  return 0;
}
