//! A group of puddles.

use godot::prelude::*;

use super::puddle::WarpPuddle2D;

/// Joins puddles into one pool, which can be entered.
///
/// Every [WarpPuddle2D] below this node, at any depth, is a part of it. To enter the pool, make it the
/// [member WarpPuddleLayer2D.active_group] and raise [member WarpPuddleLayer2D.warp].
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct WarpPuddleGroup2D {
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for WarpPuddleGroup2D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let group = self.base();
        let is_empty = !WarpPuddle2D::all(&group).iter().any(|puddle| group.is_ancestor_of(puddle));
        is_empty.then(|| "This group has no shape. Add a WarpPuddle2D below it.".into()).into_iter().collect()
    }
}
