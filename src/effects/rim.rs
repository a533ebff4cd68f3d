//! The rim: an inner shadow, a pulsing glow and a crisp edge, all strokes of the outline.

use super::Member;
use super::frame::Showing;
use super::outline::{self, Arc, Outline};
use crate::canvas::{Blend, Canvas, Capacity, Color, Path2D, Side};
use crate::style::PuddleStyle;

/// Radians a second.
const PULSE_RATE: f64 = 2.4;
/// In radii: the most that a shadow reaches inwards, and the widest that a soft glow is. More would fill a small puddle.
const DEEPEST_SHADOW: f64 = 0.7;
const WIDEST_SOFT_GLOW: f64 = 0.8;

/// The rim at one moment.
pub struct Rim<'a> {
    style: &'a PuddleStyle,
    pulse: f32,
}

/// One of the rim's strokes.
#[derive(Clone, Copy)]
enum Part {
    Shadow,
    Glow,
    Edge,
}

impl<'a> Rim<'a> {
    pub fn new(style: &'a PuddleStyle, time: f64) -> Self {
        let wave = libm::sin(time * style.pulse_speed * PULSE_RATE) as f32;
        Self { style, pulse: 1.0 - style.pulse_depth + style.pulse_depth * wave }
    }

    /// Along a merged outline, or with none around each member.
    pub fn draw(
        &self,
        ctx: &mut Canvas,
        showing: &Showing,
        members: &[Member],
        outline: Option<&Outline>,
        union: Path2D,
    ) {
        let parts = &[Part::Shadow, Part::Glow, Part::Edge][usize::from(!has_shadow(self.style))..];
        let Some(outline) = outline else {
            for &part in parts {
                for member in members {
                    ctx.begin_path();
                    ctx.circle(member.circle);
                    let inside = if members.len() == 1 { union } else { ctx.path_2d() };
                    self.stroke(ctx, part, showing.alpha * presence(self.style, member), member.circle.radius, inside);
                }
            }
            return;
        };

        // One path, so that nothing doubles where circles cross. Only members that are still fading in have their own.
        let is_grown = |arc: &Arc| presence(self.style, &members[arc.member]) == 1.0;
        trace(ctx, members, outline.arcs().iter().filter(|arc| is_grown(arc)));
        parts.iter().for_each(|&part| self.stroke(ctx, part, showing.alpha, showing.size, union));
        for arcs in outline.arcs().chunk_by(|a, b| a.member == b.member).filter(|arcs| !is_grown(&arcs[0])) {
            let member = &members[arcs[0].member];
            trace(ctx, members, arcs.iter());
            let alpha = showing.alpha * presence(self.style, member);
            parts.iter().for_each(|&part| self.stroke(ctx, part, alpha, showing.size, union));
        }
    }

    /// Strokes the current path, which is the outline of `inside`, a puddle whose largest radius is `size`.
    #[inline]
    fn stroke(&self, ctx: &mut Canvas, part: Part, alpha: f32, size: f64, inside: Path2D) {
        let style = self.style;
        let mut pen = |blend: Blend, color: Color, width: f32, softness: f32| {
            ctx.set_global_composite_operation(blend);
            ctx.set_global_alpha(alpha);
            ctx.set_stroke_style(color);
            ctx.set_line_width(width);
            ctx.set_line_softness(softness);
        };
        match part {
            Part::Shadow => {
                let depth = style.shadow_width.min((size * DEEPEST_SHADOW) as f32);
                pen(Blend::SourceOver, style.shadow, 2.0 * depth, shade_softness(style));
                ctx.clip(inside, Side::Inside).stroke();
            }
            Part::Glow => {
                let excess = (style.glow_width - (size * WIDEST_SOFT_GLOW) as f32).max(0.0);
                let width = (style.glow_width - excess * style.glow_softness) * self.pulse;
                pen(Blend::Lighter, style.glow, width, style.glow_softness);
                ctx.stroke();
            }
            Part::Edge => {
                pen(Blend::SourceOver, style.edge, style.edge_width, 0.0);
                ctx.stroke();
            }
        }
    }
}

fn trace<'a>(ctx: &mut Canvas, members: &[Member], arcs: impl Iterator<Item = &'a Arc>) {
    ctx.begin_path();
    for &Arc { member, sweep } in arcs {
        match sweep {
            Some(sweep) => ctx.arc(members[member].circle, sweep),
            None => ctx.circle(members[member].circle),
        }
    }
}

/// How far a member's decorations have faded in, from 0 to 1.
#[inline]
pub fn presence(style: &PuddleStyle, member: &Member) -> f32 {
    let radius = member.circle.radius as f32;
    if radius >= style.fade_in_radius {
        return 1.0;
    }
    let growth = radius / style.fade_in_radius;
    growth * growth * (3.0 - 2.0 * growth)
}

/// Of the shadow and the halo's tint. In pixel art they are flat bands, since a gradient would add dozens of colours.
pub fn shade_softness(style: &PuddleStyle) -> f32 {
    if style.pixelated { 0.0 } else { 1.0 }
}

fn has_shadow(style: &PuddleStyle) -> bool {
    style.shadow.a > 0.0 && style.shadow_width > 0.0
}

pub fn capacity_per_member(style: &PuddleStyle) -> Capacity {
    let (shadows, arcs) =
        (usize::from(has_shadow(style)), if style.merge_rims { outline::MAX_ARCS_PER_MEMBER } else { 1 });
    Capacity { fills: 2 + shadows, subpaths: (2 + shadows) * arcs + shadows, clips: shadows, ..Capacity::default() }
}
