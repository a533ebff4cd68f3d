//! Draws a layer's pools into textures, and only the rectangles that they cover.
//!
//! Godot fills the void around those rectangles, and the library within them. Were the void all Godot's, a rim's light
//! would be blended onto it in linear light under HDR 2D, and be far too bright against black.

use godot::prelude::*;
use puddle_vignette::ffi::PvGroupState;

use super::frames;
use super::pools::Pool;
use super::warp::Warp;
use crate::drawing::{Content, Sheets, View};
use crate::library::{Blending, Frame, Renderer, Result, Target};
use crate::problems::Problems;
use crate::styles::{Slots, Wanted, WarpPuddleStyle};

/// The layer's properties, once checked.
pub struct Settings<'a> {
    pub style: Option<Gd<WarpPuddleStyle>>,
    pub warp: &'a Warp,
    pub warp_amount: f64,
    pub void_color: Color,
    pub time: f64,
    pub threads: u32,
}

#[derive(Default)]
pub struct Painter {
    renderer: Renderer,
    threads: Option<u32>,
    slots: Slots,
    pub sheets: Sheets,
    /// What `sheets` were painted from, and what came of it.
    painted: Option<(Inputs, Result<Fills>)>,
}

/// The part of the void that is left to Godot.
type Fills = Vec<(Color, Rect2i)>;

/// All that the pixels depend on.
#[derive(PartialEq)]
struct Inputs {
    frames: Vec<Frame>,
    /// Its colour and the warp, while that is above 0.
    void: Option<(Color, f64)>,
    size: Vector2i,
    blending: Blending,
    styles_revision: u64,
}

impl Painter {
    pub fn paint(&mut self, pools: &[Pool], view: &View, settings: &Settings, problems: &mut Problems) -> Content {
        if self.threads.replace(settings.threads) != Some(settings.threads) {
            problems.check("threads", self.renderer.set_threads(settings.threads));
        }
        let slots = self.assign_slots(pools, view, settings, problems);
        let states = pools.iter().zip(slots).map(|(pool, style)| {
            let (fade, inside) = (1.0 - pool.opacity, settings.warp.inside(pool.id) as f32);
            (pool, PvGroupState { style, fade, inside, reserved: 0 })
        });
        let frames = frames::build(states, view, (settings.warp_amount, settings.time), problems);

        let void = (settings.warp_amount > 0.0).then_some((settings.void_color, settings.warp_amount));
        let styles_revision = self.slots.revision;
        let inputs = Inputs { frames, void, size: view.size, blending: view.blending, styles_revision };
        let outcome = match self.painted.take() {
            Some((last, outcome)) if last == inputs => outcome,
            _ => self.draw(&inputs, view),
        };
        self.painted = Some((inputs, outcome.clone()));

        let shown = outcome.map(|fills| (fills, self.sheets.textures()));
        let (fills, textures) = shown.map_err(|message| problems.check("frame", Err(message))).unwrap_or_default();
        Content { fills, textures, bleed: 0, opacity: 1.0, material: None }
    }

    /// Frees the textures.
    pub fn forget(&mut self) {
        (self.sheets, self.painted) = Default::default();
    }

    /// Returns the slot of each pool.
    fn assign_slots(&mut self, pools: &[Pool], view: &View, settings: &Settings, problems: &mut Problems) -> Vec<u32> {
        let mut wanted = vec![Wanted { style: settings.style.clone(), is_in_view: false }];
        let mut places = Vec::new();
        for pool in pools {
            let known = wanted.iter().position(|wanted| pool.style.is_none() || wanted.style == pool.style);
            let place = known.unwrap_or_else(|| {
                wanted.push(Wanted { style: pool.style.clone(), is_in_view: false });
                wanted.len() - 1
            });
            wanted[place].is_in_view |= pool.is_in(view);
            places.push(place);
        }
        let slots = self.slots.assign(&self.renderer, &wanted, problems);
        places.into_iter().map(|place| slots[place]).collect()
    }

    fn draw(&mut self, Inputs { frames, void, .. }: &Inputs, view: &View) -> Result<Fills> {
        let mut windows = Vec::<(Rect2i, _)>::new();
        let mut around = vec![view.whole().grow(view.bleed)];
        for frame in frames {
            for window in self.renderer.find_puddles(view.size, frame)? {
                // The windows of two frames may overlap, and no pixel may get the void twice.
                let void = void.filter(|_| !windows.iter().any(|(earlier, _)| overlap(*earlier, window).is_some()));
                if void.is_some() {
                    around = around.into_iter().flat_map(|rect| subtract(rect, window)).collect();
                }
                windows.push((window, (frame, void.map(|(color, _)| color))));
            }
        }
        let draw = |target: Target, (frame, void)| self.renderer.draw_puddles(target, frame, void);
        self.sheets.paint(view, view.blending, windows, draw)?;

        let Some((color, warp)) = *void else { return Ok(Fills::new()) };
        let pixel = self.renderer.void_pixel(color, warp, view.blending)?;
        Ok(around.into_iter().map(|rect| (pixel, rect)).collect())
    }
}

/// `None` if they only touch.
fn overlap(a: Rect2i, b: Rect2i) -> Option<Rect2i> {
    a.intersect(b).filter(|both| both.has_area())
}

/// What is left of a rectangle: the parts above, below, left and right of the hole.
fn subtract(rect: Rect2i, hole: Rect2i) -> Vec<Rect2i> {
    let Some(hole) = overlap(rect, hole) else { return vec![rect] };
    let part = |left, top, right, bottom| Rect2i::from_components(left, top, right - left, bottom - top);
    let parts = [
        part(rect.position.x, rect.position.y, rect.end().x, hole.position.y),
        part(rect.position.x, hole.end().y, rect.end().x, rect.end().y),
        part(rect.position.x, hole.position.y, hole.position.x, hole.end().y),
        part(hole.end().x, hole.position.y, rect.end().x, hole.end().y),
    ];
    parts.into_iter().filter(|part| part.has_area()).collect()
}
