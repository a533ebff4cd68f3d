//! Composes one cell. From the top layer down it finds what can be seen, and from the bottom up it paints only that.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use super::Scene;
use super::brush::{Brush, Ink, Whole};
use super::grid::{self, ALL, Bits, CellOf, LANES, Place, Tiles};
use super::plan::{Plan, Source};
use super::shape::{Coverage, Fade, Reach, Shape};
use super::swatch::Swatches;
use super::transfer::Rows;
use crate::memory::{OutOfMemory, TryGrow};

#[derive(Default)]
pub struct CellPainter {
    hits: Vec<Hit>,
    /// From the top down.
    coats: Vec<Coat>,
    swatches: Swatches,
    pixels: CellOf<u32>,
    /// The union of a layer's shapes. It is all zero between layers.
    mask: CellOf<f32>,
}

/// A piece whose bounds reach the cell.
struct Hit {
    layer: u32,
    piece: u32,
    touched: Tiles,
}

/// What can be seen of one layer in the cell.
struct Coat {
    layer: u32,
    hits: Range<u32>,
    reach: Reach,
}

impl CellPainter {
    pub fn prepare(&mut self, plan: &Plan) -> Result<(), OutOfMemory> {
        // After a panic, the last cell may be half done.
        self.hits.clear();
        self.mask = CellOf::default();
        self.hits.try_make_room(plan.pieces.capacity())?;
        self.coats.try_make_room(plan.layers.capacity())?;
        if plan.layers.capacity() > 0 { self.swatches.prepare() } else { Ok(()) }
    }

    pub fn start_band(&mut self) {
        self.swatches.start_band();
    }

    /// Adds a piece to the next cell, over those before it.
    #[inline(always)]
    pub fn add(&mut self, piece: u32, scene: &Scene) {
        self.hits.push(Hit { layer: scene.plan.pieces[piece as usize].layer, piece, touched: 0 });
    }

    /// Draws the pieces that were added, and returns the tiles that they touched.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        place: Place,
        within_clip: Tiles,
        rows: &mut Rows,
    ) -> Tiles {
        let (touched, hidden) = self.find_coats(simd, scene, place, !within_clip);
        if touched != 0 {
            rows.load(simd, place, grid::blocks(touched) & grid::blocks(!hidden), &mut self.pixels);
            while let Some(coat) = self.coats.pop() {
                self.paint(simd, scene, place, &coat);
            }
            rows.store(simd, place, grid::blocks(touched), &self.pixels);
        }
        self.hits.clear();
        touched
    }

    /// Returns the tiles that any layer touches, and those where the target's own pixels are hidden.
    #[inline(always)]
    fn find_coats<S: Simd>(&mut self, simd: S, scene: &Scene, place: Place, mut hidden: Tiles) -> (Tiles, Tiles) {
        self.coats.clear();
        let (mut all_touched, mut end) = (0, self.hits.len());
        while end > 0 && hidden != ALL {
            let (index, mut start, mut union) = (self.hits[end - 1].layer, end, Reach::default());
            for hit in self.hits[..end].iter_mut().rev().take_while(|hit| hit.layer == index) {
                let reach = scene.plan.pieces[hit.piece as usize].shape.reach(simd, scene.list, place);
                hit.touched = reach.touched;
                union = Reach { touched: union.touched | reach.touched, solid: union.solid | reach.solid };
                start -= 1;
            }
            let layer = &scene.plan.layers[index as usize];
            let (touched, solid) =
                if layer.is_inverse { (!union.solid, !union.touched) } else { (union.touched, union.solid) };
            let reach = Reach { touched: touched & !hidden, solid: solid & touched & !hidden };
            if reach.touched != 0 {
                self.coats.push(Coat { layer: index, hits: start as u32..end as u32, reach });
            }
            all_touched |= reach.touched;
            hidden |= if layer.is_opaque { reach.solid } else { 0 };
            end = start;
        }
        (all_touched, hidden)
    }

    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, scene: &Scene, place: Place, coat: &Coat) {
        let (layer, Reach { touched, solid }) = (&scene.plan.layers[coat.layer as usize], coat.reach);
        let ink = match layer.source {
            Source::Color(color) => Ink::Color(color),
            Source::Texture(texture) => Ink::Texels(self.swatches.get(simd, scene, texture, place, touched)),
        };
        let (brush, pixels) = (Brush { ink, blend: layer.blend, weight: layer.weight }, &mut self.pixels);
        let hits = &self.hits[coat.hits.start as usize..coat.hits.end as usize];
        let shape = |hit: &Hit| &scene.plan.pieces[hit.piece as usize].shape;
        let gradient = layer.fade.map(|index| &scene.list.gradients[index as usize]);

        let mut rest = touched;
        if gradient.is_none() && solid != 0 {
            if layer.is_opaque {
                brush.replace(pixels, solid)
            } else {
                brush.paint(simd, pixels, solid, &Whole)
            }
            rest &= !solid;
        }

        // A lone ring, the commonest layer, needs no mask.
        if let ([hit], false) = (hits, layer.is_inverse)
            && let Shape::Ring(ring) = shape(hit)
        {
            match gradient {
                None => return brush.paint(simd, pixels, rest, &ring.at(place)),
                Some(gradient) if gradient.center == ring.center => {
                    return brush.paint(simd, pixels, rest, &(ring.at(place), Fade::new(gradient, place)));
                }
                Some(_) => {}
            }
        }

        let mask = &mut self.mask;
        for hit in hits.iter().filter(|hit| hit.touched & rest != 0) {
            shape(hit).add_to_mask(simd, scene.list, place, hit.touched & rest, mask);
        }
        if layer.is_inverse {
            for tile in Bits(rest) {
                mask[tile] = (f32x16::splat(simd, 1.0) - mask.of(simd, tile)).into();
            }
        }
        if let Some(gradient) = gradient {
            let fade = Fade::new(gradient, place);
            for tile in Bits(rest) {
                mask[tile] = (mask.of(simd, tile) * fade.of(simd, tile)).into();
            }
        }
        brush.paint(simd, pixels, rest, mask);
        Bits(rest).for_each(|tile| mask[tile] = [0.0; LANES]);
    }
}
