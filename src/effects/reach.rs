//! How far a style's decorations reach past a circle.

use crate::geometry::{greatest, least};

/// Lengths are in view units.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The halo's width in radii, and its limit.
    pub halo: (f64, f64),
    /// The sparks' in radii, and what does not depend on the radius.
    pub sparks: (f64, f64),
    pub strokes: f64,
    /// How much farther off a member can still change what is drawn, by cutting a merged outline short.
    pub influence: f64,
}

impl Reach {
    /// It never falls as the radius grows.
    #[inline]
    pub fn past(&self, radius: f64) -> f64 {
        let (halo, sparks) = (least(radius * self.halo.0, self.halo.1), radius * self.sparks.0 + self.sparks.1);
        greatest(greatest(halo, sparks), self.strokes)
    }
}
