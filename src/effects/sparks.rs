//! The electric arcs, which are called sparks here to tell them from the arcs of an outline. They jump at every tick.
//!
//! A classic spark is a jagged chord, in proportion to its circle. With an `arc_limit` it hugs the rim instead: the rim is
//! cut into stretches of one length, and each stretch has one spark. So sparks are as large and as dense on any circle.

use std::array;
use std::f64::consts::TAU;

use super::outline::Outline;
use super::view::View;
use super::{Member, rim};
use crate::canvas::{Blend, Canvas, Capacity};
use crate::geometry::{Circle, Point};
use crate::style::PuddleStyle;

const TICKS_PER_SECOND: f64 = 20.0;

const CHORD_SEGMENTS: usize = 6;
/// Of the radius.
const CHORD_JITTER: f64 = 0.03;

/// For a spark as long as the limit.
const HUGGING_SEGMENTS: usize = 14;
/// Of the limit: how far a spark leaps from the rim, inwards or outwards.
const LEAP: f64 = 0.18;
/// In radii.
const LONGEST: f64 = 0.9;
/// Stretches are lengthened until a view can hold no more than this many of one circle.
const MAX_STRETCHES: f64 = 4096.0;

/// At full softness: the width of a spark's glow, in widths of the spark, and its share of the spark's alpha.
const GLOW_WIDTH: f32 = 7.0;
const GLOW_ALPHA: f32 = 0.4;

/// The sparks at one moment.
pub struct Sparks<'a> {
    style: &'a PuddleStyle,
    tick: u32,
    /// Around the view and all sparks that can reach into it, on the ground.
    sight: Circle,
    stretch: f64,
}

impl<'a> Sparks<'a> {
    pub fn new(style: &'a PuddleStyle, time: f64, view: &View) -> Self {
        let tick = (time * style.flicker_speed * TICKS_PER_SECOND).floor() as i64 as u32;
        let limit = f64::from(style.arc_limit);
        let sight =
            Circle { center: view.half_size, radius: view.half_size.length() + limit + reach(style).1 + view.pixel };
        let stretch = (TAU * limit / f64::from(style.arcs_per_member)).max(2.0 * TAU * sight.radius / MAX_STRETCHES);
        Self { style, tick, sight, stretch }
    }

    /// With a merged outline, only exposed members spark, and a spark loses the segments that would touch another member.
    pub fn draw(&self, ctx: &mut Canvas, alpha: f32, members: &[Member], outline: Option<&Outline>) {
        if count(self.style) == 0 {
            return;
        }
        ctx.set_global_composite_operation(Blend::Lighter);
        let mut draw_member = |member: &Member| {
            let alpha = alpha * rim::presence(self.style, member);
            let mut draw_spark = |line: &[Point], brightness: f32| {
                ctx.set_global_alpha(alpha * brightness);
                let clearance = f64::from(self.style.arc_width) / 2.0;
                trace(ctx, line, outline.map_or(!0, |outline| outline.clear_segments(line, clearance, member.circle)));
                self.stroke(ctx);
            };
            if self.style.arc_limit > 0.0 {
                self.stretches_in_sight(member.circle).for_each(|stretch| self.hug(member, stretch, &mut draw_spark));
            } else {
                (0..count(self.style)).for_each(|index| draw_spark(&self.chord(member, index), 1.0));
            }
        };
        match outline {
            Some(outline) => outline
                .arcs()
                .chunk_by(|a, b| a.member == b.member)
                .for_each(|arcs| draw_member(&members[arcs[0].member])),
            None => members.iter().for_each(draw_member),
        }
    }

    #[inline]
    fn stroke(&self, ctx: &mut Canvas) {
        let PuddleStyle { arc, arc_width, glow_softness, .. } = *self.style;
        if glow_softness > 0.0 {
            ctx.set_stroke_style(arc.with_alpha(arc.a * GLOW_ALPHA * glow_softness));
            ctx.set_line_width(arc_width * GLOW_WIDTH);
            ctx.set_line_softness(1.0);
            ctx.stroke();
        }
        ctx.set_stroke_style(arc);
        ctx.set_line_width(arc_width);
        ctx.set_line_softness(0.0);
        ctx.stroke();
    }

