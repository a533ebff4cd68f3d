# Builds the extension on Linux, after `cargo build --release` at the project's root. Then: godot --editor
GODOT ?= godot
PV_INCLUDE ?= ../../include
PV_LIBRARY ?= ../../target/release/libpuddle_vignette.a
CFLAGS ?= -O2 -Wall -Wextra

# --exclude-libs keeps the library's symbols inside the extension.
libpuddle_example.so: extension.c gdextension_interface.h $(PV_LIBRARY)
	$(CC) $(CFLAGS) -shared -fPIC -I$(PV_INCLUDE) -o $@ $< $(PV_LIBRARY) -Wl,--exclude-libs,ALL -lpthread -ldl -lm

gdextension_interface.h:
	$(GODOT) --headless --dump-gdextension-interface
