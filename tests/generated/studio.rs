//! What the studio knows of the library: the style fields, and the header's constants and structs on wasm32.

use std::collections::HashMap;

use puddle_vignette::style::{Field, Kind, PuddleStyle, Style, VignetteStyle};
use serde_json::json;

use crate::assert_fresh;

const HEADER: &str = include_str!("../../include/puddle_vignette.h");
const COMMAND: &str = "`PV_BLESS=1 cargo test --test generated`";
/// An integer with more values than this names something, and is no amount for a slider.
const GREATEST_COUNT: u32 = 1 << 16;

fn field_row(field: &Field) -> String {
    let kind = match field.kind {
        Kind::Flag { .. } => "flag",
        Kind::Color { .. } => "color",
        Kind::Integer { max, .. } if max > GREATEST_COUNT => "seed",
        Kind::Integer { .. } => "count",
        Kind::Number { .. } | Kind::Factor { .. } => "number",
    };
    let details = match (field.kind, field.range()) {
        (Kind::Color { alpha }, _) => format!(", alpha: {alpha}"),
        (_, Some((min, max))) => format!(", min: {min}, max: {max}"),
        _ => String::new(),
    };
    let (Field { name, section, default, .. }, help) = (field, json!(field.help));
    format!(
        r#"      {{ key: "{name}", section: "{section}", kind: "{kind}"{details}, default: "{default}",
        help: {help} }},
"#
    )
}

fn style_entry<S: Style>(kind: &str) -> String {
    let presets = S::PRESETS.iter().map(|it| format!("      {{ name: \"{}\", help: {} }},\n", it.name, json!(it.help)));
    let (presets, fields): (String, String) = (presets.collect(), S::FIELDS.iter().map(field_row).collect());
    format!("  {kind}: {{\n    presets: [\n{presets}    ],\n    fields: [\n{fields}    ],\n  }},\n")
}

#[test]
fn the_studios_styles_are_fresh() {
    let (puddle, vignette) = (style_entry::<PuddleStyle>("puddle"), style_entry::<VignetteStyle>("vignette"));
    let start = format!("// Generated from src/style by {COMMAND}. A default is style text.\n");
    let text = format!("{start}\nexport const STYLES = {{\n{puddle}{vignette}}};\n");
    assert_fresh("examples/studio/js/generated/styles.js", &text);
}

/// A C type's scalars, each with its path (such as `.clip.x`), its Rust name and its offset.
#[derive(Clone, Default)]
struct Layout {
    scalars: Vec<(String, &'static str, usize)>,
    size: usize,
    alignment: usize,
}

impl Layout {
    fn scalar(name: &'static str, size: usize) -> Self {
        Self { scalars: vec![(String::new(), name, 0)], size, alignment: size }
    }

    fn push(&mut self, name: &str, field: &Self) {
        let start = self.size.next_multiple_of(field.alignment);
        self.scalars.extend(field.scalars.iter().map(|(path, kind, at)| (format!(".{name}{path}"), *kind, start + at)));
        (self.size, self.alignment) = (start + field.size, self.alignment.max(field.alignment));
    }
}

/// This machine's pointers may be wider than wasm32's, so the layouts come from the header's text and not from Rust.
fn structs() -> String {
    let mut known = HashMap::from([
        ("uint32_t", Layout::scalar("u32", 4)),
        ("int32_t", Layout::scalar("i32", 4)),
        ("uint64_t", Layout::scalar("u64", 8)),
        ("int64_t", Layout::scalar("i64", 8)),
        ("float", Layout::scalar("f32", 4)),
        ("double", Layout::scalar("f64", 8)),
        ("size_t", Layout::scalar("u32", 4)),
    ]);
    let (mut text, mut lines) = (String::new(), HEADER.lines().map(str::trim).filter(|line| !line.starts_with("//")));
    while let Some(line) = lines.next() {
        let Some(name) = line.strip_prefix("typedef struct ").and_then(|rest| rest.strip_suffix(" {")) else {
            continue;
        };
        let mut layout = Layout::default();
        for declaration in lines.by_ref().map_while(|line| line.strip_suffix(';').filter(|_| !line.starts_with('}'))) {
            let (kind, field) = declaration.trim_start_matches("struct ").rsplit_once(' ').unwrap();
            layout.push(field.trim_start_matches('*'), &known[if field.starts_with('*') { "size_t" } else { kind }]);
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        // The studio reaches a style's fields only through text.
        let scalars = layout.scalars.iter().take(if name.ends_with("Style") { 1 } else { usize::MAX });
        let rows: String =
            scalars.map(|(path, kind, at)| format!("    {:?}: [{kind:?}, {at}],\n", &path[1..])).collect();
        text += &format!("\nexport const {name} = {{\n  size: {},\n  fields: {{\n{rows}  }},\n}};\n", layout.size);
        known.insert(name, layout);
    }
    text
}

#[test]
fn the_studios_abi_is_fresh() {
    let constants = HEADER.lines().filter_map(|line| line.strip_prefix("#define PV_")?.split_once(' '));
    let constants: String = constants.map(|(name, value)| format!("export const PV_{name} = {value};\n")).collect();
    let start = format!("// Generated from the header by {COMMAND}.\n// A field is its type and offset on wasm32.\n");
    assert_fresh("examples/studio/js/generated/abi.js", &format!("{start}\n{constants}{}", structs()));
}
