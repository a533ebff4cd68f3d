//! Every generated file is as its generator would make it now. `PV_BLESS=1 cargo test --test generated` rewrites them.
//!
//! The source of all but the header is the description of the style fields, in `src/style/fields.rs`.

mod cpp;
mod csharp;
mod docs;
mod godot;
mod header;
mod python;
mod studio;
mod unity;

use std::{env, fs};

/// Compares a committed file with its text, or under `PV_BLESS` writes it.
#[track_caller]
fn assert_fresh(path: &str, text: &str) {
    // A checkout on Windows may have changed the line ends.
    let is_fresh = fs::read_to_string(path).is_ok_and(|committed| committed.lines().eq(text.lines()));
    if !is_fresh {
        assert!(env::var_os("PV_BLESS").is_some(), "{path} is stale: run `PV_BLESS=1 cargo test --test generated`");
        fs::write(path, text).unwrap();
    }
}

/// Breaks text into lines of at most 120 columns, each with a prefix and a line end.
fn wrap(prefix: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= 120 => *line += &format!(" {word}"),
            _ => lines.push(format!("{prefix}{word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// A field's help, with its range and default.
fn describe(field: &puddle_vignette::style::Field) -> String {
    use puddle_vignette::style::Kind;
    match (field.kind, field.range()) {
        (_, Some((min, max))) => format!("{} From {min} to {max}; {} by default.", field.help, field.default),
        (Kind::Color { alpha: false }, _) => format!("{} Its alpha is ignored.", field.help),
        _ => field.help.into(),
    }
}
