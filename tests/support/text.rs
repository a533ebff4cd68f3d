//! Either style, to and from text.

use std::ffi::{CStr, CString, c_char};
use std::fmt::Debug;
use std::{ptr, slice};

use puddle_vignette::ffi::*;

use super::ok;

/// Style text that leaves only the window.
pub const BARE: &str = "halo=0000&glow=0000&edge=0000&arc=0000";

pub trait TextStyle: Copy + Debug + Default + PartialEq {
    const PARSE: unsafe extern "C" fn(*const c_char, *mut Self) -> PvStatus;
    const FORMAT: unsafe extern "C" fn(*const Self, *mut c_char, usize) -> PvStatus;

    fn parse(&mut self, text: impl AsRef<[u8]>) -> PvStatus {
        unsafe {
            ptr::from_mut(self).cast::<u32>().write(size_of::<Self>() as u32);
            Self::PARSE(CString::new(text.as_ref()).unwrap().as_ptr(), self)
        }
    }

    #[track_caller]
    fn parsed(text: &str) -> Self {
        let mut style = Self::default();
        ok(style.parse(text));
        style
    }

    #[track_caller]
    fn text(&self) -> String {
        unsafe { Self::text_at(self) }
    }

    #[track_caller]
    unsafe fn text_at(style: *const Self) -> String {
        let mut text = [1u8; PV_STYLE_TEXT_MAX as usize];
        ok(unsafe { Self::FORMAT(style, text.as_mut_ptr().cast(), text.len()) });
        CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap().into()
    }

    /// Every field is 32 bits wide, or a colour of four such.
    fn words(&self) -> &[u32] {
        unsafe { slice::from_raw_parts(ptr::from_ref(self).cast(), size_of::<Self>() / 4) }
    }

    fn words_mut(&mut self) -> &mut [u32] {
        unsafe { slice::from_raw_parts_mut(ptr::from_mut(self).cast(), size_of::<Self>() / 4) }
    }
}

impl TextStyle for PvPuddleStyle {
    const PARSE: unsafe extern "C" fn(*const c_char, *mut Self) -> PvStatus = pv_parse_puddle_style;
    const FORMAT: unsafe extern "C" fn(*const Self, *mut c_char, usize) -> PvStatus = pv_format_puddle_style;
}

impl TextStyle for PvVignetteStyle {
    const PARSE: unsafe extern "C" fn(*const c_char, *mut Self) -> PvStatus = pv_parse_vignette_style;
    const FORMAT: unsafe extern "C" fn(*const Self, *mut c_char, usize) -> PvStatus = pv_format_vignette_style;
}
