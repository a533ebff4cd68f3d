//! The nodes. They work from notifications, because a script attached to one would replace `_process` and its kin.

mod group;
mod layer;
mod puddle;
mod vignette;

use std::ops::RangeInclusive;

use godot::classes::{Os, Viewport};
use godot::prelude::*;

pub use self::puddle::WarpPuddle2D;

const RESOLUTION_SCALES: RangeInclusive<f64> = 0.1..=1.0;

/// The node's ancestors in its own viewport, nearest first.
fn ancestors(node: &Node) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(node.get_parent(), |ancestor| ancestor.get_parent())
        .take_while(|ancestor| ancestor.clone().try_cast::<Viewport>().is_err())
}

/// Whether Godot draws a frame only after something has changed, as in the editor. Then a node cannot wait for the
/// next frame to notice a change.
fn draws_on_demand() -> bool {
    Os::singleton().is_in_low_processor_usage_mode()
}
