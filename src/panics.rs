//! Catches the library's own panics without a print, and leaves those of a Rust host to the host's hook.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use crate::message::Message;

type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;

/// Whose code a thread is running.
#[derive(Clone, Copy)]
enum Role {
    Host,
    Caller,
    Worker,
}

static HOSTS_HOOK: OnceLock<Hook> = OnceLock::new();

// Only the hook is told where a panic happened, so it leaves a report for `catch`. The first one is kept, as any
// that follow are likely to be its consequences.
static WORKERS_REPORT: Mutex<Option<Message>> = Mutex::new(None);

thread_local! {
    static CALLERS_REPORT: Cell<Option<Message>> = const { Cell::new(None) };
    static ROLE: Cell<Role> = const { Cell::new(Role::Host) };
}

/// Runs `body`, or `recover` with the file, line and message of its panic.
pub fn catch<T>(body: impl FnOnce() -> T, recover: impl FnOnce(&str) -> T) -> T {
    install_hook();
    let earlier_role = ROLE.replace(Role::Caller);
    // Whatever a panic leaves half done is scratch memory, which the next draw starts afresh.
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    ROLE.set(earlier_role);
    result.unwrap_or_else(|payload| {
        // There is no report if a Rust host has since put a hook of its own in the place of ours.
        let report = CALLERS_REPORT.take().or(workers_report().take());
        recover(report.as_ref().map_or(text_of(&*payload), Message::as_str))
    })
}

/// Marks this thread as a worker, whose panics reach the caller of the draw.
pub fn adopt_thread() {
    ROLE.set(Role::Worker);
}

fn install_hook() {
    // A thread that is unwinding may not change the hook.
    if !thread::panicking() {
        HOSTS_HOOK.get_or_init(|| {
            let hosts_hook = panic::take_hook();
            // A function captures nothing, so its box is no allocation to leak when the library is unloaded.
            panic::set_hook(Box::new(hook));
            hosts_hook
        });
    }
}

fn hook(info: &PanicHookInfo) {
    match ROLE.get() {
        Role::Host => HOSTS_HOOK.get().into_iter().for_each(|hook| hook(info)),
        Role::Caller => CALLERS_REPORT.set(CALLERS_REPORT.get().or(Some(report(info)))),
        Role::Worker => _ = workers_report().get_or_insert(report(info)),
    }
}

fn workers_report() -> MutexGuard<'static, Option<Message>> {
    WORKERS_REPORT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The place comes first, where a long message cannot push it out.
fn report(info: &PanicHookInfo) -> Message {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    Message::new(format_args!("{}:{line}: {}", within_crate(file, file!()), text_of(info.payload())))
}

fn text_of(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}

/// A path without the folders of the machine that built it: from `src` if it is in the crate of `own_file`, and
/// otherwise from its crate's folder.
fn within_crate<'a>(file: &'a str, own_file: &str) -> &'a str {
    let crate_folder = |file: &str| ["src/", "src\\"].iter().filter_map(|src| file.rfind(src)).max();
    let last_name = |path: &str| path.rfind(['/', '\\']).map_or(0, |separator| separator + 1);
    &file[match crate_folder(file) {
        Some(end) if Some(&file[..end]) == crate_folder(own_file).map(|end| &own_file[..end]) => end,
        Some(end) => last_name(file[..end].trim_end_matches(['/', '\\'])),
        None => last_name(file),
    }..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_names_no_folder_of_the_machine_that_built_it() {
        for (own_file, file, expected) in [
            ("src/panics.rs", "src/ffi/url.rs", "src/ffi/url.rs"),
            ("/home/me/src/game/src/panics.rs", "/home/me/src/game/src/ffi/url.rs", "src/ffi/url.rs"),
            (
                "src/panics.rs",
                "/home/me/.cargo/registry/src/index/libm-0.2.9/src/math/sin.rs",
                "libm-0.2.9/src/math/sin.rs",
            ),
            ("src/panics.rs", "/rustc/5980761/library/core/src/slice/mod.rs", "core/src/slice/mod.rs"),
            (r"src\panics.rs", r"C:\Users\me\.cargo\libm-0.2.9\src\lib.rs", r"libm-0.2.9\src\lib.rs"),
            ("src/panics.rs", "/home/me/generated.rs", "generated.rs"),
        ] {
            assert_eq!(within_crate(file, own_file), expected);
        }
    }
}
