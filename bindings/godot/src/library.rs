//! The C ABI behind safe calls. No other module calls the library or touches a pointer.

use std::ffi::CStr;
use std::{mem, ptr, slice};

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use godot::sys;
use puddle_vignette::ffi::*;

/// An error is the library's own message, which names the field and the cause.
pub type Result<T = ()> = std::result::Result<T, String>;

fn check(status: PvStatus) -> Result {
    if status == PV_OK {
        return Ok(());
    }
    // SAFETY: the message is never null, and lasts until this thread's next failure.
    Err(unsafe { CStr::from_ptr(pv_last_error()) }.to_string_lossy().into_owned())
}

/// A value without padding. Comparing bytes, unlike comparing floats, finds a NaN unchanged.
pub trait Plain: Sized {
    fn bytes_of(values: &[Self]) -> &[u8];

    fn bytes(&self) -> &[u8] {
        Self::bytes_of(slice::from_ref(self))
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Plain for $type {
            fn bytes_of(values: &[Self]) -> &[u8] {
                // SAFETY: the ABI's structs have no padding, so every byte is initialised.
                unsafe { slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
            }
        }
    )*};
}
plain!(PvGroup, PvMember, PvPuddleStyle, PvVignetteStyle);

/// The pixels of an RGBA8 image, which are drawn in place.
pub struct Target<'a> {
    pub image: &'a mut Gd<Image>,
    pub alpha: u32,
    pub clear: bool,
}

impl Target<'_> {
    fn raw(&mut self) -> PvTarget {
        assert_eq!(self.image.get_format(), Format::RGBA8);
        PvTarget {
            struct_size: size_of::<PvTarget>() as u32,
            flags: if self.clear { PV_TARGET_CLEAR } else { 0 },
            // SAFETY: the object is a live Image.
            pixels: unsafe { sys::interface_fn!(image_ptrw)(self.image.obj_sys()) },
            size: self.image.get_data_size() as usize,
            width: self.image.get_width() as u32,
            height: self.image.get_height() as u32,
            format: PV_FORMAT_RGBA8,
            alpha: self.alpha,
            ..Default::default()
        }
    }
}

/// A frame of puddles, with positions and radii in the target's pixels.
pub struct Frame<'a> {
    pub groups: &'a [PvGroup],
    pub members: &'a [PvMember],
    pub active_group_id: i64,
    pub warp: f64,
    pub time: f64,
    pub pixel_ratio: f64,
}

impl Frame<'_> {
    /// Differs between any two frames that look different.
    pub fn fingerprint(&self) -> Vec<u8> {
        let numbers = [self.warp, self.time, self.pixel_ratio].map(f64::to_ne_bytes);
        let (groups, members) = (Plain::bytes_of(self.groups), Plain::bytes_of(self.members));
        [numbers.as_flattened(), &self.active_group_id.to_ne_bytes(), groups, members].concat()
    }
}

pub struct Renderer(*mut PvRenderer);

impl Default for Renderer {
    fn default() -> Self {
        let mut renderer = ptr::null_mut();
        // SAFETY: the pointer is writable. A failure leaves it null, which every later call reports.
        unsafe { pv_renderer_create(&mut renderer) };
        Self(renderer)
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // SAFETY: nothing else holds this renderer.
        unsafe { pv_renderer_destroy(self.0) }
    }
}

// SAFETY, for each call below: the renderer is live or null, and every other pointer is borrowed for the call.
impl Renderer {
    /// The process-wide renderer, which the extension never restyles.
    pub fn shared() -> mem::ManuallyDrop<Self> {
        mem::ManuallyDrop::new(Self(pv_default_renderer()))
    }

    pub fn prepare(&self) -> Result {
        check(unsafe { pv_prepare(self.0) })
    }

    pub fn dispose(&self) {
        unsafe { pv_dispose(self.0) }
    }

    pub fn set_threads(&self, count: u32) -> Result {
        check(unsafe { pv_set_threads(self.0, count) })
    }

    pub fn puddle_style(&self) -> PvPuddleStyle {
        let mut style = PvPuddleStyle { struct_size: size_of::<PvPuddleStyle>() as u32, ..Default::default() };
        unsafe { pv_get_puddle_style(self.0, &mut style) };
        style
    }

    pub fn set_puddle_style(&self, style: Option<PvPuddleStyle>) -> Result {
        check(unsafe { pv_set_puddle_style(self.0, style.as_ref().map_or(ptr::null(), ptr::from_ref)) })
    }

    pub fn vignette_style(&self) -> PvVignetteStyle {
        let struct_size = size_of::<PvVignetteStyle>() as u32;
        let mut style = PvVignetteStyle { struct_size, ..Default::default() };
        unsafe { pv_get_vignette_style(self.0, &mut style) };
        style
    }

    pub fn set_vignette_style(&self, style: Option<PvVignetteStyle>) -> Result {
        check(unsafe { pv_set_vignette_style(self.0, style.as_ref().map_or(ptr::null(), ptr::from_ref)) })
    }

    pub fn draw_vignette(&self, mut target: Target, opacity: f64) -> Result {
        unsafe { pv_set_vignette_opacity(self.0, opacity) };
        check(unsafe { pv_draw_vignette(self.0, &target.raw()) })
    }

    /// Returns a rectangle that holds every pixel drawn.
    pub fn draw_puddles(&self, mut target: Target, frame: &Frame) -> Result<Rect2i> {
        let target = target.raw();
        let frame = PvFrame {
            struct_size: size_of::<PvFrame>() as u32,
            flags: 0,
            groups: frame.groups.as_ptr(),
            members: frame.members.as_ptr(),
            group_count: frame.groups.len() as u32,
            member_count: frame.members.len() as u32,
            active_group_id: frame.active_group_id,
            warp_t: frame.warp,
            time: frame.time,
            // The camera under which a world unit is a pixel of the target.
            camera_x: f64::from(target.width) / 2.0,
            camera_y: f64::from(target.height) / 2.0,
            zoom: 1.0 / frame.pixel_ratio,
            rotation: 0.0,
            pixel_ratio: frame.pixel_ratio,
        };
        let mut drawn = PvRect::default();
        check(unsafe { pv_render_warp_puddles(self.0, &target, &frame, &mut drawn) })?;
        Ok(Rect2i::from_components(drawn.x, drawn.y, drawn.width, drawn.height))
    }
}

/// A group whose bounds the library works out.
pub fn group(id: i64, first_member: usize, member_count: usize) -> PvGroup {
    PvGroup { id, first_member: first_member as u32, member_count: member_count as u32, ..Default::default() }
}

pub fn member(center: Vector2, radius: f32, color_seed: u32) -> PvMember {
    PvMember { x: center.x.into(), y: center.y.into(), radius: radius.into(), color_seed, reserved: 0 }
}
