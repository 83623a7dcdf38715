//! Work on every core. Results are taken in the order of the input, so no output depends on the number of threads.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{OnceLock, mpsc};

use crate::progress;

/// Twice what the main thread has on Linux. The deepest input that the limits allow needs far less.
const STACK_BYTES: usize = 16 << 20;
/// A thread takes at most so many items at a time. Neighbours mostly look the same objects up.
const MAX_CHUNK: usize = 64;

/// Starts the threads: one for each core, unless a number is given. A later run in the same process keeps them.
pub(crate) fn start(jobs: Option<NonZeroUsize>) -> Result<(), String> {
    static STARTED: OnceLock<Result<(), String>> = OnceLock::new();
    let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES);
    let start = || {
        pool.build_global().map_err(|error| format!("cannot start {jobs} threads ({error}); ask for fewer with --jobs"))
    };
    STARTED.get_or_init(start).clone()
}

/// Works on all items, and hands the results to `take` while the work goes on, so that they do not pile up. Each thread
/// has a state of its own. Only the main thread may call this, since it waits for the others.
pub(crate) fn for_each_in_order<'i, Item: Sync, State: Default, Output: Send>(
    items: &'i [Item],
    work: impl Fn(&State, &'i Item, &mut Vec<Output>) + Sync,
    mut take: impl FnMut(Output),
) {
    let threads = rayon::current_num_threads();
    let chunks = Vec::from_iter(items.chunks((items.len() / (8 * threads)).clamp(1, MAX_CHUNK)));
    let (chunks, work, next) = (&chunks, &work, &AtomicUsize::new(0));
    rayon::in_place_scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(8 * threads);
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(move |_| {
                let state = State::default();
                loop {
                    let (number, mut outputs) = (next.fetch_add(1, Ordering::Relaxed), Vec::new());
                    let Some(chunk) = chunks.get(number) else { break };
                    chunk.iter().for_each(|item| work(&state, item, &mut outputs));
                    progress::advance(chunk.len());
                    if sender.send((number, outputs)).is_err() {
                        break;
                    }
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (number, outputs) in receiver {
            early.insert(number, outputs);
            while let Some(outputs) = early.remove(&due) {
                outputs.into_iter().for_each(&mut take);
                due += 1;
            }
        }
    });
}
