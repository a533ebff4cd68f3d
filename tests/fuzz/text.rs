//! Any bytes as style text. They are refused with a message and no change, or give a style that survives a round trip.
#![no_main]

use std::ffi::{CStr, CString};

use puddle_vignette::ffi::*;

#[allow(dead_code)]
#[path = "../support/text.rs"]
mod text;

use text::TextStyle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    check::<PvPuddleStyle>(text);
    check::<PvVignetteStyle>(text);
    ok(unsafe { pv_init_vignette_from_url(pv_default_renderer(), CString::new(text).unwrap().as_ptr()) });
});

fn ok(status: PvStatus) {
    assert_eq!(status, PV_OK, "{}", last_error());
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(pv_last_error()) }.to_str().expect("a message is UTF-8").into()
}

fn check<C: TextStyle>(text: &[u8]) {
    let mut style = C::default();
    match style.parse(text) {
        PV_OK => assert_eq!(C::parsed(&style.text()).words(), style.words()),
        PV_ERROR_INVALID => assert!(!last_error().is_empty() && style.words()[1..].iter().all(|&word| word == 0)),
        status => ok(status),
    }
}
