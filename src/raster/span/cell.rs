//! Composes one cell. From the top layer down it finds what can be seen, and from the bottom up it paints only that.

use fearless_simd::Simd;

use super::Scene;
use super::brush::{Brush, Ink, Whole};
use super::grid::{self, ALL, CellOf, Place, Tiles};
use super::lookahead::Lookahead;
use super::plan::{Layer, Plan, Shading, Source};
use super::shape::{Fade, Fit, Mask, Reach, Shape, Spans};
use super::swatch::{Swatch, Texture};
use super::{arch, lanes, transfer};
use crate::memory::{OutOfMemory, TryGrow};
use crate::target::Target;

/// Up to this many tiles, drawing all of a shape's spans is cheaper than finding which of them it crosses.
const FEW_TILES: u32 = 12;

#[derive(Default)]
pub struct CellPainter {
    /// Only the first `hit_count` and `coat_count` are in use. Writing one more and then counting it, or not, spares
    /// a branch that cannot be predicted.
    hits: Vec<Hit>,
    coats: Vec<Coat>,
    hit_count: usize,
    coat_count: usize,
    swatch: Swatch,
    pixels: CellOf<u32>,
    mask: Mask,
}

/// A piece, within one band.
pub struct Slice {
    spans: Spans,
    fit: Fit,
    layer: u32,
    piece: u32,
}

impl Slice {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, scene: &Scene, index: usize, y: usize) -> Self {
        let piece = &scene.plan.pieces[index];
        arch::prefetch(&scene.plan.layers[piece.layer as usize..], 0);
        let (spans, fit) = piece.shape.spans(simd, scene, y);
        Self { spans, fit, layer: piece.layer, piece: index as u32 }
    }
}

/// A piece that reaches the cell.
#[derive(Clone, Copy, Default)]
struct Hit {
    layer: u32,
    piece: u32,
    reach: Reach,
}

/// What can be seen of one layer in the cell, and its hits.
#[derive(Clone, Copy, Default)]
struct Coat {
    start: u32,
    end: u32,
    reach: Reach,
}

impl CellPainter {
    pub fn prepare(&mut self, plan: &Plan) -> Result<(), OutOfMemory> {
        self.hits.try_make_room(plan.pieces.capacity())?;
        self.coats.try_make_room(plan.pieces.capacity())?;
        self.hits.try_extend_to(plan.pieces.len(), Hit::default)?;
        self.coats.try_extend_to(plan.pieces.len(), Coat::default)
    }

    pub fn start_band(&mut self) {
        self.hit_count = 0;
        self.swatch.start_band();
    }

    /// Adds a piece to the next cell, over those before it.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, scene: &Scene, place: Place, slice: &Slice) {
        let ([outline, core], is_solid) = (slice.spans.tiles(simd, place.x), slice.fit == Fit::Solid);
        let solid = if is_solid { core } else { 0 };
        let mut touched = outline & !core | solid;
        if (slice.fit == Fit::Loose) & (touched.count_ones() > FEW_TILES) {
            touched &= scene.plan.pieces[slice.piece as usize].shape.near(simd, scene, place);
        }
        self.hits[self.hit_count] = Hit { layer: slice.layer, piece: slice.piece, reach: Reach { touched, solid } };
        self.hit_count += usize::from((touched != 0) | (slice.fit == Fit::Everywhere));
    }

    /// Draws the pieces that were added, and returns the tiles that they touched.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        place: Place,
        band: &mut Target,
        lookahead: &mut Lookahead,
    ) -> Tiles {
        if self.hit_count == 0 && !band.format().clear {
            return 0;
        }
        let within_clip = place.tiles_in(band.clip());
        let (touched, hidden) = self.find_coats(scene, !within_clip);
        let (drawn, unused) = (grid::blocks(touched), grid::blocks(within_clip) & !grid::blocks(touched));
        let showing = drawn & grid::blocks(!hidden);
        transfer::edit_cell(
            band,
            place,
            #[inline(always)]
            |window| {
                if showing == 0 {
                    window.assume_opaque();
                } else {
                    window.load(simd, showing, &mut self.pixels);
                }
                if let Some(texture) = self.bare_texture(scene) {
                    return window.store(simd, drawn, unused, self.swatch.get(simd, scene, texture, place, ALL));
                }
                lanes::outlined(
                    simd,
                    #[inline(always)]
                    || {
                        for index in (0..self.coat_count).rev() {
                            lookahead.step();
                            self.paint(simd, scene, place, self.coats[index]);
                        }
                    },
                );
                window.store(simd, drawn, unused, &self.pixels);
            },
        );
        self.hit_count = 0;
        touched
    }

    /// Returns the tiles that any layer touches, and those where the target's own pixels are hidden.
    #[inline(always)]
    fn find_coats(&mut self, scene: &Scene, mut hidden: Tiles) -> (Tiles, Tiles) {
        let hits = &self.hits[..self.hit_count];
        let (mut all_touched, mut count, mut end, mut union) = (0, 0, hits.len(), Reach::default());
        for (start, hit) in hits.iter().enumerate().rev() {
            union = Reach { touched: union.touched | hit.reach.touched, solid: union.solid | hit.reach.solid };
            if start > 0 && hits[start - 1].layer == hit.layer {
                continue;
            }
            let layer = &scene.plan.layers[hit.layer as usize];
            let (touched, solid) =
                if layer.is_inverse { (!union.solid, !union.touched) } else { (union.touched, union.solid) };
            let reach = Reach { touched: touched & !hidden, solid: solid & !hidden };
            self.coats[count] = Coat { start: start as u32, end: end as u32, reach };
            count += usize::from(reach.touched != 0);
            all_touched |= reach.touched;
            hidden |= reach.solid & if layer.is_opaque { ALL } else { 0 };
            (end, union) = (start, Reach::default());
        }
        self.coat_count = count;
        (all_touched, hidden)
    }

    /// The texture that is all that the cell shows, if there is one.
    #[inline(always)]
    fn bare_texture(&self, scene: &Scene) -> Option<Texture> {
        let [Coat { start, reach: Reach { solid: ALL, .. }, .. }] = self.coats[..self.coat_count] else { return None };
        match scene.plan.layers[self.hits[start as usize].layer as usize] {
            Layer { source: Source::Texture(texture), is_opaque: true, .. } => Some(texture),
            _ => None,
        }
    }

    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, scene: &Scene, place: Place, coat: Coat) {
        let (hits, Reach { touched, solid }) = (&self.hits[coat.start as usize..coat.end as usize], coat.reach);
        let &Layer { ref source, blend, weight, ref shading, is_inverse, is_opaque } =
            &scene.plan.layers[hits[0].layer as usize];
        let ink = match *source {
            Source::Color(color) => Ink::Color(color),
            Source::Texture(texture) => Ink::Texels(self.swatch.get(simd, scene, texture, place, touched)),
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
