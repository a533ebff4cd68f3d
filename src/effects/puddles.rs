//! One frame of warp puddles: the void, and then the groups in order.

use super::group::{self, Look};
use super::outline::Outline;
use super::regions::Regions;
use super::stage::Stage;
use super::view::View;
use super::{Frame, Warp, World, sparks};
use crate::canvas::{Canvas, Capacity};
use crate::geometry::Rect;
use crate::style::PuddleStyle;

/// Storage that is reused from frame to frame.
#[derive(Default)]
pub struct PuddleScratch {
    stage: Stage,
    outline: Outline,
    regions: Regions,
    /// A measure of the memory that the last frame needed, in subpaths.
    pub load: usize,
}

/// Groups that cannot reach the pixels of `clip` are left out. A window shows the image with its style's index.
pub fn draw_puddles<W: World>(
    ctx: &mut Canvas,
    clip: Rect,
    world: &W,
    frame: &Frame,
    styles: &[PuddleStyle],
    PuddleScratch { stage, outline, load, .. }: &mut PuddleScratch,
) -> Result<(), W::Error> {
    let view = View::new(Rect::sized(ctx.size().x as usize, ctx.size().y as usize), frame);
    ctx.reserve(set_stage(stage, load, world, frame, &view, styles)?)?;
    if styles.iter().any(|style| style.merge_rims) {
        outline.reserve(stage.member_count())?;
    }

    ctx.saved(|ctx| {
        if let (Warp::Smooth, Some(void)) = (frame.warp, frame.void()) {
            ctx.set_global_alpha(frame.warp_t as f32);
            ctx.set_fill_style(void);
            ctx.fill_rect(ctx.everywhere());
        }
        let (clip, mut last_look) = (view.on_ground(clip), None::<Look>);
        for (showing, members) in stage.groups() {
            if showing.is_interior
                || members.iter().any(|member| view.draws_in(member.circle, stage.reach(showing), clip))
            {
                let look = match &mut last_look {
                    Some(look) if look.slot == showing.slot => look,
                    stale => stale.insert(Look::new(ctx, showing.slot, &styles[showing.slot], frame, &view)),
                };
                group::draw(ctx, look, showing, members, outline);
            }
        }
    });
    Ok(())
}

/// At most `capacity` disjoint rectangles that hold every pixel that `draw_puddles` would draw.
pub fn find_puddles<'a, W: World>(
    picture: Rect,
    world: &W,
    frame: &Frame,
    styles: &[PuddleStyle],
    capacity: usize,
    PuddleScratch { stage, regions, load, .. }: &'a mut PuddleScratch,
) -> Result<&'a mut Regions, W::Error> {
    let view = View::new(picture, frame);
    set_stage(stage, load, world, frame, &view, styles)?;
    regions.reset(capacity.min(stage.member_count() + 1))?;
    let has_void = match frame.warp {
        Warp::Smooth => frame.warp_t > 0.0,
        Warp::Classic => stage.groups().any(|(showing, _)| showing.is_interior),
    };
    if has_void && frame.void().is_some() {
        regions.add(picture);
    }
    for (showing, members) in stage.groups() {
        members.iter().for_each(|member| regions.add(view.pixels_of(member.circle, stage.reach(showing), picture)));
    }
    Ok(regions)
}

/// Gathers the stage and notes its load, even if gathering fails. Returns the room that drawing it needs.
fn set_stage<W: World>(
    stage: &mut Stage,
    load: &mut usize,
    world: &W,
    frame: &Frame,
    view: &View,
    styles: &[PuddleStyle],
) -> Result<Capacity, W::Error> {
    let gathered = stage.gather(world, frame, view, styles);
    let capacity = capacity(stage, view, styles);
    *load = capacity.subpaths;
    gathered.map(|()| capacity)
}

/// Room for the stage's members wherever they are, however they are grouped and whichever style they take, so that a
/// steady frame never allocates.
fn capacity(stage: &Stage, view: &View, styles: &[PuddleStyle]) -> Capacity {
    let per_member = styles.iter().map(group::capacity_per_member).fold(Capacity::default(), Capacity::max);
    let mut capacity = per_member * stage.member_count();
    for (showing, members) in stage.groups() {
        capacity = capacity + sparks::extra_capacity(&styles[showing.slot], view, members);
    }
    // The void, an interior with no member, and a vignette.
    capacity
        + Capacity { fills: 4, subpaths: 4, points: 0, clips: 3, gradients: 1, stops: 2, patterns: 2 * styles.len() }
}
