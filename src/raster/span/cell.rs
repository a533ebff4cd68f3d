//! Composes one cell: paints what can be seen of its layers, from the bottom up.

use fearless_simd::Simd;

use super::Scene;
use super::brush::{Brush, Ink, Whole};
use super::grid::{self, ALL, CellOf, Place};
use super::lanes;
use super::plan::{Layer, Shading, Source};
use super::shape::{Fade, Mask, Reach, Shape};
use super::sight::{Hit, Seen};
use super::swatch::Swatches;
use super::transfer::Window;
use crate::memory::OutOfMemory;

#[derive(Default)]
pub struct CellPainter {
    swatches: Swatches,
    pixels: CellOf<u32>,
    mask: Mask,
}

impl CellPainter {
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.swatches.prepare()
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        place: Place,
        Seen { hits, touched, hidden }: Seen,
        window: &mut Window,
    ) {
        let drawn = grid::blocks(touched);
        window.clear(simd, grid::blocks(ALL) & !drawn);
        match drawn & grid::blocks(!hidden) {
            0 => window.assume_opaque(),
            showing => window.load(simd, showing, &mut self.pixels),
        }
        let pixels = match sole_source(scene, hits) {
            Some(Source::Color(color)) => return window.fill(simd, drawn, color),
            Some(Source::Texture(texture)) => self.swatches.get(simd, scene, texture, place, ALL),
            None => {
                lanes::outlined(
                    simd,
                    #[inline(always)]
                    || {
                        for hits in hits.chunk_by(|a, b| a.layer == b.layer).rev() {
                            self.paint(simd, scene, place, hits);
                        }
                    },
                );
                &self.pixels
            }
        };
        window.store(simd, drawn, pixels);
    }

    /// Paints one layer, given all of its hits.
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, scene: &Scene, place: Place, hits: &[Hit]) {
        let Some((last, others)) = hits.split_last() else { return };
        let &Layer { ref source, blend, weight, ref shading, is_inverse, is_opaque } =
            &scene.plan.layers[last.layer as usize];
        let joined = if is_inverse { &[] } else { others };
        let Reach { touched, solid } = joined.iter().fold(last.reach, |reach, hit| reach.union(hit.reach));
        let ink = match *source {
            Source::Color(color) => Ink::Color(color),
            Source::Texture(texture) => Ink::Texels(self.swatches.get(simd, scene, texture, place, touched)),
        };
        let (brush, pixels) = (Brush { ink, blend, weight }, &mut self.pixels);
        let shape = |hit: &Hit| &scene.plan.pieces[hit.piece as usize].shape;

        let mut rest = touched;
        if let Shading::Flat = shading {
            if is_opaque {
                brush.replace(pixels, solid)
            } else {
                brush.paint(simd, pixels, solid, &Whole)
            }
            rest &= !solid;
        }
        if rest == 0 {
            return;
        }

        // The commonest layers have one shape here, and need no mask.
        if let ([hit], false) = (hits, is_inverse) {
            match (shape(hit), ink, shading) {
                (Shape::Ring(ring), _, Shading::Flat) => return brush.paint(simd, pixels, rest, &ring.at(place)),
                (Shape::Ring(ring), Ink::Color(color), Shading::Taper(taper)) => {
                    // The layer's weight is already in the taper's lines.
                    let brush = Brush { weight: 1.0, ..brush };
                    return brush.paint_with(simd, &color, pixels, rest, &taper.at(ring, place));
                }
                (Shape::Line(line), Ink::Color(color), Shading::Flat) => {
                    return brush.paint_with(simd, &color, pixels, rest, &line.at(simd, scene.list, place));
                }
                _ => {}
            }
        }

        let mask = &mut self.mask;
        mask.clear();
        for hit in hits.iter().filter(|hit| hit.reach.touched & rest != 0) {
            shape(hit).add_to(simd, mask, scene, place, hit.reach.touched & rest);
        }
        if is_inverse {
            mask.invert(simd);
        }
        if let &Shading::Gradient(index) = shading {
            // A gradient's solid tiles are among the rest, and outside a path no shape reaches them.
            mask.raise(simd, solid, &Whole);
            mask.multiply(simd, &Fade::new(&scene.list.gradients[index as usize], place));
        }
        brush.paint(simd, pixels, rest, mask);
    }
}

/// What a cell shows, if one opaque layer covers all of it.
#[inline(always)]
fn sole_source(scene: &Scene, hits: &[Hit]) -> Option<Source> {
    let &[Hit { layer, reach: Reach { solid: ALL, .. }, .. }] = hits else { return None };
    let layer = &scene.plan.layers[layer as usize];
    layer.is_opaque.then_some(layer.source)
}
