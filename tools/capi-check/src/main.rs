//! The program. Its work is in the library, which the fuzzer calls too.

fn main() -> std::process::ExitCode {
    capi_check::run(&Vec::from_iter(std::env::args_os()))
}
