//! How the library's pixels reach the screen.
//!
//! A node works out its `view`, the picture that covers its viewport, and finds the nodes in it by their `motion`. The
//! library draws rectangles of that picture into `sheets`, which the node's `overlay` shows.

mod motion;
mod overlay;
mod sheets;
mod view;

use godot::classes::CanvasItem;
use godot::prelude::*;

pub use self::motion::Motion;
pub use self::overlay::{Content, Overlay};
pub use self::sheets::Sheets;
pub use self::view::{View, inverse, mean_scale, row_lengths};

/// The node, then each canvas item whose transform, modulation and filter it inherits.
pub fn lineage(node: &Gd<Node2D>) -> impl Iterator<Item = Gd<CanvasItem>> + use<> {
    std::iter::successors(Some(node.clone().upcast::<CanvasItem>()), |item| {
        item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok()
    })
}
