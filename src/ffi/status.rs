//! How a call ends: its status, its message, and the one boundary that panics stop at.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt;
use std::io::Write;

use crate::memory::OutOfMemory;
use crate::panics;

/// `PV_OK` or one of `PV_ERROR_*`.
pub type PvStatus = i32;

/// Success.
pub const PV_OK: PvStatus = 0;
/// A needed pointer, the renderer included, is null.
pub const PV_ERROR_NULL: PvStatus = 1;
/// NaN, infinity in a field that is not clamped, a value outside its range, an unknown flag, a misaligned pointer,
/// or a buffer, stride or `struct_size` that is too small.
pub const PV_ERROR_INVALID: PvStatus = 2;
/// A value is past the limit that its field states, or a `struct_size` is over 4,096.
pub const PV_ERROR_LIMIT: PvStatus = 3;
/// The nebula or scratch memory could not be allocated. The renderer still works.
pub const PV_ERROR_MEMORY: PvStatus = 4;
/// A bug in the library. The pixels are unspecified, and the renderer still works.
pub const PV_ERROR_INTERNAL: PvStatus = 5;

const MESSAGE_SIZE: usize = 256;

thread_local! {
    // It has no destructor, which would keep the library from being unloaded.
    static LAST_ERROR: Cell<[u8; MESSAGE_SIZE]> = const { Cell::new([0; MESSAGE_SIZE]) };
}

/// A failure whose message is already the thread's last error.
pub(super) struct Refusal(PvStatus);

pub(super) type Checked<T> = Result<T, Refusal>;

impl Refusal {
    #[cold]
    pub(super) fn new(status: PvStatus, message: fmt::Arguments) -> Self {
        let mut text = [0; MESSAGE_SIZE];
        // The only error is that the message was cut short.
        let _ = (&mut text[..MESSAGE_SIZE - 1]).write_fmt(message);
        LAST_ERROR.set(text);
        Self(status)
    }
}

impl From<OutOfMemory> for Refusal {
    fn from(_: OutOfMemory) -> Self {
        Self::new(PV_ERROR_MEMORY, format_args!("out of memory"))
    }
}

/// Refuses the call, with a status and a formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $status:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::ffi::status::Refusal::new($crate::ffi::$status, format_args!($($message)+)));
        }
    };
}
pub(super) use ensure;

/// Runs the body of a C function.
pub(super) fn boundary(body: impl FnOnce() -> Checked<()>) -> PvStatus {
    let internal = |cause: &str| Err(Refusal::new(PV_ERROR_INTERNAL, format_args!("internal error: {cause}")));
    match panics::catch(body, internal) {
        Ok(()) => PV_OK,
        Err(Refusal(status)) => status,
    }
}

/// Why this thread's last failed call failed, such as `members[17].radius is NaN`. Never null; empty before the first
/// failure, and valid until this thread's next one.
#[unsafe(no_mangle)]
pub extern "C" fn pv_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        String::from_utf8(LAST_ERROR.get().into_iter().take_while(|&byte| byte != 0).collect()).unwrap()
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(boundary(|| panic!("tile {} is missing", MESSAGE_SIZE)), PV_ERROR_INTERNAL);
        assert_eq!(last_error(), "internal error: tile 256 is missing");
    }

    #[test]
    fn a_long_message_is_cut_and_still_terminated() {
        Refusal::new(PV_ERROR_INVALID, format_args!("{:x<999}", ""));
        assert_eq!(last_error().len(), MESSAGE_SIZE - 1);
    }
}
