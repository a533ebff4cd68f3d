//! Drawing and styling the warp puddles.

use super::check::{self, PvColor};
use super::frame::PvFrame;
use super::pointer;
use super::renderer::{PvRenderer, with_renderer};
use super::status::{Checked, PvStatus, ensure};
use super::target::{PvRect, PvTarget};
use crate::effects::{NebulaStyle, PuddleStyle};

/// `PvPuddleStyle.flags`: draw only the outline of each group's union, in place of a full ring for each member.
/// No ring, glow or arc shows where it lies inside another member, and coincident members keep one rim.
pub const PV_PUDDLE_MERGE_RIMS: u32 = 1;

const MAX_ARCS: u32 = 64;

/// The look of the puddles. Get it, change it and set it. An alpha of 0 turns a decoration off.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvPuddleStyle {
    /// `sizeof(PvPuddleStyle)`.
    pub struct_size: u32,
    /// Any of `PV_PUDDLE_*`; none by default.
    pub flags: u32,
    /// The light that fades outwards from an exterior.
    pub halo: PvColor,
    /// The wide, pulsing ring of light.
    pub glow: PvColor,
    /// The crisp ring.
    pub edge: PvColor,
    /// The electric arcs.
    pub arc: PvColor,
    /// The nebula's background. The alphas of the nebula's colours are ignored.
    pub nebula_base: PvColor,
    /// Clouds and their bright cores; violet-blue by default.
    pub nebula_primary: PvColor,
    /// Clouds; navy by default.
    pub nebula_secondary: PvColor,
    /// Clouds and their bright cores; wine by default.
    pub nebula_accent: PvColor,
    /// Places the clouds and stars; 0x5eed by default. Only a change of a `nebula_` field rebuilds the texture.
    pub nebula_seed: u32,
    /// 0 to 64; 4 by default.
    pub arcs_per_member: u32,
    /// Where the halo ends, in radii: 1 to 4; 1.35 by default.
    pub halo_reach: f32,
    /// View units, 0 to 256; 8 by default.
    pub glow_width: f32,
    /// View units, 0 to 256; 2 by default.
    pub edge_width: f32,
    /// View units, 0 to 256; 1.5 by default.
    pub arc_width: f32,
    /// The glow's width is scaled by `1 - depth + depth * sin(2.4 * time)`: 0 to 0.5; 0.15 by default.
    pub pulse_depth: f32,
    /// The strength of the second nebula layer: 0 to 1; 0.35 by default.
    pub ripple_alpha: f32,
}

impl PvPuddleStyle {
    fn check(self) -> Checked<PuddleStyle> {
        check::flags("style", self.flags, PV_PUDDLE_MERGE_RIMS)?;
        let arcs = self.arcs_per_member;
        ensure!(arcs <= MAX_ARCS, PV_ERROR_INVALID, "style.arcs_per_member is {arcs}, outside 0 to {MAX_ARCS}");
        Ok(PuddleStyle {
            merge_rims: self.flags & PV_PUDDLE_MERGE_RIMS != 0,
            halo: check::color("style.halo", self.halo)?,
            glow: check::color("style.glow", self.glow)?,
            edge: check::color("style.edge", self.edge)?,
            arc: check::color("style.arc", self.arc)?,
            nebula: NebulaStyle {
                base: check::color("style.nebula_base", self.nebula_base)?,
                primary: check::color("style.nebula_primary", self.nebula_primary)?,
                secondary: check::color("style.nebula_secondary", self.nebula_secondary)?,
                accent: check::color("style.nebula_accent", self.nebula_accent)?,
                seed: self.nebula_seed,
            },
            arcs_per_member: arcs,
            halo_reach: check::within("style.halo_reach", self.halo_reach, 1.0..=4.0)?,
            glow_width: check::within("style.glow_width", self.glow_width, 0.0..=256.0)?,
            edge_width: check::within("style.edge_width", self.edge_width, 0.0..=256.0)?,
            arc_width: check::within("style.arc_width", self.arc_width, 0.0..=256.0)?,
            pulse_depth: check::within("style.pulse_depth", self.pulse_depth, 0.0..=0.5)?,
            ripple_alpha: check::within("style.ripple_alpha", self.ripple_alpha, 0.0..=1.0)?,
        })
    }

    fn describe(style: PuddleStyle) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: if style.merge_rims { PV_PUDDLE_MERGE_RIMS } else { 0 },
            halo: style.halo.into(),
            glow: style.glow.into(),
            edge: style.edge.into(),
            arc: style.arc.into(),
            nebula_base: style.nebula.base.into(),
            nebula_primary: style.nebula.primary.into(),
            nebula_secondary: style.nebula.secondary.into(),
            nebula_accent: style.nebula.accent.into(),
            nebula_seed: style.nebula.seed,
            arcs_per_member: style.arcs_per_member,
            halo_reach: style.halo_reach,
            glow_width: style.glow_width,
            edge_width: style.edge_width,
            arc_width: style.arc_width,
            pulse_depth: style.pulse_depth,
            ripple_alpha: style.ripple_alpha,
        }
    }
}

/// Draws one frame of puddles.
///
/// `drawn`, if not null, receives a rectangle within the clip that holds every pixel drawn (clearing aside), all 0
/// when there is none. A host that keeps a texture uploads its union with the previous frame's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_render_warp_puddles(
    renderer: *mut PvRenderer,
    target: *const PvTarget,
    frame: *const PvFrame,
    drawn: *mut PvRect,
) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            let (target, (frame, world)) = (PvTarget::check(target)?, PvFrame::check(frame)?);
            if !drawn.is_null() {
                pointer::usable("drawn", drawn)?;
            }
            let rect = renderer.draw_puddles(target, &frame, &world)?;
            if !drawn.is_null() {
                drawn.write(rect.into());
            }
            Ok(())
        })
    }
}

/// For engine bridges that tell every renderer of a resize. It is never needed, and never changes a pixel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_resize_warp_puddles(
    renderer: *mut PvRenderer,
    view_width: u32,
    view_height: u32,
) -> PvStatus {
    // Nothing that a renderer keeps depends on the size of the view.
    let check_size = || check::side("view_width", view_width).and_then(|_| check::side("view_height", view_height));
    // SAFETY: the caller vouches for the pointer.
    unsafe { with_renderer(renderer, |_| check_size().map(drop)) }
}

/// Fills `style`, whose `struct_size` you set first. Bytes that this version does not know are zeroed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_get_puddle_style(renderer: *mut PvRenderer, style: *mut PvPuddleStyle) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            pointer::write_growable("style", style, PvPuddleStyle::describe(renderer.settings().puddles))
        })
    }
}

/// Sets the puddles' style; null goes back to the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_set_puddle_style(renderer: *mut PvRenderer, style: *const PvPuddleStyle) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            let style =
                if style.is_null() { PuddleStyle::DEFAULT } else { pointer::read_growable("style", style)?.check()? };
            renderer.configure(|settings| settings.puddles = style);
            Ok(())
        })
    }
}
