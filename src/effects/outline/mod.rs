//! The outline of a group's union, for merged rims.
//!
//! Each member starts with its whole circle, and every neighbour cuts away the part that it covers. What is left is
//! exact, but for one rule: a pinhole gets no rim. Where three circles meet in a point, as on a map of tiles, rounding
//! leaves a hole far too small to see, and a stroke around it would be a bright dot.

mod piece;
mod plugs;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use self::piece::{Cap, Piece};
pub use self::plugs::MAX_PLUGS_PER_MEMBER;
use super::Member;
use super::neighbours::{Neighbours, Query};
use crate::geometry::{Bounds, Circle, Point, Sweep, greatest, least};
use crate::memory::{OutOfMemory, TryGrow};

/// On average: the outline of n discs has at most 6n - 12 arcs (Kedem, Livne, Pach and Sharir, 1986).
pub const MAX_ARCS_PER_MEMBER: usize = 6;

/// The width of the widest pinhole, in view units. It allows for hosts that keep positions in 32-bit floats.
const PINHOLE: f64 = 0.25;
/// The same as a share of the radius, for circles so small that this is less.
const PINHOLE_SHARE: f64 = 1.0 / 16.0;

/// A piece of the outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    /// The index of the member whose circle it runs along.
    pub member: usize,
    /// None for the whole circle.
    pub sweep: Option<Sweep>,
}

#[derive(Default)]
pub struct Outline {
    neighbours: Neighbours,
    arcs: Vec<Arc>,
    /// Pieces of one circle that are still to be cut.
    pending: Vec<Piece>,
}

impl Outline {
    /// Makes room for a group of this many members, which `trace` relies on.
    pub fn reserve(&mut self, members: usize) -> Result<(), OutOfMemory> {
        self.neighbours.reserve(members)?;
        self.arcs.try_make_room(MAX_ARCS_PER_MEMBER * members)?;
        self.pending.try_make_room(members)
    }

    /// Finds the outline of a group.
    pub fn trace(&mut self, members: &[Member]) {
        self.neighbours.index(members);
        self.arcs.clear();
        self.pending.clear();
        for (member, &Member { circle, .. }) in members.iter().enumerate() {
            let query = Query { near: circle, area: circle.bounds(), reaches: |disc| Cap::of(circle, disc).exists() };
            let first_cut = self.neighbours.search(query, |other, disc| {
                if gives_way((other, disc), (member, circle)) { Continue(()) } else { Break(Cap::of(circle, disc)) }
            });
            match first_cut {
                Continue(()) => self.arcs.push(Arc { member, sweep: None }),
                Break(cap) => self.pending.extend(Piece::outside(cap)),
            }
            while let Some(piece) = self.pending.pop() {
                if let Some(piece) = self.cut_down(piece, member, circle) {
                    self.arcs.push(Arc { member, sweep: Some(piece.sweep()) });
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
        debug_assert!((2..=32).contains(&line.len()));
        let (clear, area) = (Cell::new((1 << (line.len() - 1)) - 1), Bounds::around(line.iter().copied()));
        let entering = |disc: Circle| {
            let zone = Circle { radius: disc.radius + clearance, ..disc };
            let candidates = if zone.bounds().meets(area) { clear.get() } else { 0 };
            set_bits(candidates).filter(move |&k| enters(line[k], line[k + 1], zone))
        };
        let reaches = |disc| disc != owner && entering(disc).next().is_some();
        let _ = self.neighbours.search(Query { near: owner, area: area.grown(clearance), reaches }, |_, disc| {
            clear.set(entering(disc).fold(clear.get(), |clear, k| clear & !(1 << k)));
            if clear.get() == 0 { Break(()) } else { Continue(()) }
        });
        clear.get()
    }

    /// What the other members leave of a piece. When one cuts it in two, the second part is put off until later.
    fn cut_down(&mut self, piece: Piece, member: usize, circle: Circle) -> Option<Piece> {
        let Self { neighbours, pending, .. } = self;
        let pinhole = least(PINHOLE, PINHOLE_SHARE * circle.radius);
        // A short piece is the side of a pinhole if another member lies just across from it. That is asked once, as
        // soon as the piece is short, since thousands of circles may pass through the one point.
        let mut was_short = false;
        let mut borders_pinhole = |piece: Piece| {
            let is_newly_short = !was_short && piece.is_shorter_than(2.0 * pinhole / circle.radius);
            was_short |= is_newly_short;
            is_newly_short && is_covered(neighbours, circle.center + piece.middle() * (circle.radius + pinhole), circle)
        };
        if borders_pinhole(piece) {
            return None;
        }
        let piece = Cell::new(piece);
        let query = Query {
            near: circle,
            area: circle.bounds(),
            reaches: |disc| Cap::of(circle, disc).meets(piece.get().sweep()),
        };
        let outcome = neighbours.search(query, |other, disc| {
            if !gives_way((other, disc), (member, circle)) {
                let mut parts = piece.get().without(Cap::of(circle, disc)).into_iter().flatten();
                let first = parts.next();
                pending.extend(parts);
                piece.set(first.filter(|&first| !borders_pinhole(first)).map_or(Break(()), Continue)?);
            }
            Continue(())
        });
        outcome.is_continue().then(|| piece.get())
    }
}

/// Of members with the same circle, the first keeps its rim. So no member covers itself, either.
fn gives_way((other, disc): (usize, Circle), (member, circle): (usize, Circle)) -> bool {
    other >= member && disc == circle
}

fn is_covered(neighbours: &Neighbours, point: Point, near: Circle) -> bool {
    let reaches = |disc| holds(disc, point);
    neighbours.search(Query { near, area: Bounds::at(point), reaches }, |_, _| Break(())).is_break()
}

fn holds(disc: Circle, point: Point) -> bool {
    let offset = point - disc.center;
    offset.dot(offset) < disc.radius * disc.radius
}

fn enters(from: Point, to: Point, disc: Circle) -> bool {
    let (step, offset) = (to - from, disc.center - from);
    let along = offset.dot(step) / greatest(step.dot(step), f64::MIN_POSITIVE);
    let gap = offset - step * along.clamp(0.0, 1.0);
    gap.dot(gap) < disc.radius * disc.radius
}

fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
