//! The rim: a pulsing glow, a crisp edge and electric arcs.

use std::array;
use std::f64::consts::TAU;

use super::outline::{self, Outline, Sweep};
use super::{Member, PuddleStyle};
use crate::canvas::{Blend, Canvas, Capacity, Color};
use crate::geometry::Point;

/// Of the radius.
pub const ARC_JITTER: f64 = 0.03;
const ARC_SEGMENTS: usize = 6;
const FLICKERS_PER_SECOND: f64 = 20.0;
/// Radians a second.
const PULSE_RATE: f64 = 2.4;

/// The rims at one moment.
pub struct Rims<'a> {
    style: &'a PuddleStyle,
    outline: &'a mut Outline,
    glow_width: f32,
    tick: u32,
}

impl<'a> Rims<'a> {
    pub fn at(time: f64, style: &'a PuddleStyle, outline: &'a mut Outline) -> Self {
        let pulse = 1.0 - style.pulse_depth + style.pulse_depth * libm::sin(time * PULSE_RATE) as f32;
        let tick = (time * FLICKERS_PER_SECOND).floor() as i64 as u32;
        Self { style, outline, glow_width: style.glow_width * pulse, tick }
    }

    pub fn draw(&mut self, ctx: &mut Canvas, members: &[Member]) {
        if self.style.merge_rims && members.len() > 1 {
            self.draw_merged(ctx, members);
        } else {
            self.draw_apart(ctx, members);
        }
    }

    fn draw_apart(&self, ctx: &mut Canvas, members: &[Member]) {
        for (blend, color, width) in self.ring_pens() {
            ctx.set_blend(blend);
            for member in members {
                ctx.begin_path();
                ctx.circle(member.circle);
                ctx.stroke(color, width);
            }
        }
        ctx.set_blend(Blend::Lighter);
        for bolt in members.iter().flat_map(|member| self.bolts(member)) {
            ctx.begin_path();
            ctx.polyline(&bolt);
            ctx.stroke(self.style.arc, self.style.arc_width);
        }
    }

    fn draw_merged(&mut self, ctx: &mut Canvas, members: &[Member]) {
        ctx.begin_path();
        self.outline.trace(members);
        for arc in self.outline.arcs() {
            let circle = members[arc.member].circle;
            match arc.sweep {
                Some(Sweep { start, end, major }) => ctx.arc(circle, start, end, major),
                None => ctx.circle(circle),
            }
        }
        for (blend, color, width) in self.ring_pens() {
            ctx.set_blend(blend);
            ctx.stroke(color, width);
        }
        ctx.set_blend(Blend::Lighter);
        for member in self.outline.arcs().chunk_by(|a, b| a.member == b.member).map(|arcs| &members[arcs[0].member]) {
            for bolt in self.bolts(member) {
                ctx.begin_path();
                let mut clear =
                    self.outline.clear_segments(&bolt, f64::from(self.style.arc_width) / 2.0, member.circle);
                while clear != 0 {
                    let first = clear.trailing_zeros();
                    let last = first + (clear >> first).trailing_ones();
                    ctx.polyline(&bolt[first as usize..=last as usize]);
                    clear &= u32::MAX << last;
                }
                ctx.stroke(self.style.arc, self.style.arc_width);
            }
        }
    }

    fn ring_pens(&self) -> [(Blend, Color, f32); 2] {
        [
            (Blend::Lighter, self.style.glow, self.glow_width),
            (Blend::SourceOver, self.style.edge, self.style.edge_width),
        ]
    }

    /// A member's electric arcs: jagged chords that jump at every tick.
    fn bolts(&self, &Member { circle, seed }: &Member) -> impl Iterator<Item = [Point; ARC_SEGMENTS + 1]> {
        (0..arc_count(self.style)).map(move |arc| {
            let random = |k: usize| hash(self.tick, seed, (arc * 8 + k) as u32);
            let half_sweep = (0.2 + 0.25 * random(1)) / 2.0;
            let (normal, half_turn) = (Point::heading(random(0) * TAU + half_sweep), Point::heading(half_sweep));
            let (from, to) = (circle.at(normal.unturned(half_turn)), circle.at(normal.turned(half_turn)));
            array::from_fn(|k| {
                let jitter = if k % ARC_SEGMENTS == 0 { 0.0 } else { (random(1 + k) * 2.0 - 1.0) * ARC_JITTER };
                from + (to - from) * (k as f64 / ARC_SEGMENTS as f64) + normal * (jitter * circle.radius)
            })
        })
    }
}

/// The most that one member's rim records.
pub fn capacity_per_member(style: &PuddleStyle) -> Capacity {
    let arcs = arc_count(style);
    // Merging cuts rings into arcs, and may leave every other segment of a bolt.
    let (rings, pieces) = if style.merge_rims { (outline::MAX_ARCS_PER_MEMBER, ARC_SEGMENTS / 2) } else { (1, 1) };
    Capacity {
        fills: 2 + arcs,
        subpaths: 2 * rings + arcs * pieces,
        points: arcs * (ARC_SEGMENTS + 1),
        gradients: 0,
        patterns: 0,
    }
}

fn arc_count(style: &PuddleStyle) -> usize {
    if style.arc.a > 0.0 && style.arc_width > 0.0 { style.arcs_per_member as usize } else { 0 }
}

/// Uniform in [0, 1). The look depends on its exact values.
fn hash(tick: u32, seed: u32, index: u32) -> f64 {
    let mut h = tick.wrapping_mul(0x9e37_79b1) ^ seed.wrapping_mul(0x7feb_352d) ^ (index + 1).wrapping_mul(0x846c_a68b);
    h = (h ^ (h >> 16)).wrapping_mul(0x85eb_ca6b);
    h = (h ^ (h >> 13)).wrapping_mul(0xc2b2_ae35);
    f64::from(h ^ (h >> 16)) / (1u64 << 32) as f64
}
