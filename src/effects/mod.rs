//! The effects, as Canvas calls. `tests/browser/effects.js` is the same in a browser, and defines the default look.

mod frame;
mod nebula;
mod neighbours;
mod outline;
mod puddles;
mod rim;
mod stage;
mod style;
mod view;
mod vignette;

pub use frame::{Camera, Frame, Group, Member, World};
pub use nebula::paint_nebula;
pub use puddles::{PuddleScratch, draw_puddles};
pub use style::NebulaStyle;
pub use vignette::draw_vignette;

pub use crate::style::{PuddleStyle, VignetteStyle};
