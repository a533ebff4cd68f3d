//! The classic effects of `tests/browser/effects.js` in vello_cpu, arranged for its speed.
//!
//! These were tried too, and were no faster: the vignette kept as an image, and the window as a clip.

use std::f64::consts::TAU;
use std::sync::Arc;

use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Cap, Circle, Join, Point, Rect, Shape, Stroke, Vec2};
use vello_cpu::peniko::{BlendMode, Compose, Extend, Fill, Gradient, ImageQuality, ImageSampler, Mix};
use vello_cpu::{Image, ImageSource, Pixmap, PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use crate::nebula;
use crate::support::{BACKDROP, Group, Picture, Scene};

pub const OVER: BlendMode = BlendMode::new(Mix::Normal, Compose::SrcOver);
pub const LIGHTER: BlendMode = BlendMode::new(Mix::Normal, Compose::Plus);

const HALO_REACH: f64 = 1.35;
const HALO_SIDE: u16 = 256;
const RIPPLE_ALPHA: f64 = 0.35;
/// How far a curve may stray from its circle, in view units.
const TOLERANCE: f64 = 0.1;

pub fn color([r, g, b]: [u8; 3], alpha: f64) -> AlphaColor<Srgb> {
    AlphaColor::from_rgb8(r, g, b).with_alpha(alpha as f32)
}

/// One colour, whose alpha goes through `stops` from the circle's centre to its edge.
pub fn radial(circle: Circle, rgb: [u8; 3], stops: &[(f64, f64)]) -> Gradient {
    let mut gradient = Gradient::new_radial(circle.center, circle.radius as f32);
    gradient.stops.extend(stops.iter().map(|&(offset, alpha)| (offset as f32, color(rgb, alpha)).into()));
    gradient
}

/// Vello works out a table of colours for each fill with a gradient, which an image of the halo spares it.
fn paint_halo() -> Pixmap {
    let (middle, side) = (f64::from(HALO_SIDE) / 2.0, f64::from(HALO_SIDE));
    let stops = [(1.0 / HALO_REACH, 0.45), (1.14 / HALO_REACH, 0.135), (1.0, 0.0)];
    let mut context = RenderContext::new(HALO_SIDE, HALO_SIDE);
    context.set_paint(radial(Circle::new((middle, middle), middle), [140, 70, 255], &stops));
    context.fill_rect(&Rect::new(0.0, 0.0, side, side));
    let mut pixmap = Pixmap::new(HALO_SIDE, HALO_SIDE);
    context.render(&mut pixmap, &mut Resources::new());
    pixmap
}

/// A member in view units, and its seed.
type Member = (Circle, u32);

/// All that lasts from frame to frame.
pub struct Peer {
    context: RenderContext,
    resources: Resources,
    path: BezPath,
    nebula: Arc<Pixmap>,
    /// The nebula at the second layer's alpha, which spares a multiplication for each pixel.
    ripple: Arc<Pixmap>,
    halo: Arc<Pixmap>,
}

impl Peer {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let nebula = nebula::paint();
        let mut ripple = nebula.clone();
        ripple.multiply_alpha((RIPPLE_ALPHA * 255.0).round() as u8);
        Self {
            context: RenderContext::new(width as u16, height as u16),
            resources: Resources::new(),
            path: BezPath::new(),
            nebula: Arc::new(nebula),
            ripple: Arc::new(ripple),
            halo: Arc::new(paint_halo()),
        }
    }

    pub fn draw(&mut self, picture: &mut Picture, scene: &Scene, time: f64) {
        let (width, height) = (self.context.width(), self.context.height());
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());
        let mut settings = RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
        self.context.reset();
        if !scene.groups.is_empty() {
            // Vello cannot add light to the target's own pixels, so the ground is part of its scene. That favours it:
            // a game would have to pass its frame as an image, where here one colour does.
            let [r, g, b, _] = BACKDROP;
            self.context.set_paint(color(if scene.warp_t < 1.0 { [r, g, b] } else { [0; 3] }, 1.0));
            self.context.fill_rect(&whole);
            settings.target_init = TargetInit::Clear(AlphaColor::TRANSPARENT);
            self.puddles(scene, whole.scale_from_origin(1.0 / scene.pixel_ratio), time);
        }
        if scene.vignette > 0.0 {
            self.vignette(whole, scene.vignette);
        }
        self.context.flush();
        let target = PixmapMut::new(width, height, picture.pixels.as_flattened_mut()).unwrap();
        self.context.render_with(target, &mut self.resources, settings);
    }

    fn vignette(&mut self, whole: Rect, opacity: f64) {
        let outer = Circle::new(whole.center(), whole.center().to_vec2().length());
        let stops = [(0.2 * whole.size().min_side() / outer.radius, 0.0), (1.0, opacity)];
        self.context.reset_transform();
        self.context.reset_paint_transform();
        self.context.set_blend_mode(OVER);
        self.context.set_paint(radial(outer, [0; 3], &stops));
        self.context.fill_rect(&whole);
    }

    fn puddles(&mut self, scene: &Scene, view: Rect, time: f64) {
        let (camera, warp_t) = (scene.camera, scene.warp_t);
        let to_view = Affine::translate(view.center().to_vec2())
            * Affine::scale_non_uniform(camera.zoom, if scene.y_up { -camera.zoom } else { camera.zoom })
            * Affine::rotate(-camera.rotation)
            * Affine::translate((-camera.x, -camera.y));
        let project = |group: &Group| -> Vec<Member> {
            let members = group.members.iter();
            members.map(|&(x, y, r, seed)| (Circle::new(to_view * Point::new(x, y), r * camera.zoom), seed)).collect()
        };
        let is_interior = |group: &&Group| warp_t > 0.0 && group.id == scene.active;

        self.context.set_transform(Affine::scale(scene.pixel_ratio));
        // On so thin a line these pass for round joins and caps, which cost more.
        self.context.set_stroke(Stroke::new(1.5).with_join(Join::Bevel).with_caps(Cap::Square));
        if warp_t < 1.0 {
            for members in scene.groups.iter().filter(|group| !is_interior(group)).map(project) {
                self.halos(&members, 1.0 - warp_t);
                self.window(&members, time, 1.0 - warp_t);
                self.rims(&members, time, 1.0 - warp_t);
            }
        }
        if let Some(members) = scene.groups.iter().find(is_interior).map(project) {
            if warp_t < 1.0 {
                self.fading_interior(&members, view, time, warp_t);
            } else {
                self.window(&members, time, 1.0);
            }
            self.rims(&members, time, warp_t);
        }
    }

    fn halos(&mut self, members: &[Member], alpha: f64) {
        self.context.set_blend_mode(LIGHTER);
        let sampler = ImageSampler::new().with_quality(ImageQuality::Low).with_alpha(alpha as f32);
        self.context.set_paint(Image { image: ImageSource::Pixmap(self.halo.clone()), sampler });
        for &(circle, _) in members {
            let reach = circle.radius * HALO_REACH;
            let corner = circle.center.to_vec2() - Vec2::splat(reach);
            self.context.set_paint_transform(Affine::scale(2.0 * reach / f64::from(HALO_SIDE)).then_translate(corner));
            self.fill_ring(circle.center, circle.radius, reach);
        }
    }

    fn window(&mut self, members: &[Member], time: f64, alpha: f64) {
        self.path.truncate(0);
        self.path.extend(members.iter().flat_map(|(circle, _)| circle.path_elements(TOLERANCE)));
        self.context.set_fill_rule(Fill::NonZero);
        self.nebula_layers(time, alpha, RenderContext::fill_path);
    }

    fn fading_interior(&mut self, members: &[Member], view: Rect, time: f64, warp_t: f64) {
        self.nebula_layers(time, warp_t, |context, _| context.fill_rect(&view));
        // One hole for each clip: in a single path, the lens where two members overlap would turn black.
        self.context.set_fill_rule(Fill::EvenOdd);
        for (circle, _) in members {
            self.path.truncate(0);
            self.path.extend(view.path_elements(TOLERANCE).chain(circle.path_elements(TOLERANCE)));
            self.context.push_clip_path(&self.path);
        }
        self.context.set_blend_mode(OVER);
        self.context.set_paint(color([0; 3], warp_t));
        self.context.fill_rect(&view);
        members.iter().for_each(|_| self.context.pop_clip());
    }

    fn nebula_layers(&mut self, time: f64, alpha: f64, fill: impl Fn(&mut RenderContext, &BezPath)) {
        let sampler = ImageSampler::new().with_extend(Extend::Repeat).with_quality(ImageQuality::Medium);
        for (pixmap, blend, offset) in [
            (&self.nebula, OVER, [9.0 * time, 5.0 * time]),
            (&self.ripple, LIGHTER, [389.0 - 14.0 * time, 611.0 - 8.0 * time]),
        ] {
            let [x, y] = offset.map(|texels| -texels.rem_euclid(nebula::SIZE));
            let image = ImageSource::Pixmap(pixmap.clone());
            self.context.set_paint(Image { image, sampler: sampler.with_alpha(alpha as f32) });
            self.context.set_paint_transform(Affine::translate((x, y)));
            self.context.set_blend_mode(blend);
            fill(&mut self.context, &self.path);
        }
    }

    fn rims(&mut self, members: &[Member], time: f64, alpha: f64) {
        for (blend, paint, width) in [
            (LIGHTER, color([160, 90, 255], 0.4 * alpha), 8.0 * (0.85 + 0.15 * (time * 2.4).sin())),
            (OVER, color([222, 196, 255], 0.95 * alpha), 2.0),
        ] {
            self.context.set_blend_mode(blend);
            self.context.set_paint(paint);
            for (circle, _) in members {
                self.fill_ring(circle.center, circle.radius - width / 2.0, circle.radius + width / 2.0);
            }
        }
        self.context.set_blend_mode(LIGHTER);
        self.context.set_paint(color([190, 215, 255], 0.9 * alpha));
        let tick = (time * 20.0).floor() as u32;
        for &(circle, seed) in members {
            for arc in 0..4 {
                self.stroke_arc(circle, |index| arc_hash(tick, seed, arc * 8 + index));
            }
        }
    }

    /// Two circles are a stroked circle's outline, without the cost of the stroker.
    fn fill_ring(&mut self, center: Point, inner: f64, outer: f64) {
        self.path.truncate(0);
        for radius in [inner.max(0.0), outer] {
            self.path.extend(Circle::new(center, radius).path_elements(TOLERANCE));
        }
        self.context.set_fill_rule(Fill::EvenOdd);
        self.context.fill_path(&self.path);
    }

    fn stroke_arc(&mut self, circle: Circle, hash: impl Fn(u32) -> f64) {
        let from = hash(0) * TAU;
        let to = from + 0.2 + 0.25 * hash(1);
        let [start, end, outwards] = [from, to, (from + to) / 2.0].map(|angle| Vec2::from_angle(angle) * circle.radius);
        self.path.truncate(0);
        self.path.move_to(circle.center + start);
        for step in 1..6 {
            let jitter = (hash(1 + step) * 2.0 - 1.0) * 0.03;
            self.path.line_to(circle.center + start.lerp(end, f64::from(step) / 6.0) + outwards * jitter);
        }
        self.path.line_to(circle.center + end);
        self.context.stroke_path(&self.path);
    }
}

/// Uniform in [0, 1).
fn arc_hash(tick: u32, seed: u32, index: u32) -> f64 {
    let hash = tick.wrapping_mul(0x9e37_79b1) ^ seed.wrapping_mul(0x7feb_352d) ^ (index + 1).wrapping_mul(0x846c_a68b);
    let hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    f64::from(hash ^ hash >> 16) / 2f64.powi(32)
}
