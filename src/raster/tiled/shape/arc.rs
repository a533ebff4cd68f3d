//! The distance from an arc: from its circle within the wedge between its ends, and from the nearer end outside that.

use fearless_simd::{f32x16, prelude::*};

use super::squashed::{Ellipse, Offset, Offsets};
use super::{Aspect, FRINGE, Polar};
use crate::geometry::{Bounds, Circle, Point, Sweep, greatest, least};
use crate::raster::tiled::grid::{self, ALL_TILES, CELL_HEIGHT, CELL_WIDTH, Cell, PerPixel, TILE_RADIUS, Tiles};
use crate::raster::{DisplayList, Subpath};

/// Past any stroke's width. Lengths are cut to it, so that their squares fit in f32.
const BEYOND: f64 = 1e6;

/// Around the ends, and those of the circle's four extremes that lie between them.
#[inline]
pub fn bounds(circle: Circle, Sweep { start, end, major }: Sweep) -> Bounds {
    let mut bounds = Bounds::at(start).union(Bounds::at(end));
    for heading in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(|(x, y)| Point { x, y }) {
        let (after_start, before_end) = (start.cross(heading) >= 0.0, heading.cross(end) >= 0.0);
        let is_passed = if major { after_start | before_end } else { after_start & before_end };
        bounds = bounds.union(Bounds::at(if is_passed { heading } else { start }));
    }
    Bounds { min: circle.at(bounds.min), max: circle.at(bounds.max) }
}

/// A circle has no sweep.
#[inline(always)]
pub fn find(list: &DisplayList, subpath: u32) -> (Circle, Option<&Sweep>) {
    match list.subpaths[subpath as usize] {
        Subpath::Arc { circle, ref sweep } => (circle, Some(sweep)),
        Subpath::Circle { circle, .. } => (circle, None),
        _ => unreachable!("the shape was made from an arc or a circle"),
    }
}

/// An arc as one cell sees it.
pub enum LocalArc {
    /// The whole cell is within the wedge.
    Circle(LocalCircle),
    Wedge(Wedge<LocalCircle>),
}

impl LocalArc {
    #[inline(always)]
    pub fn new(list: &DisplayList, subpath: u32, aspect: Aspect, cell: Cell) -> Self {
        let (circle, sweep) = find(list, subpath);
        let local = LocalCircle::new(circle, aspect, cell);
        match sweep.and_then(|sweep| Ends::unless_beyond(circle, sweep, aspect, cell)) {
            Some(ends) => Self::Wedge(Wedge { circle: local, ends }),
            None => Self::Circle(local),
        }
    }

    /// The subpath, if it is a whole circle.
    #[inline(always)]
    pub fn whole_circle(list: &DisplayList, subpath: u32, aspect: Aspect, cell: Cell) -> Option<LocalCircle> {
        let (circle, sweep) = find(list, subpath);
        sweep.is_none().then(|| LocalCircle::new(circle, aspect, cell))
    }

    /// The tiles where a stroke is not cut off by the arc's ends.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, width: f32, aspect: Aspect) -> Tiles {
        let Self::Wedge(Wedge { ends, .. }) = self else { return ALL_TILES };
        let (tile, cap) = (TILE_RADIUS * aspect.pixel(), width / 2.0 + (FRINGE + TILE_RADIUS) * aspect.pixel());
        grid::tiles_where(
            #[inline(always)]
            |y| {
                let (depth, square) = ends.measure(grid::tile_centers(simd), f32x16::splat(simd, y * ends.y_step));
                (depth.simd_gt(-tile) | square.simd_lt(cap * cap)).to_bitmask()
            },
        )
    }
}

/// Gives the distance from a circle.
pub struct LocalCircle {
    polar: Polar,
    radius: f32,
}

impl LocalCircle {
    #[inline(always)]
    fn new(circle: Circle, aspect: Aspect, cell: Cell) -> Self {
        let polar = Polar::new(circle.center, aspect, cell);
        Self { polar, radius: polar.shorten(circle.radius) }
    }
}

impl PerPixel for LocalCircle {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        (self.polar.of(simd, tile) - self.radius).abs()
    }
}

pub struct Wedge<C> {
    circle: C,
    ends: Ends,
}

