//! The caller's pointers, and the growth rules of structs that begin with `struct_size`.

use std::slice;

use super::status::{Checked, ensure};

const MAX_STRUCT_SIZE: usize = 4096;

/// Refuses a pointer that is null or misaligned.
pub(super) fn usable<T>(name: &str, pointer: *const T) -> Checked<()> {
    ensure!(!pointer.is_null(), PV_ERROR_NULL, "{name} is null");
    ensure!(pointer.is_aligned(), PV_ERROR_INVALID, "{name} is not aligned to {} bytes", align_of::<T>());
    Ok(())
}

/// The `struct_size` that a `T` begins with.
unsafe fn struct_size<T>(name: &str, pointer: *const T) -> Checked<usize> {
    usable(name, pointer)?;
    // SAFETY: every version of the struct has this field.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    let known = size_of::<T>();
    ensure!(size >= known, PV_ERROR_INVALID, "{name}.struct_size is {size}, under the struct's {known} bytes");
    ensure!(size <= MAX_STRUCT_SIZE, PV_ERROR_LIMIT, "{name}.struct_size is {size}, over {MAX_STRUCT_SIZE}");
    Ok(size)
}

/// Copies a struct that may come from a later version of the header.
pub(super) unsafe fn read_growable<T: Copy>(name: &str, pointer: *const T) -> Checked<T> {
    // SAFETY: the caller vouches for `struct_size` bytes, which hold a `T` and then the rest.
    let (known, rest) = unsafe {
        let size = struct_size(name, pointer)?;
        (pointer.read(), slice::from_raw_parts(pointer.add(1).cast::<u8>(), size - size_of::<T>()))
    };
    ensure!(
        rest.iter().all(|&byte| byte == 0),
        PV_ERROR_INVALID,
        "{name}.struct_size takes in fields that this version does not know, and they are not zero"
    );
    Ok(known)
}

/// Fills a struct that may come from a later version of the header, and keeps its `struct_size`.
pub(super) unsafe fn write_growable<T>(name: &str, pointer: *mut T, value: T) -> Checked<()> {
    // SAFETY: the caller vouches for `struct_size` bytes, which hold a `T` and then the rest.
    unsafe {
        let size = struct_size(name, pointer)?;
        pointer.write(value);
        pointer.cast::<u32>().write(size as u32);
        pointer.add(1).cast::<u8>().write_bytes(0, size - size_of::<T>());
    }
    Ok(())
}
