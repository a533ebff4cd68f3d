//! Finds a layer's puddles in the scene tree, and places them in the picture.

use std::collections::HashMap;

use godot::prelude::*;

use crate::drawing::{View, inverse, mean_scale, row_lengths};
use crate::nodes::WarpPuddle2D;
use crate::problems::Problems;
use crate::styles::WarpPuddleStyle;

/// A group, or a puddle that has none.
pub struct Pool {
    pub id: InstanceId,
    pub style: Option<Gd<WarpPuddleStyle>>,
    pub opacity: f32,
    /// Those that are visible and have a size.
    pub ellipses: Vec<Ellipse>,
}

/// A puddle in the picture's pixels.
pub struct Ellipse {
    pub puddle: InstanceId,
    /// From the puddle's own coordinates.
    pub transform: Transform2D,
    pub radius: f32,
    pub seed: u32,
}

impl Pool {
    pub fn is_in(&self, view: &View) -> bool {
        self.ellipses.iter().any(|ellipse| {
            let reach = row_lengths(ellipse.transform) * ellipse.radius;
            Rect2::new(ellipse.transform.origin - reach, reach * 2.0).intersects(view.whole().to_rect2())
        })
    }
}

/// The pools of the layer `source`, each in the place of its first puddle. Hidden ones are among them, so that their
/// styles are ready when they appear.
pub fn gather(source: &Gd<Node2D>, view: &View, y_scale: f32, problems: &mut Problems) -> Vec<Pool> {
    // The canvas's y axis is squashed, which a camera may have turned.
    let to_canvas = inverse(view.canvas_to_picture).unwrap_or_default();
    let squash = view.canvas_to_picture * to_canvas.scaled(Vector2::new(1.0, y_scale));

    let (layer, mut places, mut pools) = (source.instance_id(), HashMap::new(), Vec::new());
    for mut node in WarpPuddle2D::all(source) {
        let item = node.clone();
        let mut puddle = node.bind_mut();
        if puddle.layer() != Some(layer) {
            continue;
        }
        let id = puddle.pool();
        let place = *places.entry(id).or_insert_with(|| {
            pools.push(Pool { id, style: puddle.pool_style(), opacity: puddle.pool_opacity(), ellipses: Vec::new() });
            pools.len() - 1
        });
        if !item.is_visible_in_tree() {
            continue;
        }

        let placed = view.place(&item, &mut puddle.motion);
        let (transform, radius) = (Transform2D { origin: placed.origin, ..squash * placed }, puddle.radius);
        if !(placed.is_finite() && radius.is_finite()) {
            let fault = if placed.is_finite() { "radius" } else { "transform" };
            problems.check("puddle", Err(format!("the {fault} of the puddle \"{}\" is not finite", item.get_name())));
        } else if radius > 0.0 && mean_scale(transform) > LEAST_SCALE {
            pools[place].ellipses.push(Ellipse { puddle: item.instance_id(), transform, radius, seed: puddle.seed() });
        }
    }
    pools
}

/// Godot stores a scale of 0 as 0.00001, which would leave a dot of glow.
const LEAST_SCALE: f32 = 2e-4;
