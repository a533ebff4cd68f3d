//! The styles' C structs, and the header that cbindgen makes from `src/ffi`.

use std::fs;

use puddle_vignette::style::{Kind, PuddleStyle, Style, VignetteStyle};

use crate::{assert_fresh, describe, wrap};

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

const STRUCTS_START: &str = "\
//! The styles' C structs. Generated from `src/style/fields.rs` by `PV_BLESS=1 cargo test --test generated`.

use super::check::PvColor;
";

fn c_struct<S: Style>() -> String {
    let (name, mut flags, mut constants, mut fields) = (format!("Pv{}", S::NAME), vec![], String::new(), String::new());
    for field in S::FIELDS {
        let (help, kind) = match field.kind {
            Kind::Flag { constant, bit } => {
                let help = wrap("/// ", &format!("`{name}.flags`: {}", field.help));
                constants += &format!("\n{help}pub const {constant}: u32 = {bit};\n");
                flags.push(format!("`{constant}`"));
                continue;
            }
            Kind::Color { .. } => (describe(field), "PvColor"),
            Kind::Integer { .. } => (describe(field), "u32"),
            Kind::Number { .. } => (describe(field), "f32"),
            Kind::Factor { .. } => (format!("`{}` minus one. `{0}`: {}", field.name, describe(field)), "f32"),
        };
        fields += &format!("{}    pub {}: {kind},\n", wrap("    /// ", &help), field.c_name());
    }
    let help = wrap("/// ", &format!("{} Get it or parse it, change it, and set it.", S::HELP));
    let flags = flags.join(" and ");
    format!(
        "{constants}
{help}#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct {name} {{
    /// `sizeof({name})`.
    pub struct_size: u32,
    /// Any of {flags}; none by default.
    pub flags: u32,
{fields}}}
"
    )
}

#[test]
fn the_style_structs_and_the_header_are_fresh() {
    let structs = format!("{STRUCTS_START}{}{}", c_struct::<PuddleStyle>(), c_struct::<VignetteStyle>());
    assert_fresh("src/ffi/style_structs.rs", &structs);

    let config_path = concat!(env!("CARGO_TARGET_TMPDIR"), "/cbindgen.toml");
    fs::write(config_path, CONFIG).unwrap();
    let mut config = cbindgen::Config::from_file(config_path).unwrap();
    config.header = Some(format!("// clang-format off\n{}", include_str!("../../src/ffi/preamble.h").trim_end()));
    config.after_includes = Some(VERSION.into());
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate().unwrap().write(&mut generated);
    let generated = String::from_utf8(generated).unwrap().replace("PV_NO_GROUP -1", "PV_NO_GROUP (-1)");
    assert_fresh("include/puddle_vignette.h", &generated);
}
