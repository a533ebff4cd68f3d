//! The committed header is the one that cbindgen makes. `PV_BLESS=1` rewrites it.

use std::{env, fs};

const HEADER: &str = "include/puddle_vignette.h";

const CONFIG: &str = r#"
language = "C"
cpp_compat = true
include_guard = "PUDDLE_VIGNETTE_H"
no_includes = true
sys_includes = ["stddef.h", "stdint.h"]
usize_is_size_t = true
documentation_style = "c99"
line_length = 120
"#;

const VERSION: &str = concat!(
    "\n// The header's version, as pv_version gives the library's.",
    "\n#define PV_VERSION_MAJOR ",
    env!("CARGO_PKG_VERSION_MAJOR"),
    "\n#define PV_VERSION_MINOR ",
    env!("CARGO_PKG_VERSION_MINOR"),
    "\n#define PV_VERSION_PATCH ",
    env!("CARGO_PKG_VERSION_PATCH"),
    "\n#define PV_VERSION (PV_VERSION_MAJOR << 16 | PV_VERSION_MINOR << 8 | PV_VERSION_PATCH)",
);

#[test]
fn the_header_is_fresh() {
    let config_path = concat!(env!("CARGO_TARGET_TMPDIR"), "/cbindgen.toml");
    fs::write(config_path, CONFIG).unwrap();
    let mut config = cbindgen::Config::from_file(config_path).unwrap();
    config.header = Some(format!("// clang-format off\n{}", include_str!("../src/ffi/preamble.h").trim_end()));
    config.after_includes = Some(VERSION.into());
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate().unwrap().write(&mut generated);
    let generated = String::from_utf8(generated).unwrap().replace("PV_NO_GROUP -1", "PV_NO_GROUP (-1)");

    if env::var_os("PV_BLESS").is_some() {
        fs::write(HEADER, &generated).unwrap();
    }
    let committed = fs::read_to_string(HEADER).unwrap();
    assert!(committed == generated, "{HEADER} is stale: run `PV_BLESS=1 cargo test --test header`");
}
