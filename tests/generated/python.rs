//! The Python package's style dataclasses, and their ctypes structs.

use puddle_vignette::style::{Color, Field, Kind, PuddleStyle, Style, Value, VignetteStyle};

use crate::{assert_fresh, describe, wrap};

const PACKAGE: &str = "bindings/python/src/puddle_vignette";
const NOTICE: &str = "# Generated from src/style/fields.rs by `PV_BLESS=1 cargo test --test generated`.";

#[test]
fn the_dataclasses_are_fresh() {
    let presets: String = PuddleStyle::PRESETS.iter().map(|preset| format!("    \"{}\",\n", preset.name)).collect();
    let text = format!(
        r#"{NOTICE}
"""The look of each effect."""

# ruff: noqa: RUF009 (a colour is immutable, so it is a safe default)

from dataclasses import dataclass
from typing import ClassVar

from . import _style_structs
from ._abi import lib
from ._color import ColorField
from ._style_base import Style

PUDDLE_PRESETS: tuple[str, ...] = (
{presets})
{}{}"#,
        dataclass::<VignetteStyle>("vignette"),
        dataclass::<PuddleStyle>("puddle"),
    );
    assert_fresh(&format!("{PACKAGE}/_styles.py"), &text);
}

#[test]
fn the_structs_are_fresh() {
    let text = format!(
        r#"{NOTICE}
"""The part of puddle_vignette.h that follows the style fields."""

from ctypes import Structure, c_float, c_uint32

{}{}

class PvColor(Structure):
    _fields_ = tuple((channel, c_float) for channel in "rgba")
{}{}"#,
        constants::<VignetteStyle>(),
        constants::<PuddleStyle>(),
        structure::<VignetteStyle>(),
        structure::<PuddleStyle>(),
    );
    assert_fresh(&format!("{PACKAGE}/_style_structs.py"), &text);
}

/// `noun` is the style's word in the names of the C functions.
fn dataclass<S: Style>(noun: &str) -> String {
    let name = S::NAME;
    let help = wrap("    ", &format!("\"\"\"{} Vary one with `dataclasses.replace`.", S::HELP));
    let attributes: String = S::FIELDS.iter().map(attribute).collect();
    let declarations: String = S::FIELDS.iter().map(declaration).collect();
    let flags: String =
        flags::<S>().map(|(name, constant, _)| format!("        \"{name}\": _style_structs.{constant},\n")).collect();
    format!(
        r#"

@dataclass(frozen=True, kw_only=True)
class {name}(Style):
{help}
    Attributes:
{attributes}    """

{declarations}
    _struct = _style_structs.Pv{name}
    _parse = lib.pv_parse_{noun}_style
    _format = lib.pv_format_{noun}_style
    _flags: ClassVar[dict[str, int]] = {{
{flags}    }}
"#
    )
}

/// A field's entry in the docstring, with a hanging indent.
fn attribute(field: &Field) -> String {
    wrap("            ", &format!("{}: {}", field.name, describe(field))).replacen("    ", "", 1)
}

fn declaration(field: &Field) -> String {
    let (annotation, default) = match field.default {
        Value::Flag(on) => ("bool", if on { "True" } else { "False" }.into()),
        Value::Color(Color { r, g, b, a }) => ("ColorField", format!("ColorField({r:?}, {g:?}, {b:?}, {a:?})")),
        Value::Integer(value) => ("int", value.to_string()),
        Value::Number(value) => ("float", format!("{value:?}")),
        Value::Factor(value) => ("float", format!("{value:?}")),
    };
    format!("    {}: {annotation} = {default}\n", field.name)
}

/// Each flag's name, constant and bit.
fn flags<S: Style>() -> impl Iterator<Item = (&'static str, &'static str, u32)> {
    S::FIELDS.iter().filter_map(|field| match field.kind {
        Kind::Flag { constant, bit } => Some((field.name, constant, bit)),
        _ => None,
    })
}

fn constants<S: Style>() -> String {
    flags::<S>().map(|(_, constant, bit)| format!("{constant} = {bit}\n")).collect()
}

fn structure<S: Style>() -> String {
    let member = |field: &Field| {
        let c_type = match field.kind {
            Kind::Flag { .. } => return None,
            Kind::Color { .. } => "PvColor",
            Kind::Integer { .. } => "c_uint32",
            Kind::Number { .. } | Kind::Factor { .. } => "c_float",
        };
        Some(format!("        (\"{}\", {c_type}),\n", field.c_name()))
    };
    let members: String = S::FIELDS.iter().filter_map(member).collect();
    format!(
        r#"

class Pv{}(Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("flags", c_uint32),
{members}    )
"#,
        S::NAME
    )
}
