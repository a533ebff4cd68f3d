//! Catches the library's own panics without a print, and leaves those of a Rust host to the host's hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::OnceLock;
use std::thread;

type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;

static HOSTS_HOOK: OnceLock<Hook> = OnceLock::new();

thread_local! {
    static IN_LIBRARY: Cell<bool> = const { Cell::new(false) };
}

/// Runs `body`, or `recover` with the message of its panic.
pub fn catch<T>(body: impl FnOnce() -> T, recover: impl FnOnce(&str) -> T) -> T {
    install_hook();
    let was_in_library = IN_LIBRARY.replace(true);
    // Whatever a panic leaves half done is scratch memory, which the next draw starts afresh.
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    IN_LIBRARY.set(was_in_library);
    result.unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        recover(text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic"))
    })
}

/// Marks this thread as a worker, whose panics reach the caller of the draw.
pub fn adopt_thread() {
    IN_LIBRARY.set(true);
}

fn install_hook() {
    // A thread that is unwinding may not change the hook.
    if !thread::panicking() {
        HOSTS_HOOK.get_or_init(|| {
            let hosts_hook = panic::take_hook();
            // The closure captures nothing, so its box is no allocation to leak when the library is unloaded.
            panic::set_hook(Box::new(|info| {
                if let Some(hook) = HOSTS_HOOK.get().filter(|_| !IN_LIBRARY.get()) {
                    hook(info);
                }
            }));
            hosts_hook
        });
    }
}
