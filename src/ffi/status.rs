//! How a call ends: its status, its message, and the one boundary that panics and the host's float mode stop at.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt;

use crate::memory::OutOfMemory;
use crate::message::Message;
use crate::{float_mode, panics};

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
/// A texture or scratch memory could not be allocated. The renderer still works.
pub const PV_ERROR_MEMORY: PvStatus = 4;
/// A bug in the library, whose file and line are in the message. The pixels are unspecified, and the renderer still works.
pub const PV_ERROR_INTERNAL: PvStatus = 5;

thread_local! {
    static LAST_ERROR: Cell<Message> = const { Cell::new(Message::EMPTY) };
}

/// A failure whose message is already the thread's last error.
pub(super) struct Refusal(PvStatus);

pub(super) type Checked<T> = Result<T, Refusal>;

impl Refusal {
    #[cold]
    pub(super) fn new(status: PvStatus, message: fmt::Arguments) -> Self {
        LAST_ERROR.set(Message::new(message));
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

/// Runs the body of a C function, which does no floating-point arithmetic outside it.
pub(super) fn boundary(body: impl FnOnce() -> Checked<()>) -> PvStatus {
    let internal = |cause: &str| Err(Refusal::new(PV_ERROR_INTERNAL, format_args!("internal error: {cause}")));
    match float_mode::with_default(|| panics::catch(body, internal)) {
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

    #[test]
    fn a_panic_becomes_a_status_and_a_message_with_its_place() {
        for tile in [7, 8] {
            let (line, status) = (line!(), boundary(|| panic!("tile {tile} is missing")));
            assert_eq!(status, PV_ERROR_INTERNAL);
            assert_eq!(
                LAST_ERROR.get().as_str(),
                format!("internal error: {}:{line}: tile {tile} is missing", file!())
            );
        }
    }
}
