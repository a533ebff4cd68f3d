//! Drawing the warp puddles.

use super::frame::PvFrame;
use super::renderer::{PvRenderer, with_renderer};
use super::status::{PvStatus, ensure};
use super::target::{PvRect, PvTarget};
use super::{check, pointer};
use crate::geometry::Rect;

/// Draws one frame of puddles.
///
/// `drawn`, if not null, receives a rectangle within the clip that holds every pixel drawn (clearing aside), all 0
/// when there is none. Its y counts from the picture's top: with `PV_TARGET_BOTTOM_UP`, its first row in memory is
/// `target.height - y - height`. To pay only for the puddles, see `pv_find_warp_puddles`.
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

/// Draws nothing, and finds where a frame would draw on a picture of this size.
///
/// `rects` receives at most `capacity` disjoint rectangles, inside the picture, that hold every pixel that the frame
/// would draw, and `count` their number. `capacity` must be at least 1; as far as it allows, puddles far apart get
/// rectangles of their own. The void and `PV_FRAME_VIGNETTE` cover the whole picture. Draw each rectangle as a
/// `PV_TARGET_WINDOW`, and a host copies, clears, uploads and blends only where there is a puddle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pv_find_warp_puddles(
    renderer: *mut PvRenderer,
    width: u32,
    height: u32,
    frame: *const PvFrame,
    rects: *mut PvRect,
    capacity: u32,
    count: *mut u32,
) -> PvStatus {
    // SAFETY: the caller vouches for each pointer, and for room for `capacity` rectangles.
    unsafe {
        with_renderer(renderer, |renderer| {
            let picture = Rect::sized(check::side("width", width)? as usize, check::side("height", height)? as usize);
            let (frame, world) = PvFrame::check(frame)?;
            pointer::usable("rects", rects)?;
            pointer::usable("count", count)?;
            ensure!(capacity > 0, PV_ERROR_INVALID, "capacity is 0");
            renderer.find_puddles(picture, &frame, &world, capacity as usize, |found| {
                found.iter().enumerate().for_each(|(index, &rect)| rects.add(index).write(rect.into()));
                count.write(found.len() as u32);
            })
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
