//! The field reference, which ends `docs/styles.md`.

use std::fs;

use puddle_vignette::style::{Field, Kind, PuddleStyle, Style, Value, VignetteStyle};

const PAGE: &str = "docs/styles.md";
const MARK: &str = "<!-- The rest is generated from src/style/fields.rs: PV_BLESS=1 cargo test --test generated -->";

#[test]
fn the_field_reference_is_fresh() {
    let page = fs::read_to_string(PAGE).unwrap();
    let (prose, _) = page.split_once(MARK).expect("the page says where its reference starts");
    let (puddles, vignette) = (table(PuddleStyle::FIELDS), table(VignetteStyle::FIELDS));
    super::assert_fresh(PAGE, &format!("{prose}{MARK}\n\n### Puddles\n\n{puddles}\n### Vignette\n\n{vignette}"));
}

/// A row for each field, with those of a section together.
fn table(fields: &[Field]) -> String {
    let mut sorted: Vec<_> = fields.iter().collect();
    sorted.sort_by_key(|field| fields.iter().position(|first| first.section == field.section));
    let mut table = String::from("| | Key | Values | Default | Meaning |\n| --- | --- | --- | --- | --- |\n");
    for section in sorted.chunk_by(|a, b| a.section == b.section) {
        for (index, field) in section.iter().enumerate() {
            let heading = if index == 0 { format!(" **{}**", field.section) } else { String::new() };
            let (name, default, help) = (field.name, default(field), field.help);
            table += &format!("|{heading} | `{name}` | {} | {default} | {} |\n", values(field), help.replace('*', "×"));
        }
    }
    table
}

fn default(field: &Field) -> String {
    match field.default {
        // As style text, an alpha that is no whole byte would turn every channel into a long decimal.
        Value::Color(color) if color.a != 1.0 => format!("{}, alpha {}", Value::Color(color.with_alpha(1.0)), color.a),
        value => value.to_string(),
    }
}

fn values(field: &Field) -> String {
    match (field.kind, field.range()) {
        (_, Some((min, max))) => format!("{min} to {max}"),
        (Kind::Color { alpha: true }, _) => "colour and alpha".into(),
        (Kind::Color { alpha: false }, _) => "colour".into(),
        _ => "flag".into(),
    }
}
