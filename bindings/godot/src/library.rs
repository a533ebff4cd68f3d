//! The C ABI behind safe calls. No other module calls the library or touches a pointer.

use std::ffi::{CStr, CString, c_char};
use std::{mem, ptr};

use bytemuck::Pod;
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

pub fn to_godot(PvColor { r, g, b, a }: PvColor) -> Color {
    Color { r, g, b, a }
}

pub fn to_library(Color { r, g, b, a }: Color) -> PvColor {
    PvColor { r, g, b, a }
}

/// The C struct of either style.
pub trait RawStyle: Pod {
    const PARSE: unsafe extern "C" fn(*const c_char, *mut Self) -> PvStatus;
    const FORMAT: unsafe extern "C" fn(*const Self, *mut c_char, usize) -> PvStatus;

    fn classic() -> Self {
        Self::parse("").expect("empty text is the default style")
    }

    fn parse(text: &str) -> Result<Self> {
        let text = CString::new(text).map_err(|error| error.to_string())?;
        let mut style = [Self::zeroed()];
        bytemuck::cast_slice_mut(&mut style)[0] = size_of::<Self>() as u32; // `struct_size` comes first.
        // SAFETY: both pointers are borrowed for the call.
        check(unsafe { Self::PARSE(text.as_ptr(), style.as_mut_ptr()) }).map(|()| style[0])
    }

    fn format(&self) -> Result<String> {
        let mut text = [0; PV_STYLE_TEXT_MAX as usize];
        // SAFETY: both pointers are borrowed for the call, which terminates the text if it succeeds.
        unsafe {
            check(Self::FORMAT(self, text.as_mut_ptr(), text.len()))?;
            Ok(CStr::from_ptr(text.as_ptr()).to_string_lossy().into_owned())
        }
    }

    /// Comparing bytes, unlike comparing floats, finds a NaN unchanged.
    fn is_same(&self, other: &Self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }
}

impl RawStyle for PvPuddleStyle {
    const PARSE: unsafe extern "C" fn(*const c_char, *mut Self) -> PvStatus = pv_parse_puddle_style;
    const FORMAT: unsafe extern "C" fn(*const Self, *mut c_char, usize) -> PvStatus = pv_format_puddle_style;
}

impl RawStyle for PvVignetteStyle {
    const PARSE: unsafe extern "C" fn(*const c_char, *mut Self) -> PvStatus = pv_parse_vignette_style;
    const FORMAT: unsafe extern "C" fn(*const Self, *mut c_char, usize) -> PvStatus = pv_format_vignette_style;
}

/// A rectangle of a picture, which is cleared and drawn in place, at the top left of an RGBA8 image.
pub struct Target<'a> {
    pub image: &'a mut Gd<Image>,
    pub picture_size: Vector2i,
    pub window: Rect2i,
    pub blending: Blending,
}

/// How Godot will blend the image.
#[derive(Clone, Copy, PartialEq)]
pub enum Blending {
    /// As an ordinary sprite.
    Straight,
    /// With premultiplied alpha, under which light stays additive.
    Layer,
    /// The same in linear light, as with HDR 2D.
    LinearLayer,
}

impl Blending {
    /// A target that lacks only its pixels and their size.
    fn target(self) -> PvTarget {
        PvTarget {
            struct_size: size_of::<PvTarget>() as u32,
            flags: PV_TARGET_CLEAR | if self == Self::LinearLayer { PV_TARGET_LINEAR } else { 0 },
            format: PV_FORMAT_RGBA8,
            alpha: if self == Self::Straight { PV_ALPHA_STRAIGHT } else { PV_ALPHA_LAYER },
            ..Default::default()
        }
    }
}

impl Target<'_> {
    fn raw(self) -> PvTarget {
        let (blank, Rect2i { position, size }) = (self.blending.target(), self.window);
        PvTarget {
            flags: blank.flags | PV_TARGET_WINDOW,
            // SAFETY: the object is a live Image.
            pixels: unsafe { sys::interface_fn!(image_ptrw)(self.image.obj_sys()) },
            size: self.image.get_data_size() as usize,
            stride: 4 * self.image.get_width() as usize,
            width: self.picture_size.x as u32,
            height: self.picture_size.y as u32,
            clip: PvRect { x: position.x, y: position.y, width: size.x, height: size.y },
            ..blank
        }
    }
}

/// A frame of puddles under the smooth warp. Zero in a number is the library's default.
#[derive(Clone, Default, PartialEq)]
pub struct Frame {
    pub groups: Vec<PvGroup>,
    pub states: Vec<PvGroupState>,
    pub members: Vec<PvMember>,
    pub warp: f64,
    pub time: f64,
    pub camera: [f64; 2],
    pub zoom: f64,
    pub rotation: f64,
    pub y_scale: f64,
    pub pixel_ratio: f64,
}

