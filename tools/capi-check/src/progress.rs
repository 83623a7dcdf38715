//! One line on standard error that says how far a long run is. It shows only on a terminal, and leaves no trace.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, Once};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A shorter run shows nothing.
const DELAY: Duration = Duration::from_millis(1500);
const TICK: Duration = Duration::from_millis(120);

static BAR: LazyLock<Option<ProgressBar>> = LazyLock::new(|| io::stderr().is_terminal().then(ProgressBar::hidden));
static IS_CLEARED: Mutex<bool> = Mutex::new(false);

/// Nobody knows yet how much there is, so the line counts bytes and objects.
pub(crate) fn start_reading() {
    start("reading {decimal_total_bytes}, {human_pos} objects so far", 0);
}

/// A step that goes through so many objects.
pub(crate) fn start_step(what: &str, objects: usize) {
    start(&format!("{what} {{human_pos}} of {{human_len}} objects {{wide_bar}}"), objects);
}

/// A step whose end is not known.
pub(crate) fn start_waiting(what: &str) {
    start(what, 0);
}

fn start(template: &str, length: usize) {
    if let Some(bar) = &*BAR
        && let Ok(style) = ProgressStyle::with_template(&format!("{{spinner}} {template}"))
    {
        bar.set_style(style.tick_chars("-\\|/ ").progress_chars("=> "));
        bar.update(|state| {
            state.set_pos(0);
            state.set_len(length as u64);
        });
    }
}

/// Counts objects.
pub(crate) fn advance(objects: usize) {
    BAR.iter().for_each(|bar| bar.inc(objects as u64));
}

/// Counts bytes. The delay starts with the first, since until then the program before the pipe may ask for a password.
pub(crate) fn add_bytes_read(bytes: usize) {
    static TIMER: Once = Once::new();
    let Some(bar) = &*BAR else { return };
    bar.inc_length(bytes as u64);
    let show = || {
        std::thread::sleep(DELAY);
        if let Ok(is_cleared) = IS_CLEARED.lock()
            && !*is_cleared
        {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(TICK);
        }
    };
    // Without this thread the run is the same, only silent.
    TIMER.call_once(|| _ = std::thread::Builder::new().spawn(show));
}

/// Removes the line for good. Call it before anything is printed.
pub(crate) fn clear() {
    if let Some(bar) = &*BAR
        && let Ok(mut is_cleared) = IS_CLEARED.lock()
        && !std::mem::replace(&mut *is_cleared, true)
    {
        bar.disable_steady_tick();
        bar.finish_and_clear();
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}
