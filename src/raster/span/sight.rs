//! Finds what can be seen in a cell, from the top piece down.

use fearless_simd::Simd;

use super::bins::Intervals;
use super::grid::{ALL, CELL_HEIGHT, CELL_WIDTH, Place, Tiles};
use super::plan::{Plan, Role};
use super::shape::{Fit, Reach, Spans};
use super::{Scene, arch};
use crate::memory::{OutOfMemory, TryGrow};

/// Up to this many tiles, drawing all of a shape's spans is cheaper than finding which of them it crosses.
const FEW_TILES: u32 = 12;

#[derive(Default)]
pub struct Sight {
    /// Of the plan's pieces that reach the band, and their columns.
    slices: Vec<Slice>,
    columns: Intervals,
    /// Room for every piece. Writing one more and then counting it, or not, spares a branch that cannot be predicted.
    hits: Vec<Hit>,
}

/// A piece, within one band.
struct Slice {
    spans: Spans,
    fit: Fit,
    role: Role,
    layer: u32,
    piece: u32,
}

/// What can be seen of a piece in a cell.
#[derive(Clone, Copy, Default)]
pub struct Hit {
    pub layer: u32,
    pub piece: u32,
    pub reach: Reach,
}

/// What can be seen in a cell.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    /// From the top down. The last hit of an inverse layer has what the others leave.
    pub hits: &'a [Hit],
    /// By any layer.
    pub touched: Tiles,
    /// Where the target's own pixels do not show.
    pub hidden: Tiles,
}

impl Sight {
    pub fn prepare(&mut self, plan: &Plan) -> Result<(), OutOfMemory> {
        self.slices.try_make_room(plan.pieces.capacity())?;
        self.columns.reserve(plan.pieces.capacity())?;
        self.hits.try_make_room(plan.pieces.capacity())?;
        self.hits.try_extend_to(plan.pieces.len(), Hit::default)
    }

    /// Turns to the band at `y`. Returns whether any piece reaches it.
    #[inline(always)]
    pub fn start_band<S: Simd>(&mut self, simd: S, scene: &Scene, y: usize) -> bool {
        self.slices.clear();
        self.columns.clear();
        scene.plan.bands.for_each_at(
            simd,
            y / CELL_HEIGHT,
            #[inline(always)]
            |index| {
                let piece = &scene.plan.pieces[index];
                arch::prefetch(&scene.plan.layers[piece.layer as usize], 0);
                let (spans, fit) = piece.shape.spans(simd, scene, y);
                self.slices.push(Slice { spans, fit, role: piece.role, layer: piece.layer, piece: index as u32 });
                self.columns.push(piece.columns);
            },
        );
        !self.slices.is_empty()
    }

    /// Looks at some tiles of a cell in the band.
    #[inline(always)]
    pub fn look<S: Simd>(&mut self, simd: S, scene: &Scene, place: Place, tiles: Tiles) -> Seen<'_> {
        let (slices, hits) = (&self.slices[..], &mut self.hits[..]);
        let (mut count, mut touched, mut open) = (0, 0, tiles);
        // Of the inverse layer that is being looked at.
        let (mut cutouts, mut cut) = (0, Reach::default());
        self.columns.for_each_at(
            simd,
            place.x / CELL_WIDTH,
            #[inline(always)]
            |index| {
                let slice = &slices[index];
                let reach = if slice.fit == Fit::Rest {
                    let rest = std::mem::take(&mut cut).inverse().within(open);
                    count -= if rest.touched == 0 { cutouts } else { 0 };
                    cutouts = 0;
                    rest
                } else {
                    slice.reach(simd, scene, place, open)
                };
                hits[count] = Hit { layer: slice.layer, piece: slice.piece, reach };
                count += usize::from(reach.touched != 0);
                if slice.role == Role::Cutout {
                    (cutouts, cut) = (cutouts + usize::from(reach.touched != 0), cut.union(reach));
                } else {
                    touched |= reach.touched;
                    open &= !(reach.solid & if slice.role == Role::Opaque { ALL } else { 0 });
                }
            },
        );
        Seen { hits: &self.hits[..count], touched, hidden: !open }
    }
}

impl Slice {
    /// Within the open tiles of a cell.
    #[inline(always)]
    fn reach<S: Simd>(&self, simd: S, scene: &Scene, place: Place, open: Tiles) -> Reach {
        let [outline, core] = self.spans.tiles(simd, place.x);
        let solid = if self.fit == Fit::Solid { core } else { 0 };
        let mut reach = Reach { touched: outline & !core | solid, solid }.within(open);
        if (self.fit == Fit::Loose) & (reach.touched.count_ones() > FEW_TILES) {
            reach.touched &= scene.plan.pieces[self.piece as usize].shape.near(simd, scene, place);
        }
        reach
    }
}