impl Frame {
    /// Groups with different ids have different sparks.
    pub fn add_group(&mut self, id: i64, state: PvGroupState, members: impl IntoIterator<Item = PvMember>) {
        let first_member = self.members.len() as u32;
        self.members.extend(members);
        let member_count = self.members.len() as u32 - first_member;
        self.groups.push(PvGroup { id, first_member, member_count, ..Default::default() });
        self.states.push(state);
    }

    fn raw(&self, void: Option<Color>) -> PvFrame {
        assert_eq!(self.states.len(), self.groups.len());
        PvFrame {
            struct_size: size_of::<PvFrame>() as u32,
            flags: PV_FRAME_SMOOTH_WARP | if void.is_some() { 0 } else { PV_FRAME_NO_VOID },
            void_color: void.map(to_library).unwrap_or_default(),
            groups: self.groups.as_ptr(),
            states: self.states.as_ptr(),
            members: self.members.as_ptr(),
            group_count: self.groups.len() as u32,
            member_count: self.members.len() as u32,
            active_group_id: PV_NO_GROUP,
            warp_t: self.warp,
            time: self.time,
            camera_x: self.camera[0],
            camera_y: self.camera[1],
            zoom: self.zoom,
            rotation: self.rotation,
            y_scale: self.y_scale,
            pixel_ratio: self.pixel_ratio,
            ..Default::default()
        }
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
    /// The process-wide renderer, which draws the editor's previews.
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

    pub fn set_puddle_style(&self, slot: u32, style: &PvPuddleStyle) -> Result {
        check(unsafe { pv_set_puddle_style_at(self.0, slot, style) })
    }

    /// Takes an RGBA8 image, or `None` for the nebula.
    pub fn set_picture(&self, slot: u32, image: Option<&Gd<Image>>) -> Result {
        let picture = image.map(|image| {
            assert_eq!(image.get_format(), Format::RGBA8);
            PvTarget {
                flags: 0,
                // The library only reads a picture.
                pixels: unsafe { sys::interface_fn!(image_ptr)(image.obj_sys()) }.cast_mut(),
                size: image.get_data_size() as usize,
                width: image.get_width() as u32,
                height: image.get_height() as u32,
                ..Blending::Straight.target()
            }
        });
        check(unsafe { pv_set_puddle_picture(self.0, slot, picture.as_ref().map_or(ptr::null(), ptr::from_ref)) })
    }

    pub fn set_vignette_style(&self, style: &PvVignetteStyle) -> Result {
        check(unsafe { pv_set_vignette_style(self.0, style) })
    }

    /// Draws at full opacity.
    pub fn draw_vignette(&self, target: Target) -> Result {
        unsafe { pv_set_vignette_opacity(self.0, 1.0) };
        check(unsafe { pv_draw_vignette(self.0, &target.raw()) })
    }

    /// Disjoint rectangles that hold all that the frame draws in a picture of this size, but for the void.
    pub fn find_puddles(&self, size: Vector2i, frame: &Frame) -> Result<Vec<Rect2i>> {
        const MOST: u32 = 16;
        let (mut rects, mut count) = ([PvRect::default(); MOST as usize], 0);
        let (width, height) = (size.x as u32, size.y as u32);
        check(unsafe {
            pv_find_warp_puddles(self.0, width, height, &frame.raw(None), rects.as_mut_ptr(), MOST, &mut count)
        })?;
        let found = rects[..count as usize].iter();
        Ok(found.map(|rect| Rect2i::from_components(rect.x, rect.y, rect.width, rect.height)).collect())
    }

    pub fn draw_puddles(&self, target: Target, frame: &Frame, void: Option<Color>) -> Result {
        check(unsafe { pv_render_warp_puddles(self.0, &target.raw(), &frame.raw(void), ptr::null_mut()) })
    }

    /// Any one pixel of the void, for Godot to fill a rectangle with.
    pub fn void_pixel(&self, color: Color, warp: f64, blending: Blending) -> Result<Color> {
        let mut pixel = [0; 4];
        let target = PvTarget { pixels: pixel.as_mut_ptr(), size: 4, width: 1, height: 1, ..blending.target() };
        let empty = Frame { warp, ..Default::default() };
        check(unsafe { pv_render_warp_puddles(self.0, &target, &empty.raw(Some(color)), ptr::null_mut()) })?;
        let [r, g, b, a] = pixel;
        Ok(Color::from_rgba8(r, g, b, a))
    }
}