    #[inline]
    fn chord(&self, &Member { circle, seed }: &Member, index: usize) -> [Point; CHORD_SEGMENTS + 1] {
        let random = |k: usize| hash(self.tick, seed, (index * 8 + k) as u32);
        let half_sweep = (0.2 + 0.25 * random(1)) / 2.0;
        let (normal, half_turn) = (Point::heading(random(0) * TAU + half_sweep), Point::heading(half_sweep));
        let (from, to) = (circle.at(normal.unturned(half_turn)), circle.at(normal.turned(half_turn)));
        array::from_fn(|k| {
            let jitter = if k % CHORD_SEGMENTS == 0 { 0.0 } else { (random(1 + k) * 2.0 - 1.0) * CHORD_JITTER };
            from + (to - from) * (k as f64 / CHORD_SEGMENTS as f64) + normal * (jitter * circle.radius)
        })
    }

    /// Stretches are numbered from the angle 0. The last is cut short, and so has a spark only some of the time.
    fn stretches_in_sight(&self, circle: Circle) -> impl Iterator<Item = u64> + use<> {
        let number = |angle: f64| (angle * circle.radius / self.stretch) as u64;
        let (all, offset) = (number(TAU).saturating_add(1), self.sight.center - circle.center);
        let (first, last) = if circle.radius > 2.0 * self.sight.radius {
            // From the centre, the sight is at least a radius less its own away.
            let (middle, half) =
                (libm::atan2(offset.y, offset.x), libm::asin(self.sight.radius / (circle.radius - self.sight.radius)));
            (number((middle - half).rem_euclid(TAU)), number((middle + half).rem_euclid(TAU)))
        } else {
            (0, all - 1)
        };
        let wraps = last < first;
        (first..if wraps { all } else { last.saturating_add(1) })
            .chain(0..if wraps { last + 1 } else { 0 })
            .take(self.most_stretches(circle))
    }

    fn most_stretches(&self, circle: Circle) -> usize {
        (TAU * circle.radius.min(2.0 * self.sight.radius) / self.stretch) as usize + 3
    }

    /// Hands `draw` a stretch's spark and its brightness, if it has one.
    fn hug(&self, &Member { circle, seed }: &Member, stretch: u64, draw: impl FnOnce(&[Point], f32)) {
        let random = |k: usize| hash(self.tick, seed, (stretch as u32).wrapping_mul(64) + k as u32);
        let (start, limit) =
            ((stretch as f64 + random(0)) * self.stretch / circle.radius, f64::from(self.style.arc_limit));
        if start >= TAU {
            return;
        }
        let longest = limit.min(circle.radius * LONGEST);
        let length = longest * (0.45 + 0.5 * random(1));
        // Pixel art has no room for fine zigzags, and no colours for faint sparks.
        let (fineness, brightness) = if self.style.pixelated { (0.5, 1.0) } else { (1.0, (0.4 + random(63)).min(1.0)) };
        let segments = ((length / limit * fineness * HUGGING_SEGMENTS as f64) as usize).max(4);
        let (mut heading, turn) = (Point::heading(start), Point::heading(length / circle.radius / segments as f64));
        // Added light hardly shows on pale ground, so some leap inwards, over the window.
        let side = if random(2) < 0.4 { -1.0 } else { 1.0 };
        let height = side * LEAP * (0.55 + 0.4 * random(3)) * (limit * longest).sqrt().min(2.0 * longest);
        let mut line = [Point::ORIGIN; HUGGING_SEGMENTS + 1];
        for (k, point) in line[..=segments].iter_mut().enumerate() {
            // An arch from the rim and back, which zigzags. Uneven steps make it lightning rather than a saw.
            let along = k as f64 / segments as f64;
            let arch = 4.0 * along * (1.0 - along);
            let zigzag = 0.62 * random(4 + 2 * k) + if k % 2 == 0 { 0.1 } else { 0.38 };
            let slip = (random(5 + 2 * k) - 0.5) * 0.8 * arch * length / segments as f64;
            *point = circle.center + Point { x: circle.radius + height * arch * zigzag, y: slip }.turned(heading);
            heading = heading.turned(turn);
        }
        draw(&line[..=segments], brightness as f32);
    }
}

