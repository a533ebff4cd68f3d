//! The methods of `pv::PuddleStyle` that give each factor's true value. The rest of the C++ header is written by hand.

use std::fs;

use puddle_vignette::style::{Kind, PuddleStyle, Style};

use crate::assert_fresh;

const PATH: &str = "include/puddle_vignette.hpp";
const BEGIN: &str = "  // Generated from src/style/fields.rs by `PV_BLESS=1 cargo test --test generated`.";
const END: &str = "  // End of the generated part.";

#[test]
fn the_cpp_header_is_fresh() {
    let mut methods = String::new();
    for field in PuddleStyle::FIELDS.iter().filter(|field| matches!(field.kind, Kind::Factor { .. })) {
        let (name, stored) = (field.name, field.c_name());
        methods += &format!("  [[nodiscard]] double {name}() const noexcept {{ return double{{{stored}}} + 1; }}\n");
        methods +=
            &format!("  void set_{name}(double value) noexcept {{ {stored} = static_cast<float>(value - 1); }}\n");
    }
    let header = fs::read_to_string(PATH).unwrap();
    let (before, after) = (header.split_once(BEGIN).unwrap().0, header.split_once(END).unwrap().1);
    assert_fresh(PATH, &format!("{before}{BEGIN}\n{methods}{END}{after}"));
}
