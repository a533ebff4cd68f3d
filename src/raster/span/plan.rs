//! A display list, made ready for drawing: fills become layers, and their subpaths become pieces with bounds.

use super::bins::{Interval, Intervals};
use super::filter::Sampler;
use super::grid::{CELL_HEIGHT, CELL_WIDTH};
use super::lanes::{self, FULL};
use super::shape::{Shape, Taper};
use super::swatch::Texture;
use crate::geometry::{Bounds, Point, Rect, greatest, least};
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::{Blend, Color, DisplayList, Extent, Fill, Paint};
use crate::target::ChannelOrder;

#[derive(Default)]
pub struct Plan {
    /// From the top down.
    pub layers: Vec<Layer>,
    /// In the order of their layers.
    pub pieces: Vec<Piece>,
    /// For each piece.
    pub bands: Intervals,
    /// For each of the list's patterns.
    pub samplers: Vec<Sampler>,
}

pub struct Layer {
    pub source: Source,
    pub blend: Blend,
    /// At full coverage, out of [`FULL`].
    pub weight: f32,
    pub shading: Shading,
    /// It covers what its pieces do not.
    pub is_inverse: bool,
    /// At full coverage it hides what is under it.
    pub is_opaque: bool,
}

#[derive(Clone, Copy)]
pub enum Source {
    Color(u32),
    Texture(Texture),
}

#[derive(Clone, Copy)]
pub enum Shading {
    Flat,
    /// An index into the list's gradients.
    Gradient(u32),
    /// The layer's one piece is its ring.
    Taper(Taper),
}

pub struct Piece {
    pub layer: u32,
    pub columns: Interval,
    pub role: Role,
    pub shape: Shape,
}

/// What a piece does to those under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Translucent,
    Opaque,
    /// It is a hole in its layer.
    Cutout,
}

impl Plan {
    pub fn build(&mut self, list: &DisplayList, picture: Rect, order: ChannelOrder) -> Result<(), OutOfMemory> {
        self.layers.clear();
        self.pieces.clear();
        self.bands.clear();
        self.samplers.clear();
        // Going by the list's capacity, the plan grows only when the list does.
        let pieces = |fill: &Fill| fill.region.path.range().len() + usize::from(fill.region.extent == Extent::Outside);
        let capacity = list.subpaths.capacity().max(list.fills.iter().map(pieces).sum());
        self.layers.try_make_room(list.fills.capacity())?;
        self.pieces.try_make_room(capacity)?;
        self.samplers.try_make_room(list.patterns.capacity())?;
        self.bands.reserve(self.pieces.capacity())?;

        self.samplers.extend(list.patterns.iter().map(Sampler::new));
        let picture = Bounds { min: Point::ORIGIN, max: Point { x: picture.right as f64, y: picture.bottom as f64 } };
        let mut fills = list.fills.iter().rev().peekable();
        while let Some(top) = fills.next() {
            let (fill, overlay) =
                fills.next_if(|under| is_overlay(under, top)).map_or((top, None), |under| (under, Some(top)));
            let first = self.pieces.len();
            self.add_pieces(list, fill, picture);
            let layer = Layer::new(list, fill, overlay, &self.pieces[first..], order);
            if layer.is_inverse || layer.is_opaque {
                self.pieces[first..].iter_mut().for_each(|piece| piece.role = layer.role_of(&piece.shape));
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn add_pieces(&mut self, list: &DisplayList, fill: &Fill, picture: Bounds) {
        for index in fill.region.path.range() {
            if let Some((shape, bounds)) = Shape::of(list, index, fill.region.extent) {
                self.add_piece(shape, bounds, picture);
            }
        }
        if fill.region.extent == Extent::Outside {
            self.add_piece(Shape::Rest, picture, picture);
        }
    }

    #[inline]
    fn add_piece(&mut self, shape: Shape, bounds: Bounds, picture: Bounds) {
        if bounds.meets(picture) {
            let interval = |min: f64, max: f64, limit: f64, size: usize| Interval {
                first: greatest(min, 0.0) as u16 / size as u16,
                last: least(max, limit) as u16 / size as u16,
            };
            let columns = interval(bounds.min.x, bounds.max.x, picture.max.x, CELL_WIDTH);
            self.bands.push(interval(bounds.min.y, bounds.max.y, picture.max.y, CELL_HEIGHT));
            self.pieces.push(Piece { layer: self.layers.len() as u32, columns, role: Role::Translucent, shape });
        }
    }
}

/// Whether `next` adds one pattern to another in the same region, so that the two can be drawn as one texture.
/// Their sum then saturates before it is faded, not after, which differs only where it passes white.
fn is_overlay(fill: &Fill, next: &Fill) -> bool {
    matches!((fill.paint, next.paint), (Paint::Pattern(_), Paint::Pattern(_)))
        && (fill.blend, next.blend) == (Blend::SourceOver, Blend::Lighter)
        && fill.region == next.region
        && next.alpha <= fill.alpha
}

impl Layer {
    #[inline]
    fn new(list: &DisplayList, fill: &Fill, overlay: Option<&Fill>, pieces: &[Piece], order: ChannelOrder) -> Self {
        let is_over = fill.blend == Blend::SourceOver;
        let solid = |color: Color| Source::Color(lanes::pack(color, order));
        let weigh = |color: Color| color.a * fill.alpha * FULL;
        let (source, weight, shading) = match fill.paint {
            Paint::Solid(color) => (solid(color), weigh(color), Shading::Flat),
            Paint::Gradient(index) => {
                let gradient = &list.gradients[index as usize];
                let weight = weigh(gradient.color);
                let taper = match pieces {
                    [Piece { shape: Shape::Ring(ring), .. }] => Taper::new(ring, gradient, weight),
                    _ => None,
                };
                (solid(gradient.color), weight, taper.map_or(Shading::Gradient(index), Shading::Taper))
            }
            Paint::Pattern(base) => {
                let (overlay, strength) = match overlay {
                    Some(&Fill { paint: Paint::Pattern(index), alpha, .. }) => (index, alpha / fill.alpha),
                    _ => (base, 0.0),
                };
                (Source::Texture(Texture::new(base, overlay, strength)), fill.alpha * FULL, Shading::Flat)
            }
        };
        let is_opaque = is_over && weight == FULL && matches!(shading, Shading::Flat);
        Self {
            source,
            blend: fill.blend,
            weight,
            shading,
            is_inverse: fill.region.extent == Extent::Outside,
            is_opaque,
        }
    }

    fn role_of(&self, shape: &Shape) -> Role {
        if self.is_inverse && !matches!(shape, Shape::Rest) {
            Role::Cutout
        } else if self.is_opaque {
            Role::Opaque
        } else {
            Role::Translucent
        }
    }
}