impl PerPixel for Wedge<LocalCircle> {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let (x, y) = grid::pixels(simd, tile);
        let y = y * self.ends.y_step;
        let (depth, from_end) = self.ends.measure(x, y);
        // An end is a circle of no radius, so one square root serves both cases.
        let is_within = depth.simd_ge(0.0);
        let radius = is_within.select(f32x16::splat(simd, self.circle.radius), f32x16::splat(simd, 0.0));
        (is_within.select(self.circle.polar.square_distance(x, y), from_end).sqrt() - radius).abs()
    }
}

/// An arc or a circle, for a crisp stroke under an aspect.
#[inline(always)]
pub fn squashed(list: &DisplayList, subpath: u32, aspect: Aspect, cell: Cell) -> Wedge<Ellipse> {
    let (circle, sweep) = find(list, subpath);
    let ends = sweep.and_then(|sweep| Ends::unless_beyond(circle, sweep, aspect, cell));
    Wedge { circle: Ellipse::new(circle, aspect, cell), ends: ends.unwrap_or(Ends::BEYOND) }
}

impl Offsets for Wedge<Ellipse> {
    #[inline(always)]
    fn offset<S: Simd>(&self, simd: S, tile: usize) -> Offset<S> {
        let (x, y) = grid::pixels(simd, tile);
        let (y, [start, end]) = (y * self.ends.y_step, &self.ends.ends);
        let (depth, square) = self.ends.measure(x, y);
        let dy = start.measure(x, y).1.simd_eq(square).select(y - start.y(), y - end.y());
        let (is_within, radial) = (depth.simd_ge(0.0), self.circle.offset(simd, tile));
        Offset {
            distance: is_within.select(radial.distance, square.sqrt()),
            square: is_within.select(radial.square, square),
            square_y: is_within.select(radial.square_y, (dy * dy).min(square)),
        }
    }
}

struct Ends {
    ends: [End; 2],
    major: bool,
    y_step: f32,
}

impl Ends {
    /// Ends that leave every pixel within the wedge.
    const BEYOND: Self =
        Self { ends: [End { cos: 0.0, sin: 0.0, along: -1.0, across: 0.0 }; 2], major: true, y_step: 1.0 };

    /// None if the whole cell is within the wedge.
    #[inline(always)]
    fn unless_beyond(circle: Circle, &Sweep { start, end, major }: &Sweep, aspect: Aspect, cell: Cell) -> Option<Self> {
        let (origin, y_step) = (aspect.origin(cell), aspect.y_step() as f32);
        let ends = [
            End::new(circle.at(start) - origin, Point { x: -start.y, y: start.x }),
            End::new(circle.at(end) - origin, Point { x: end.y, y: -end.x }),
        ];
        let (after_start, before_end) = (ends[0].is_behind_cell(y_step), ends[1].is_behind_cell(y_step));
        let is_within = if major { after_start | before_end } else { after_start & before_end };
        (!is_within).then_some(Self { ends, major, y_step })
    }

    /// How far within the wedge points are, and the square of their distance from the nearer end.
    #[inline(always)]
    fn measure<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        let (start, end) = (self.ends[0].measure(x, y), self.ends[1].measure(x, y));
        (if self.major { start.0.max(end.0) } else { start.0.min(end.0) }, start.1.min(end.1))
    }
}

/// In a frame with the cell's origin, whose first axis is the tangent that leads into the arc.
#[derive(Clone, Copy)]
struct End {
    cos: f32,
    sin: f32,
    along: f32,
    across: f32,
}

impl End {
    #[inline(always)]
    fn new(offset: Point, tangent: Point) -> Self {
        let local = |length: f64| greatest(least(length, BEYOND), -BEYOND) as f32;
        let offset = offset.unturned(tangent);
        Self { cos: tangent.x as f32, sin: tangent.y as f32, along: local(offset.x), across: local(offset.y) }
    }

    #[inline(always)]
    fn y(&self) -> f32 {
        self.along * self.sin + self.across * self.cos
    }

    /// Whether every pixel of the cell is past the end, into the arc.
    #[inline(always)]
    fn is_behind_cell(&self, y_step: f32) -> bool {
        least(self.cos, 0.0) * CELL_WIDTH as f32 + least(self.sin, 0.0) * CELL_HEIGHT as f32 * y_step > self.along
    }

    /// How far past the end, into the arc, points are; and the square of their distance from it.
    #[inline(always)]
    fn measure<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        let (along, across) = (x * self.cos + y * self.sin - self.along, y * self.cos - x * self.sin - self.across);
        (along, along * along + across * across)
    }
}
