//! Drawing and styling the vignette.

use std::ffi::c_char;

use super::renderer::{PvRenderer, with_renderer};
use super::status::PvStatus;
use super::style_structs::PvVignetteStyle;
use super::target::PvTarget;
use super::{pointer, style, url};

const MAX_URL: usize = 1 << 20;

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
/// part of the query. The key's case and spaces around it make no difference. The limit is 1 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_init_vignette_from_url(renderer: *mut PvRenderer, url: *const c_char) -> PvStatus {
    // SAFETY: the caller vouches for each pointer, and no byte past the terminator is read.
    unsafe {
        with_renderer(renderer, |renderer| {
            if let Some(percent) = url::vignette_percent(pointer::string("url", url, MAX_URL)?) {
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
    unsafe { with_renderer(renderer, |renderer| style::write(style, &renderer.vignette_style())) }
}

/// Sets the vignette's style; null goes back to the default. The opacity is a setting of its own, and stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_set_vignette_style(renderer: *mut PvRenderer, style: *const PvVignetteStyle) -> PvStatus {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        with_renderer(renderer, |renderer| {
            let style = style::read_or_default(style)?;
            renderer.set_vignette_style(style);
            Ok(())
        })
    }
}
