//! The effects, as Canvas calls. `tests/browser/effects.js` is the classic look in a browser, and defines it.
//!
//! `stage` gathers what a frame shows, `puddles` puts it in the order of the warp, and `group` draws one puddle: its
//! `halo`, its `window`, its `rim` and its `sparks`.

mod frame;
mod group;
mod halo;
mod nebula;
mod neighbours;
mod outline;
mod puddles;
mod reach;
mod regions;
mod rim;
mod sparks;
mod stage;
#[cfg(test)]
mod tests;
mod view;
mod vignette;
mod window;

pub use frame::{Camera, Frame, Group, GroupState, Member, Warp, World};
pub use nebula::NebulaStyle;
pub use puddles::{PuddleScratch, draw_puddles, find_puddles};
pub use vignette::draw_vignette;