/// Begins a path of the segments of a line whose bits are set.
#[inline]
fn trace(ctx: &mut Canvas, line: &[Point], mut segments: u32) {
    ctx.begin_path();
    segments &= (1 << (line.len() - 1)) - 1;
    while segments != 0 {
        let first = segments.trailing_zeros();
        let last = first + (segments >> first).trailing_ones();
        ctx.move_to(line[first as usize]);
        line[first as usize + 1..=last as usize].iter().for_each(|&point| ctx.line_to(point));
        segments &= !0 << last;
    }
}

/// What a member's sparks are drawn from. With a limit, members that share the host's seed get different ones.
#[inline]
pub fn seed(style: &PuddleStyle, seed: u32, group: i64, place: usize) -> u32 {
    if style.arc_limit > 0.0 { seed ^ scramble(group as u32, (group >> 32) as u32, place as u32) } else { seed }
}

/// How far sparks reach past a circle: this many radii, and this many view units.
pub fn reach(style: &PuddleStyle) -> (f64, f64) {
    let pen = f64::from(style.arc_width * if style.glow_softness > 0.0 { GLOW_WIDTH } else { 1.0 }) / 2.0;
    match count(style) {
        0 => (0.0, 0.0),
        _ if style.arc_limit > 0.0 => (0.0, f64::from(style.arc_limit) * LEAP + pen),
        _ => (CHORD_JITTER, pen),
    }
}

/// The most that a segment of a spark with a limit can measure.
pub fn segment_length(style: &PuddleStyle) -> f64 {
    f64::from(style.arc_limit) * (5.0 / HUGGING_SEGMENTS as f64 + LEAP)
}

fn count(style: &PuddleStyle) -> usize {
    if style.arc.a > 0.0 && style.arc_width > 0.0 { style.arcs_per_member as usize } else { 0 }
}

/// Enough for any circle with classic sparks, and otherwise for one whose radius is up to the limit.
pub fn capacity_per_member(style: &PuddleStyle) -> Capacity {
    capacity_per_spark(style) * (count(style) + usize::from(style.arc_limit > 0.0))
}

/// What larger circles need beyond that.
pub fn extra_capacity(style: &PuddleStyle, view: &View, members: &[Member]) -> Capacity {
    if style.arc_limit == 0.0 || count(style) == 0 {
        return Capacity::default();
    }
    let sparks = Sparks::new(style, 0.0, view);
    let large = members.iter().filter(|member| member.circle.radius > style.arc_limit.into());
    capacity_per_spark(style) * large.map(|member| sparks.most_stretches(member.circle)).sum::<usize>()
}

fn capacity_per_spark(style: &PuddleStyle) -> Capacity {
    let segments = if style.arc_limit > 0.0 { HUGGING_SEGMENTS } else { CHORD_SEGMENTS };
    // Merging may leave every other segment.
    let (fills, pieces) =
        (1 + usize::from(style.glow_softness > 0.0), segments.div_ceil(if style.merge_rims { 2 } else { 7 }));
    Capacity { fills, subpaths: fills * pieces, points: segments + 1, ..Capacity::default() }
}

/// Uniform in [0, 1). The classic look depends on its exact values.
#[inline]
fn hash(tick: u32, seed: u32, index: u32) -> f64 {
    f64::from(scramble(tick, seed, index)) / (1u64 << 32) as f64
}

#[inline]
fn scramble(a: u32, b: u32, c: u32) -> u32 {
    let mut h = a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_mul(0x7feb_352d) ^ c.wrapping_add(1).wrapping_mul(0x846c_a68b);
    h = (h ^ (h >> 16)).wrapping_mul(0x85eb_ca6b);
    h = (h ^ (h >> 13)).wrapping_mul(0xc2b2_ae35);
    h ^ (h >> 16)
}
