//! Structs that begin with `struct_size`, from the headers of earlier and of later versions.

use std::{ptr, slice};

use crate::support::*;

const GUARD: u8 = 0xa5;

/// A struct as an earlier header has it, followed by bytes that would be refused if they were read.
#[repr(C, align(8))]
struct Cut([u8; 512]);

impl Cut {
    fn new<T>(value: &T, size: usize) -> Self {
        let mut bytes = [GUARD; 512];
        bytes[..size]
            .copy_from_slice(unsafe { &slice::from_raw_parts(ptr::from_ref(value).cast(), size_of::<T>())[..size] });
        bytes[..4].copy_from_slice(&(size as u32).to_ne_bytes());
        Self(bytes)
    }

    fn pointer<T>(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }
}

// The sizes of 0.1, with 64-bit pointers.
const TARGET: usize = 64;
const FRAME: usize = 96;
const PUDDLE_STYLE: usize = 168;
const VIGNETTE_STYLE: usize = 48;

#[test]
#[cfg(target_pointer_width = "64")]
fn the_first_releases_frame_and_target_draw_and_nothing_shorter_does() {
    let (renderer, scene) = (Renderer::new(), Scene::sample().warped(0.4));
    let (mut picture, frame) = (Picture::filled(scene.size, BACKDROP), scene.frame());
    let target = picture.target();
    let draw = |target_size, frame_size| unsafe {
        let (mut target, mut frame) = (Cut::new(&target, target_size), Cut::new(&frame.raw, frame_size));
        pv_render_warp_puddles(renderer.0, target.pointer(), frame.pointer(), ptr::null_mut())
    };
    assert_refused(draw(TARGET - 4, FRAME), PV_ERROR_INVALID, "target.struct_size");
    assert_refused(draw(TARGET, FRAME - 4), PV_ERROR_INVALID, "frame.struct_size");
    ok(draw(TARGET, FRAME));
    assert!(picture == renderer.draw(&scene));

    let (mut rect, mut count) = (PvRect::default(), 0);
    ok(unsafe {
        pv_find_warp_puddles(renderer.0, 200, 120, Cut::new(&frame.raw, FRAME).pointer(), &mut rect, 1, &mut count)
    });
    assert_eq!(renderer.find(&scene, 1), [rect]);
}

#[test]
fn a_shorter_style_is_read_as_if_the_rest_were_zero() {
    let (renderer, deep) = (Renderer::new(), PvPuddleStyle::parsed("deep"));
    for size in (PUDDLE_STYLE..=size_of::<PvPuddleStyle>()).step_by(4) {
        let mut zeroed = Cut::new(&deep, size_of::<PvPuddleStyle>());
        zeroed.0[size..].fill(0);
        let expected: PvPuddleStyle = unsafe { *zeroed.pointer() };
        ok(unsafe { pv_set_puddle_style(renderer.0, Cut::new(&deep, size).pointer()) });
        assert_eq!(renderer.puddle_style(), expected, "size {size}");
        assert_eq!(unsafe { PvPuddleStyle::text_at(Cut::new(&deep, size).pointer()) }, expected.text());
    }
}

#[test]
fn zero_in_every_added_field_is_the_classic_look() {
    let renderer = Renderer::styled("deep");
    ok(unsafe { pv_set_puddle_style(renderer.0, Cut::new(&PvPuddleStyle::parsed(""), PUDDLE_STYLE).pointer()) });
    assert_eq!(renderer.puddle_style(), Renderer::new().puddle_style());
}

#[test]
fn nothing_is_written_past_a_struct_size() {
    fn check<T>(whole: T, first_size: usize, fill: &dyn Fn(*mut T) -> PvStatus) {
        for size in (first_size - 4..=size_of::<T>()).step_by(4) {
            let mut out = Cut::new(&whole, size);
            out.0[4..].fill(GUARD);
            if size < first_size {
                assert_refused(fill(out.pointer()), PV_ERROR_INVALID, "style.struct_size");
                assert!(out.0[4..].iter().all(|&byte| byte == GUARD));
            } else {
                ok(fill(out.pointer()));
                assert!(out.0 == Cut::new(&whole, size).0, "size {size}");
            }
        }
    }
    let (renderer, deep) = (Renderer::styled("deep"), PvPuddleStyle::parsed("deep"));
    check(deep, PUDDLE_STYLE, &|out| unsafe { pv_get_puddle_style(renderer.0, out) });
    check(deep, PUDDLE_STYLE, &|out| unsafe { pv_get_puddle_style_at(renderer.0, 0, out) });
    check(deep, PUDDLE_STYLE, &|out| unsafe { pv_parse_puddle_style(c"deep".as_ptr(), out) });
    let vignette = renderer.vignette_style();
    check(vignette, VIGNETTE_STYLE, &|out| unsafe { pv_get_vignette_style(renderer.0, out) });
    check(vignette, VIGNETTE_STYLE, &|out| unsafe { pv_parse_vignette_style(c"".as_ptr(), out) });
}

/// A struct of a later version.
#[repr(C)]
struct Grown<T>(T, [u8; 16]);

#[test]
fn a_longer_struct_is_accepted_if_its_extra_bytes_are_zero() {
    let (renderer, mut picture, frame) =
        (Renderer::new(), Picture::filled([200, 120], BACKDROP), Scene::sample().frame());
    let (mut target, mut grown_frame) = (Grown(picture.target(), [0; 16]), Grown(frame.raw, [0; 16]));
    target.0.struct_size += 16;
    grown_frame.0.struct_size += 16;
    let draw = |target: &Grown<_>, frame: &Grown<_>| unsafe {
        pv_render_warp_puddles(renderer.0, ptr::from_ref(target).cast(), ptr::from_ref(frame).cast(), ptr::null_mut())
    };
    ok(draw(&target, &grown_frame));
    grown_frame.1[15] = 1;
    assert_refused(draw(&target, &grown_frame), PV_ERROR_INVALID, "frame.struct_size");
    assert!(picture == renderer.draw(&Scene::sample()));
}

#[test]
fn a_get_zeroes_the_bytes_that_it_does_not_know() {
    let renderer = Renderer::new();
    let struct_size = size_of::<PvPuddleStyle>() as u32 + 8;
    let mut style = Grown(PvPuddleStyle { struct_size, flags: !0, ..Default::default() }, [0xff; 16]);
    ok(unsafe { pv_get_puddle_style(renderer.0, ptr::from_mut(&mut style).cast()) });
    assert_eq!(style.0, PvPuddleStyle { struct_size, ..renderer.puddle_style() });
    assert_eq!(style.1, [[0; 8], [0xff; 8]].as_flattened());
    ok(unsafe { pv_set_puddle_style(renderer.0, ptr::from_ref(&style).cast()) });
    assert_refused(
        unsafe { pv_get_puddle_style(renderer.0, &mut Default::default()) },
        PV_ERROR_INVALID,
        "struct_size",
    );
}
