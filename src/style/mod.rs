//! The two styles, and the one description of each of their fields.
//!
//! `fields.rs` is that description. Checking and text read it as they run, and `tests/generated` turns it into the C
//! structs and every binding's declarations.

mod fields;
mod presets;
pub(crate) mod text;

use std::fmt;

pub use self::fields::{PuddleStyle, VignetteStyle};
pub use crate::color::Color;

/// What the two styles have in common.
pub trait Style: Copy {
    /// `PuddleStyle` or `VignetteStyle`.
    const NAME: &str;
    /// A sentence or two about the whole.
    const HELP: &str;
    /// The classic look.
    const DEFAULT: Self;
    /// In the order of the C struct, where the flags share one word.
    const FIELDS: &[Field];
    /// The first is `classic`.
    const PRESETS: &[Preset];

    /// Each field and its value.
    fn values(&self) -> impl Iterator<Item = (&'static Field, Value)>;

    /// Stores a value of the field's own kind.
    fn set(&mut self, field: &Field, value: Value);
}

/// A look with a name.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// In lower case.
    pub name: &'static str,
    /// One sentence.
    pub help: &'static str,
    /// Its style text, which may start from another preset.
    pub text: &'static str,
}

/// The description of one field.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its key in style text, and so a stored format.
    pub name: &'static str,
    /// Its type and range.
    pub kind: Kind,
    /// Its value in the classic look.
    pub default: Value,
    /// The heading that an inspector shows it under.
    pub section: &'static str,
    /// Whole sentences on one line, without the range or the default.
    pub help: &'static str,
}

/// A field's type and range. Both ends of a range are allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Kind {
    /// A bit of the C struct's `flags`, and the name of its constant.
    Flag {
        constant: &'static str,
        bit: u32,
    },
    /// Without `alpha`, the fourth channel is kept and not used.
    Color {
        alpha: bool,
    },
    Integer {
        min: u32,
        max: u32,
    },
    Number {
        min: f32,
        max: f32,
    },
    /// A number whose default is 1. Zero in C must mean the default, so C holds the value minus one.
    Factor {
        min: f64,
        max: f64,
    },
}

/// A value of each [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Flag(bool),
    Color(Color),
    Integer(u32),
    Number(f32),
    /// Wide enough for C's float plus one, exactly.
    Factor(f64),
}

impl Field {
    /// Its name in the C struct. A flag has none there.
    pub fn c_name(&self) -> impl fmt::Display {
        let suffix = if matches!(self.kind, Kind::Factor { .. }) { "_minus_one" } else { "" };
        fmt::from_fn(move |f| write!(f, "{}{suffix}", self.name))
    }

    /// The least and the greatest value of any kind of number.
    pub fn range(&self) -> Option<(f64, f64)> {
        match self.kind {
            Kind::Integer { min, max } => Some((min.into(), max.into())),
            Kind::Number { min, max } => Some((min.into(), max.into())),
            Kind::Factor { min, max } => Some((min, max)),
            Kind::Flag { .. } | Kind::Color { .. } => None,
        }
    }

    /// Whether a number is within the range. Values of other kinds have none, and pass.
    pub fn allows(&self, value: Value) -> bool {
        self.range().zip(value.number()).is_none_or(|((min, max), number)| (min..=max).contains(&number))
    }
}

impl Value {
    /// Any kind of number.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Integer(value) => Some(value.into()),
            Self::Number(value) => Some(value.into()),
            Self::Factor(value) => Some(value),
            Self::Flag(_) | Self::Color(_) => None,
        }
    }

    /// The factor that a float in a C struct stands for.
    pub(crate) fn from_minus_one(stored: f32) -> Self {
        Self::Factor(f64::from(stored) + 1.0)
    }
}

/// What a C struct holds for a factor.
pub(crate) fn minus_one(factor: f64) -> f32 {
    (factor - 1.0) as f32
}

/// Defines a style's struct and its [`Style`] from one line for each field.
macro_rules! style {
    (
        $(#[doc = $about:literal])+
        $Style:ident with $presets:path;
        $($(#[doc = $help:literal])+ $section:ident $name:ident: $Kind:ident $details:tt = $default:expr;)+
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $Style {
            $($(#[doc = $help])+ pub $name: style!(type $Kind),)+
        }

        impl Style for $Style {
            const NAME: &str = stringify!($Style);
            const HELP: &str = concat!($($about),+).trim_ascii();
            const DEFAULT: Self = Self { $($name: $default),+ };
            const FIELDS: &[Field] = &[$(Field {
                name: stringify!($name),
                kind: Kind::$Kind $details,
                default: Value::$Kind($default),
                section: stringify!($section),
                help: concat!($($help),+).trim_ascii(),
            }),+];
            const PRESETS: &[Preset] = $presets;

            fn values(&self) -> impl Iterator<Item = (&'static Field, Value)> {
                Self::FIELDS.iter().zip([$(Value::$Kind(self.$name)),+])
            }

            #[inline(never)]
            fn set(&mut self, field: &Field, value: Value) {
                match (field.name, value) {
                    $((stringify!($name), Value::$Kind(value)) => self.$name = value,)+
                    _ => unreachable!("{} cannot be {value:?}", field.name),
                }
            }
        }
    };
    (type Flag) => { bool };
    (type Color) => { Color };
    (type Integer) => { u32 };
    (type Number) => { f32 };
    (type Factor) => { f64 };
}
use style;
