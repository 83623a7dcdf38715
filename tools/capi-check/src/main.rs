//! The program. Its work is in the library, which the fuzzer calls too.

/// Judging makes many small allocations. With the system's allocator they take a quarter of the time, and under musl
/// the threads would also wait for one lock.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    capi_check::run(&Vec::from_iter(std::env::args_os()))
}
