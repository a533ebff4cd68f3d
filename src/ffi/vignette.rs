//! Drawing and styling the vignette.

use std::ffi::c_char;
use std::slice;

use super::check::{self, PvColor};
use super::renderer::{PvRenderer, with_renderer};
use super::status::{Checked, PvStatus, ensure};
use super::target::PvTarget;
use super::{pointer, url};
use crate::effects::VignetteStyle;

/// The opacity of a new renderer's vignette.
pub const PV_VIGNETTE_DEFAULT_OPACITY: f64 = 0.6;

/// `PvVignetteStyle.flags`: hide banding with a fixed pattern of pixel position, which never moves a channel by more
/// than one level.
pub const PV_VIGNETTE_DITHER: u32 = 1;

const MAX_URL: usize = 1 << 20;

/// The look of the vignette. Get it, change it and set it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvVignetteStyle {
    /// `sizeof(PvVignetteStyle)`.
    pub struct_size: u32,
    /// 0, the default, or `PV_VIGNETTE_DITHER`.
    pub flags: u32,
    /// Black by default. Its alpha is ignored.
    pub color: PvColor,
    /// A fraction of the target's width, from the left: -4 to 5; 0.5 by default.
    pub center_x: f32,
    /// A fraction of the target's height, from the top: -4 to 5; 0.5 by default.
    pub center_y: f32,
    /// Where the shade begins, as a fraction of the shorter edge: 0 to 16; 0.2 by default.
    pub inner_radius: f32,
    /// Where it reaches the opacity, as a fraction of the half-diagonal: 0 to 16; 1 by default. If that is not past the
    /// inner radius, there is a hard edge at the inner radius.
    pub outer_radius: f32,
    /// From 1, the default, for circles, to 0 for ellipses of the target's aspect. The corners keep their distance.
    pub roundness: f32,
    /// From 0, the default, for a linear ramp, to 1 for smoothstep.
    pub smoothness: f32,
}

impl PvVignetteStyle {
    fn check(self) -> Checked<VignetteStyle> {
        check::flags("style", self.flags, PV_VIGNETTE_DITHER)?;
        Ok(VignetteStyle {
            dither: self.flags & PV_VIGNETTE_DITHER != 0,
            color: check::color("style.color", self.color)?,
            center_x: check::within("style.center_x", self.center_x, -4.0..=5.0)?,
            center_y: check::within("style.center_y", self.center_y, -4.0..=5.0)?,
            inner_radius: check::within("style.inner_radius", self.inner_radius, 0.0..=16.0)?,
            outer_radius: check::within("style.outer_radius", self.outer_radius, 0.0..=16.0)?,
            roundness: check::within("style.roundness", self.roundness, 0.0..=1.0)?,
            smoothness: check::within("style.smoothness", self.smoothness, 0.0..=1.0)?,
        })
    }

    fn describe(style: VignetteStyle) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: if style.dither { PV_VIGNETTE_DITHER } else { 0 },
            color: style.color.into(),
            center_x: style.center_x,
            center_y: style.center_y,
            inner_radius: style.inner_radius,
            outer_radius: style.outer_radius,
            roundness: style.roundness,
            smoothness: style.smoothness,
        }
    }
}

/// Shades the whole target, in pixels: no camera or pixel ratio touches it. An opacity of 0 draws nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_draw_vignette(renderer: *mut PvRenderer, target: *const PvTarget) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe { with_renderer(renderer, |renderer| Ok(renderer.draw_vignette(PvTarget::check(target)?)?)) }
}

/// Clamps to [0, 1] and returns the opacity now in force. NaN changes nothing. A null renderer gives NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_set_vignette_opacity(renderer: *mut PvRenderer, opacity: f64) -> f64 {
    let mut in_force = f64::NAN;
    // SAFETY: the caller vouches for the pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            in_force = renderer.set_vignette_opacity(opacity);
            Ok(())
        })
    };
    in_force
}

/// The vignette's opacity. A null renderer gives NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_get_vignette_opacity(renderer: *mut PvRenderer) -> f64 {
    // SAFETY: the caller vouches for the pointer.
    unsafe { pv_set_vignette_opacity(renderer, f64::NAN) }
}

/// Sets the opacity from the first `vignette` parameter of a URL or a bare query (`?vignette=40`, `vignette=40`).
///
/// The value is decoded as a browser would, read as a decimal percentage (spaces around it and a trailing `%` are
/// allowed) and clamped. If it is absent or anything else, the opacity stays and the call is `PV_OK`. A fragment is not
/// part of the query. The limit is 1 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_init_vignette_from_url(renderer: *mut PvRenderer, url: *const c_char) -> PvStatus {
    // SAFETY: the caller vouches for each pointer, and no byte past the terminator is read.
    unsafe {
        with_renderer(renderer, |renderer| {
            pointer::usable("url", url)?;
            let length = (0..=MAX_URL).take_while(|&at| url.add(at).read() != 0).count();
            ensure!(length <= MAX_URL, PV_ERROR_LIMIT, "url is over {MAX_URL} bytes");
            if let Some(percent) = url::vignette_percent(slice::from_raw_parts(url.cast(), length)) {
                renderer.set_vignette_opacity(percent / 100.0);
            }
            Ok(())
        })
    }
}

/// Fills `style`, whose `struct_size` you set first. Bytes that this version does not know are zeroed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_get_vignette_style(renderer: *mut PvRenderer, style: *mut PvVignetteStyle) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            pointer::write_growable("style", style, PvVignetteStyle::describe(renderer.settings().vignette))
        })
    }
}

/// Sets the vignette's style; null goes back to the default. The opacity is a setting of its own, and stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_set_vignette_style(renderer: *mut PvRenderer, style: *const PvVignetteStyle) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            let style = if style.is_null() {
                VignetteStyle::DEFAULT
            } else {
                pointer::read_growable("style", style)?.check()?
            };
            renderer.configure(|settings| settings.vignette = style);
            Ok(())
        })
    }
}
