# shellcheck shell=bash disable=SC2154  # lib.sh sets $root
# Sourced after lib.sh by the scripts that build for other platforms.

# Zig links for an old glibc and for macOS.
need_zig() { need_pip zig cargo-zigbuild==0.24.1 ziglang==0.17.1; }
# Without this in RUSTFLAGS, Zig first compiles a sanitiser's runtime for each target, which nothing calls.
for_zig=-Clink-arg=-fno-sanitize=undefined

# Puts first on PATH the oldest supported Rust, with every target and the linkers for them.
need_cross_rust() {
  local version=1.93.1
  grep -qx "rust-version = \"${version%.*}\"" "$root/Cargo.toml" || die "Rust $version is not Cargo.toml's rust-version"
  need_conda rust {rust,rust-src,rust-std-aarch64-{unknown-linux-gnu,apple-darwin,apple-ios,linux-android}}=$version \
    rust-std-{x86_64-{apple-darwin,pc-windows-msvc},wasm32-unknown-{emscripten,unknown}}=$version
  need_apt gcc libc6-dev gcc-mingw-w64-x86-64-win32
  need_zig
}

# in_parallel COMMAND COMMAND: runs both. One build keeps only one core busy and locks its folder, so each gets its own.
in_parallel() {
  # A pipeline waits for both, fails with either, and is interrupted as one.
  CARGO_TARGET_DIR=$root/target/cross/1 "$1" >&2 | CARGO_TARGET_DIR=$root/target/cross/2 "$2" >&2
}

# build_for TARGET OUT [RUSTFLAG...]: builds the libraries that can be linked for TARGET, and copies them into OUT.
build_for() {
  local target=$1 out=$2 flags=("${@:3}")
  local cargo=(cargo rustc --target "$target") types=cdylib,staticlib files=(libpuddle_vignette.a)
  case $target in
    *-linux-gnu)
      cargo=(cargo-zigbuild rustc --target "$target.2.17")
      flags+=("$for_zig" "-Clink-arg=-Wl,-soname,libpuddle_vignette.so.0")
      files+=(libpuddle_vignette.so)
      ;;
    *-darwin)
      local -A oldest_macos=([x86_64]=10.13 [aarch64]=11.0)
      cargo=(env "MACOSX_DEPLOYMENT_TARGET=${oldest_macos[${target%%-*}]}" cargo-zigbuild rustc --target "$target")
      flags+=("$for_zig" "-Clink-arg=-Wl,-install_name,@rpath/libpuddle_vignette.dylib,-headerpad_max_install_names")
      files+=(libpuddle_vignette.dylib)
      ;;
    *-windows-gnu) # conda-forge has no standard library for it.
      cargo=(env RUSTC_BOOTSTRAP=1 "${cargo[@]}" "-Zbuild-std=std,panic_unwind")
      files+=(puddle_vignette.dll libpuddle_vignette.dll.a)
      ;;
    *-msvc) types=staticlib files=(puddle_vignette.lib) ;;
    *) types=staticlib ;;
  esac
  echo "building $target"
  # Naming the crate types leaves out the rlib, beside which cargo would skip link-time optimisation.
  RUSTFLAGS="-Cstrip=symbols --remap-path-prefix=$HOME=~ ${flags[*]}" \
    "${cargo[@]}" --quiet --locked --release --lib --crate-type "$types"
  mkdir -p "$out"
  cp -t "$out" "${files[@]/#/$CARGO_TARGET_DIR/$target/release/}"
}

# The functions that the header declares, in alphabetical order.
header_functions() { gcc -E -P "$root/include/puddle_vignette.h" | grep -oP '\bpv_\w+(?=\()' | sort; }

# run_in_wine PROGRAM [ARGUMENT...]: in a Wine of its own, without the offers to download Mono and Gecko.
run_in_wine() {
  WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' DISPLAY='' wine "$@"
}
