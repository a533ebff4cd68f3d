//! The warp puddles: exteriors, the interior, and the cross-fade between them.

use super::nebula::Nebula;
use super::outline::Outline;
use super::rim::{self, Rims};
use super::stage::Stage;
use super::view::View;
use super::{Frame, Member, PuddleStyle, World};
use crate::canvas::{Blend, Canvas, Capacity, Color, Extent, Gradient, Paint, Region, Stop};
use crate::geometry::Circle;

const HALO: &[Stop] =
    &[Stop { at: 0.0, strength: 1.0 }, Stop { at: 0.4, strength: 0.3 }, Stop { at: 1.0, strength: 0.0 }];

/// Storage that is reused from frame to frame.
#[derive(Default)]
pub struct PuddleScratch {
    stage: Stage,
    outline: Outline,
}

pub fn draw_puddles<W: World>(
    ctx: &mut Canvas,
    world: &W,
    frame: &Frame,
    style: &PuddleStyle,
    PuddleScratch { stage, outline }: &mut PuddleScratch,
) -> Result<(), W::Error> {
    stage.gather(world, frame, &View::new(ctx.size(), frame, style))?;
    ctx.reserve(capacity(stage.member_count(), style))?;
    if style.merge_rims {
        outline.reserve(stage.member_count())?;
    }

    ctx.saved(|ctx| {
        ctx.set_scale(frame.pixel_ratio);
        let nebula = Nebula::at(ctx, frame.time, style.ripple_alpha);
        let mut rims = Rims::at(frame.time, style, outline);
        for members in stage.exteriors() {
            let alpha = (1.0 - frame.warp_t) as f32;
            ctx.set_global_alpha(alpha);
            draw_halos(ctx, members, style);
            let window = union(ctx, members, Extent::Inside);
            nebula.fill(ctx, window, alpha);
            rims.draw(ctx, members);
        }
        if let Some(members) = stage.interior() {
            let alpha = frame.warp_t as f32;
            ctx.set_global_alpha(alpha);
            nebula.fill(ctx, Region::EVERYWHERE, alpha);
            let void = union(ctx, members, Extent::Outside);
            ctx.set_blend(Blend::SourceOver);
            ctx.fill_region(void, Paint::Solid(Color::BLACK));
            rims.draw(ctx, members);
        }
    });
    Ok(())
}

fn draw_halos(ctx: &mut Canvas, members: &[Member], style: &PuddleStyle) {
    if style.halo.a == 0.0 || style.halo_reach == 1.0 {
        return;
    }
    ctx.set_blend(Blend::Lighter);
    for member in members {
        let Circle { center, radius: inner } = member.circle;
        let outer = inner * f64::from(style.halo_reach);
        let fade = ctx.create_gradient(Gradient { center, inner, outer, color: style.halo, stops: HALO });
        ctx.begin_path();
        ctx.ring(Circle { center, radius: outer }, inner);
        ctx.fill(fade);
    }
}

fn union(ctx: &mut Canvas, members: &[Member], side: Extent) -> Region {
    ctx.begin_path();
    members.iter().for_each(|member| ctx.circle(member.circle));
    ctx.clip(side)
}

/// Room for this many members wherever they are and however they are grouped, so that a steady frame never allocates.
fn capacity(members: usize, style: &PuddleStyle) -> Capacity {
    let rim = rim::capacity_per_member(style);
    // A member may be a group of its own, with a halo and two layers. An interior needs no member for its three fills.
    let fills = members * (3 + rim.fills) + 3;
    Capacity {
        fills,
        subpaths: members * (3 + rim.subpaths) + 3,
        points: members * rim.points,
        gradients: members,
        patterns: 2,
    }
}
