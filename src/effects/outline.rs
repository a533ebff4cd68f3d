//! The outline of a group's union, for merged rims.

use std::f64::consts::{PI, TAU};
use std::ops::{ControlFlow, Range};

use super::Member;
use super::neighbours::Neighbours;
use crate::geometry::{Bounds, Circle, Point};
use crate::memory::{OutOfMemory, TryGrow};

/// On average: the outline of n discs has at most 6n - 12 arcs (Kedem, Livne, Pach and Sharir, 1986).
pub const MAX_ARCS_PER_MEMBER: usize = 6;

/// A piece of the outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    /// The index of the member whose circle it runs along.
    pub member: usize,
    /// None for the whole circle.
    pub sweep: Option<Sweep>,
}

/// Part of a circle, from `start` to `end` by rising angle. Both are unit vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub start: Point,
    pub end: Point,
    /// It is more than half a turn.
    pub major: bool,
}

#[derive(Default)]
pub struct Outline {
    neighbours: Neighbours,
    arcs: Vec<Arc>,
    /// The angles of one circle that no other covers.
    open: Vec<Range<f64>>,
}

impl Outline {
    /// Makes room for a group of this many members, which `trace` relies on.
    pub fn reserve(&mut self, members: usize) -> Result<(), OutOfMemory> {
        self.neighbours.reserve(members)?;
        self.arcs.try_make_room(MAX_ARCS_PER_MEMBER * members)?;
        self.open.try_make_room(2 * members)
    }

    /// Finds the outline of a group.
    pub fn trace(&mut self, members: &[Member]) {
        self.neighbours.index(members);
        self.arcs.clear();
        for (index, &Member { circle, .. }) in members.iter().enumerate() {
            let mut is_whole = true;
            let outcome = self.neighbours.visit(circle.bounds(), |other_index, other| {
                if other == circle {
                    // Of coincident members, the first keeps its rim.
                    return if other_index < index { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
                }
                let Some(covered) = covered_angles(circle, other) else { return ControlFlow::Continue(()) };
                if std::mem::take(&mut is_whole) {
                    self.open.clear();
                    self.open.push(covered.end..covered.start + TAU);
                }
                subtract(&mut self.open, covered);
                if self.open.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if outcome.is_continue() {
                if is_whole {
                    self.arcs.push(Arc { member: index, sweep: None });
                } else {
                    self.arcs.extend(self.open.iter().map(|open| {
                        let (start, end) = (Point::heading(open.start), Point::heading(open.end));
                        Arc { member: index, sweep: Some(Sweep { start, end, major: open.end - open.start > PI }) }
                    }));
                }
            }
        }
    }

    /// The last outline, in order of member.
    pub fn arcs(&self) -> &[Arc] {
        &self.arcs
    }

    /// A bit for each segment of a line, of 31 at most, that stays `clearance` away from every member but its `owner`.
    pub fn clear_segments(&self, line: &[Point], clearance: f64, owner: Circle) -> u32 {
        let mut clear = (1u32 << (line.len() - 1)) - 1;
        let _ = self.neighbours.visit(Bounds::around(line.iter().copied()).grown(clearance), |_, other| {
            if other != owner {
                let zone = Circle { radius: other.radius + clearance, ..other };
                for (k, ends) in line.windows(2).enumerate() {
                    clear &= !(u32::from(enters(ends[0], ends[1], zone)) << k);
                }
            }
            if clear == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        clear
    }
}

/// The angles at which `circle` is inside another that is not the same.
fn covered_angles(circle: Circle, other: Circle) -> Option<Range<f64>> {
    let offset = other.center - circle.center;
    let (distance, own, others) = (offset.length(), circle.radius, other.radius);
    if distance <= others - own {
        // More than a turn, so that rounding leaves no sliver.
        return Some(-TAU..TAU);
    }
    if distance >= own + others || distance <= own - others {
        return None;
    }
    let cosine = (distance * distance + (own - others) * (own + others)) / (2.0 * distance * own);
    let (middle, half) = (libm::atan2(offset.y, offset.x), libm::acos(cosine.clamp(-1.0, 1.0)));
    Some(middle - half..middle + half)
}

/// Takes angles around a heading in [-π, π] out of ranges that lie within [-π, 3π].
fn subtract(open: &mut Vec<Range<f64>>, covered: Range<f64>) {
    debug_assert!(covered.start <= PI && covered.end >= -PI);
    for turn in [-TAU, 0.0, TAU, 2.0 * TAU] {
        let (from, to) = (covered.start + turn, covered.end + turn);
        for index in 0..open.len() {
            let Range { start, end } = open[index];
            if start < from && to < end {
                open[index].end = from;
                open.push(to..end);
            } else if start < from {
                open[index].end = end.min(from);
            } else {
                open[index].start = start.max(to);
            }
        }
        open.retain(|range| range.start < range.end);
    }
}

fn enters(from: Point, to: Point, circle: Circle) -> bool {
    let (step, offset) = (to - from, circle.center - from);
    let along = offset.dot(step) / step.dot(step).max(f64::MIN_POSITIVE);
    let gap = offset - step * along.clamp(0.0, 1.0);
    gap.dot(gap) < circle.radius * circle.radius
}
