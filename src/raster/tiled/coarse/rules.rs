//! The short cuts. Each is a rule about display lists, and knows nothing of what they depict.
//!
//! A rule gives the same picture as the general path, rounding aside, which the tests check by turning it off. It stays
//! only while it earns 5% on a scene, which `scripts/bench rules` measures in the same way.

use crate::geometry::{Bounds, Point};
use crate::raster::tiled::paint::{RingGradient, RowGradient, Texture};
use crate::raster::tiled::shape::{Kind, Shape};
use crate::raster::{Blend, Clip, ColorStop, DisplayList, Fill, Gradient, Paint, Side, Subpath};

/// In the order of [`Rules::NAMES`].
enum Rule {
    RowGradient,
    ClipAsPath,
    TwoPatterns,
    RingGradient,
    SharedDistance,
}

/// A bit for each rule that is on.
#[derive(Clone, Copy)]
pub struct Rules(u32);

impl Rules {
    pub const NAMES: &[&str] = &["row_gradient", "clip_as_path", "two_patterns", "ring_gradient", "shared_distance"];
    pub const ALL: Self = Self(!0);

    pub fn all_but(rule: usize) -> Self {
        Self(!(1 << rule))
    }

    #[inline(always)]
    fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }

    /// A last fill that fades one colour in, outwards, over the whole picture goes straight into the target's rows.
    /// There it needs no tiles, and pixels that mirror each other about its centre share one square root.
    pub fn row_gradient(self, list: &DisplayList, picture: Bounds) -> Option<RowGradient> {
        let fill = list.fills.last().filter(|fill| fill.blend == Blend::SourceOver && fill.clip.is_none())?;
        let Paint::Gradient(index) = fill.paint else { return None };
        let gradient = list.gradients[index as usize];
        let &[ColorStop { offset: 0.0, color: clear }, ColorStop { offset: 1.0, color }] =
            &list.stops[gradient.stops.range()]
        else {
            return None;
        };
        (self.has(Rule::RowGradient) && clear == color.with_alpha(0.0) && covers(list, fill, picture))
            .then_some(RowGradient { gradient, color: color.with_alpha(color.a * fill.alpha) })
    }

    /// To fill the whole picture through a clip is to fill the clip's path.
    #[inline(always)]
    pub fn clip_as_path(self, list: &DisplayList, fill: &Fill, picture: Bounds) -> Option<Fill> {
        let Clip { path, side: Side::Inside } = list.clip_of(fill)? else { return None };
        (self.has(Rule::ClipAsPath) && covers(list, fill, picture)).then_some(Fill { path, clip: None, ..*fill })
    }

    /// A pattern that is added to another, or laid thinly over it, in the same filled area is filtered together with it.
    /// Returns their texture and its alpha.
    ///
    /// An edge's coverage then applies once and not twice, and a sum is clamped to white before it is faded and not after.
    #[inline(always)]
    pub fn two_patterns(self, list: &DisplayList, under: &Fill, over: &Fill) -> Option<(Texture, f32)> {
        let (Paint::Pattern(base), Paint::Pattern(overlay)) = (under.paint, over.paint) else { return None };
        let place = |fill: &Fill| {
            (&list.subpaths[fill.path.subpaths.range()], fill.path.aspect, list.clip_of(fill), fill.antialias)
        };
        let is_same_area = under.pen.or(over.pen).is_none() && place(under) == place(over);
        let fits = under.blend == Blend::SourceOver && over.alpha <= under.alpha && is_same_area;
        let is_smooth = |pattern: u32| list.patterns[pattern as usize].smooth;
        (self.has(Rule::TwoPatterns) && fits && is_smooth(base) == is_smooth(overlay)).then(|| match over.blend {
            Blend::Lighter => (Texture::sum(base, overlay, over.alpha / under.alpha), under.alpha),
            Blend::SourceOver => {
                let alpha = (1.0 - (1.0 - under.alpha) * (1.0 - over.alpha)).max(under.alpha);
                (Texture::mix(base, overlay, over.alpha / alpha), alpha)
            }
        })
    }

    /// A ring whose gradient fades from its hole to nothing at its rim is three straight lines in the distance, so its
    /// coverage and its colour take one square root between them.
    #[inline(always)]
    pub fn ring_gradient(
        self,
        list: &DisplayList,
        fill: &Fill,
        shape: &Shape,
        gradient: &Gradient,
    ) -> Option<RingGradient> {
        let Kind::Ring(ring) = &shape.kind else { return None };
        let is_plain = fill.clip.is_none() && fill.antialias && shape.aspect.is_round() && gradient.aspect == 1.0;
        let fits = (ring.center, ring.inner, ring.outer) == (gradient.center, gradient.inner, gradient.outer);
        let &[ColorStop { offset: 0.0, color: first }, knee, ColorStop { offset: 1.0, color: last }] =
            &list.stops[gradient.stops.range()]
        else {
            return None;
        };
        if !(self.has(Rule::RingGradient) && is_plain && fits && last.a == 0.0 && gradient.easing == 0.0) {
            return None;
        }
        RingGradient::new(ring, fill.alpha, first.a, (knee.offset, knee.color.a))
    }

    /// Crisp strokes of a path with arcs are drawn from a distance field, as soft ones are. A cell keeps the field, so
    /// that narrower strokes of the same path need not measure it again.
    #[inline(always)]
    pub fn shared_distance(self, list: &DisplayList, fill: &Fill) -> bool {
        let has_arcs =
            || list.subpaths[fill.path.subpaths.range()].iter().any(|each| matches!(each, Subpath::Arc { .. }));
        self.has(Rule::SharedDistance) && fill.path.aspect == 1.0 && has_arcs()
    }
}

/// Whether a fill's path is a rectangle over the whole picture.
#[inline(always)]
fn covers(list: &DisplayList, fill: &Fill, picture: Bounds) -> bool {
    let to_pixels = Point { x: 1.0, y: fill.path.aspect };
    matches!(list.subpaths[fill.path.subpaths.range()], [Subpath::Rect(rect)] if rect.scaled(to_pixels).holds(picture))
}
