//! One puddle, from the ground up: halo, window, rim and sparks.

use super::frame::Showing;
use super::outline::{MAX_PLUGS_PER_MEMBER, Outline};
use super::reach::Reach;
use super::rim::{self, Rim};
use super::sparks::{self, Sparks};
use super::view::View;
use super::window::Window;
use super::{Frame, Member, halo};
use crate::canvas::{Blend, Canvas, Capacity, Color, Path2D, Side, Transform};
use crate::style::PuddleStyle;

/// A style at one moment.
pub struct Look<'a> {
    pub slot: usize,
    style: &'a PuddleStyle,
    ground: Transform,
    /// On the ground.
    pixel: f64,
    void: Option<Color>,
    window: Window,
    rim: Rim<'a>,
    sparks: Sparks<'a>,
}

impl<'a> Look<'a> {
    pub fn new(ctx: &Canvas, slot: usize, style: &'a PuddleStyle, frame: &Frame, view: &View) -> Self {
        let (window, rim) = (Window::new(ctx, slot, style, frame, view), Rim::new(style, frame.time));
        let sparks = Sparks::new(style, frame.time, view);
        Self { slot, style, ground: view.ground(), pixel: view.pixel, void: frame.void(), window, rim, sparks }
    }
}

pub fn draw(ctx: &mut Canvas, look: &Look, showing: &Showing, members: &[Member], outline: &mut Outline) {
    let outline = (look.style.merge_rims && members.len() > 1).then(|| {
        outline.trace(members);
        &*outline
    });
    ctx.set_antialias(!look.style.pixelated);
    ctx.set_transform(look.ground);
    let union = union(ctx, members, outline, look.pixel);

    halo::draw(ctx, look.style, showing.halo_alpha, members, union);
    match look.void.filter(|_| showing.is_interior) {
        None => look.window.fill(ctx, Some(union), showing.alpha),
        Some(void) => {
            look.window.fill(ctx, None, showing.alpha);
            ctx.set_global_composite_operation(Blend::SourceOver);
            ctx.set_global_alpha(showing.alpha);
            ctx.set_fill_style(void);
            let everywhere = ctx.everywhere();
            ctx.clip(union, Side::Outside).fill_rect(everywhere);
        }
    }
    ctx.set_transform(look.ground);
    look.rim.draw(ctx, showing, members, outline, union);
    look.sparks.draw(ctx, showing.alpha, members, outline);
}

fn union(ctx: &mut Canvas, members: &[Member], outline: Option<&Outline>, pixel: f64) -> Path2D {
    ctx.begin_path();
    members.iter().for_each(|member| ctx.circle(member.circle));
    if let Some(outline) = outline {
        outline.plugs(members, pixel, |plug| ctx.circle(plug));
    }
    ctx.path_2d()
}

pub fn reach(style: &PuddleStyle) -> Reach {
    let shown = |alpha: f32, width: f32| if alpha > 0.0 { f64::from(width) } else { 0.0 };
    let strokes = shown(style.glow.a, style.glow_width).max(shown(style.edge.a, style.edge_width)) / 2.0;
    let cut = shown(style.shadow.a, style.shadow_width).max(sparks::segment_length(style));
    Reach {
        halo: halo::reach(style),
        sparks: sparks::reach(style),
        strokes,
        influence: if style.merge_rims { cut } else { 0.0 },
    }
}

/// The most that one member records, as a group of its own.
pub fn capacity_per_member(style: &PuddleStyle) -> Capacity {
    // The union, and two layers of the window, each a rectangle through a clip.
    let plugs = if style.merge_rims { MAX_PLUGS_PER_MEMBER } else { 0 };
    let window = Capacity { fills: 2, subpaths: 3 + plugs, clips: 2, ..Capacity::default() };
    halo::capacity_per_member(style) + window + rim::capacity_per_member(style) + sparks::capacity_per_member(style)
}
