//! Keeps the host's floating-point mode out of the library, and the library's exception flags out of the host.
//!
//! A game may unmask exceptions, change the rounding or flush denormals to zero. Rust assumes that none of that is so,
//! and the same bytes on every platform depend on it.
#![allow(unsafe_code)]

use std::hint::black_box;

/// Runs `body` in IEEE 754's default mode. This thread's mode and flags are put back afterwards, on a panic too.
pub fn with_default<T>(body: impl FnOnce() -> T) -> T {
    let (mut body, mut result) = (Some(body), None);
    call_with_default(&mut || result = body.take().map(|body| body()));
    result.expect("the body ran")
}

#[inline(never)]
fn call_with_default(body: &mut dyn FnMut()) {
    let _hosts = cpu::Saved::enter_default();
    // To the compiler, arithmetic has no side effects and may cross a change of mode. A call to an unknown function
    // may not, and takes all of its arithmetic with it.
    black_box(body)();
}

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"))]
mod cpu {
    use std::arch::asm;

    /// Every exception masked, rounding to nearest, and denormals kept.
    const DEFAULT_MXCSR: u32 = 0x1f80;
    const DEFAULT_X87_CONTROL: u16 = 0x037f;

    /// Rust computes with SSE. The x87 unit returns floats in 32-bit code, and some C libraries' `fmod` runs on it.
    pub struct Saved {
        mxcsr: u32,
        x87: [u32; 7],
    }

    impl Saved {
        pub fn enter_default() -> Self {
            let (mut mxcsr, mut x87) = (0, [0; 7]);
            // SAFETY: each operand is as large as its instruction needs, and the new mode is the one that Rust assumes.
            unsafe {
                asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut mxcsr, in(reg) &DEFAULT_MXCSR, options(nostack));
                asm!("fnstenv [{}]", "fldcw [{}]", in(reg) &mut x87, in(reg) &DEFAULT_X87_CONTROL, options(nostack));
            }
            Self { mxcsr, x87 }
        }
    }

    impl Drop for Saved {
        fn drop(&mut self) {
            // SAFETY: these were read from this thread, with the x87 stack as empty as it is now.
            unsafe { asm!("ldmxcsr [{}]", "fldenv [{}]", in(reg) &self.mxcsr, in(reg) &self.x87, options(nostack)) };
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod cpu {
    use std::arch::asm;

    pub struct Saved {
        control: u64,
        status: u64,
    }

    impl Saved {
        pub fn enter_default() -> Self {
            let (control, status);
            // SAFETY: zero is the mode that Rust assumes.
            unsafe {
                asm!("mrs {}, fpcr", "mrs {}, fpsr", "msr fpcr, xzr", out(reg) control, out(reg) status, options(nostack));
            }
            Self { control, status }
        }
    }

    impl Drop for Saved {
        fn drop(&mut self) {
            // SAFETY: these were read from this thread.
            unsafe {
                asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) self.control, in(reg) self.status, options(nostack))
            };
        }
    }
}

// Android passes floats in integer registers, but computes with the floating-point unit.
#[cfg(all(target_arch = "arm", any(target_abi = "eabihf", target_os = "android")))]
mod cpu {
    use std::arch::asm;

    pub struct Saved(u32);

    impl Saved {
        pub fn enter_default() -> Self {
            let fpscr;
            // SAFETY: zero is the mode that Rust assumes.
            unsafe { asm!("vmrs {}, fpscr", "vmsr fpscr, {}", out(reg) fpscr, in(reg) 0u32, options(nostack)) };
            Self(fpscr)
        }
    }

    impl Drop for Saved {
        fn drop(&mut self) {
            // SAFETY: it was read from this thread.
            unsafe { asm!("vmsr fpscr, {}", in(reg) self.0, options(nostack)) };
        }
    }
}

// WebAssembly has only the default mode. Other processors are not supported, and keep the host's.
#[cfg(not(any(
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"),
    target_arch = "aarch64",
    all(target_arch = "arm", any(target_abi = "eabihf", target_os = "android")),
)))]
mod cpu {
    pub struct Saved;

    impl Saved {
        pub fn enter_default() -> Self {
            Self
        }
    }
}
