//! The styles' fields as Unity's Inspector shows them and a scene stores them.

use puddle_vignette::style::{Field, Kind, PuddleStyle, Style, Value, VignetteStyle};

use crate::assert_fresh;
use crate::csharp::{BANNER, fits_int, pascal_case};

/// Sliders that stop short of the range, most of which is of use only for a centre far outside the view.
const SLIDER_ENDS: [(&str, f64); 2] = [("inner_radius", 2.0), ("outer_radius", 4.0)];

/// Scenes store the vignette's two centre fields as one vector, with y up.
const CENTER: &str = r#"        [Tooltip("In viewport coordinates: (0, 0) is the bottom left and (1, 1) the top right. From -4 to 5.")]
        public Vector2 center = new(0.5f, 0.5f);
"#;

/// `halo_reach` as `haloReach`.
fn camel_case(name: &str) -> String {
    name[..1].to_owned() + &pascal_case(name)[1..]
}

fn declaration(field: &Field) -> Option<String> {
    match field.name {
        "center_x" => return Some(CENTER.into()),
        "center_y" => return None,
        _ => {}
    }
    let slider = field.range().map_or_else(String::new, |(min, max)| {
        let max = SLIDER_ENDS.iter().find(|(name, _)| *name == field.name).map_or(max, |(_, end)| *end);
        format!("[Range({min}f, {max}f)] ")
    });
    let (attribute, kind) = match field.kind {
        Kind::Flag { .. } => ("", "bool"),
        Kind::Color { alpha } => (if alpha { "" } else { "[ColorUsage(showAlpha: false)] " }, "Color"),
        Kind::Integer { max, .. } if fits_int(max) => (&*slider, "int"),
        Kind::Integer { .. } => ("", "uint"),
        Kind::Number { .. } | Kind::Factor { .. } => (&*slider, "float"),
    };
    let default = match field.default {
        Value::Flag(flag) => flag.to_string(),
        Value::Color(color) => format!("new({}f, {}f, {}f, {}f)", color.r, color.g, color.b, color.a),
        Value::Integer(value) => value.to_string(),
        number => format!("{number}f"),
    };
    let (name, help) = (camel_case(field.name), field.help);
    Some(format!("        [Tooltip({help:?})]\n        {attribute}public {kind} {name} = {default};\n"))
}

/// The fields of each section under its heading, in the order in which the sections first appear.
fn declarations(fields: &[Field]) -> String {
    let mut fields = fields.to_vec();
    let sections: Vec<_> = fields.iter().map(|field| field.section).collect();
    fields.sort_by_key(|field| sections.iter().position(|&section| section == field.section));
    let sections = fields.chunk_by(|a, b| a.section == b.section).map(|section| {
        let declarations = section.iter().filter_map(declaration).collect::<Vec<_>>().join("\n");
        format!("        [Header({:?})]\n{declarations}\n", section[0].section)
    });
    sections.collect()
}

/// The statements that copy a field to the binding's style, and back.
fn copies(field: &Field) -> (String, String) {
    let (own, property) = (camel_case(field.name), format!("style.{}", pascal_case(field.name)));
    let (to, from) = match (field.name, field.kind) {
        ("center_x", _) => (format!("{property} = center.x"), format!("center.x = {property}")),
        ("center_y", _) => (format!("{property} = 1 - center.y"), format!("center.y = 1 - {property}")),
        (_, Kind::Color { .. }) => (format!("{property} = {own}.ToRgba()"), format!("{own} = {property}.ToColor()")),
        // Rounded, or 0.9 in the Inspector would be 0.89999998 in the text.
        (_, Kind::Factor { .. }) => {
            (format!("{property} = Math.Round({own}, 6)"), format!("{own} = (float)Math.Round({property}, 6)"))
        }
        _ => (format!("{property} = {own}"), format!("{own} = {property}")),
    };
    (format!("            {to};\n"), format!("            {from};\n"))
}

fn assert_settings_fresh<S: Style>() {
    let (style, settings, declarations) = (S::NAME, S::NAME.replace("Style", "Settings"), declarations(S::FIELDS));
    let (to, from): (String, String) = S::FIELDS.iter().map(copies).unzip();
    let text = format!(
        "{BANNER}using System;
using UnityEngine;

namespace PuddleVignette.Unity
{{
    partial class {settings}
    {{
{declarations}        internal void CopyTo({style} style)
        {{
{to}        }}

        internal void CopyFrom({style} style)
        {{
{from}        }}
    }}
}}
"
    );
    assert_fresh(&format!("bindings/unity/Runtime/{settings}.g.cs"), &text);
}

#[test]
fn the_unity_settings_are_fresh() {
    assert_settings_fresh::<PuddleStyle>();
    assert_settings_fresh::<VignetteStyle>();
}
