//! How far a style's decorations reach past a circle.

use super::{halo, sparks};
use crate::geometry::{greatest, least};
use crate::style::PuddleStyle;

/// Lengths are in view units.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The halo's width in radii, and its limit.
    halo: (f64, f64),
    /// The sparks' in radii, and what does not depend on the radius.
    sparks: (f64, f64),
    strokes: f64,
    /// How much farther off a member can still change what is drawn, by cutting a merged outline short.
    pub influence: f64,
}

impl Reach {
    pub fn of(style: &PuddleStyle) -> Self {
        let shown = |alpha: f32, width: f32| if alpha > 0.0 { f64::from(width) } else { 0.0 };
        let strokes = shown(style.glow.a, style.glow_width).max(shown(style.edge.a, style.edge_width)) / 2.0;
        let cut = shown(style.shadow.a, style.shadow_width).max(sparks::segment_length(style));
        Self {
            halo: halo::reach(style),
            sparks: sparks::reach(style),
            strokes,
            influence: if style.merge_rims { cut } else { 0.0 },
        }
    }

    /// It never falls as the radius grows.
    #[inline]
    pub fn past(&self, radius: f64) -> f64 {
        let (halo, sparks) = (least(radius * self.halo.0, self.halo.1), radius * self.sparks.0 + self.sparks.1);
        greatest(greatest(halo, sparks), self.strokes)
    }
}
