//! The line that says how far a long run is, seen through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::{FAULTY, Folder};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const ERASE_LINE: &str = "\r\x1b[2K";

/// The program has read one object, and waits for the end of its input.
#[cfg(test)]
fn start(folder: &Folder, output: impl Fn() -> Stdio) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_capi-check"));
    command.arg("-").env_clear().envs([("TERM", "xterm"), ("NO_COLOR", "1")]).current_dir(folder.0.path());
    let child = command.stdin(Stdio::piped()).stdout(output()).stderr(output()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(FAULTY.as_bytes()).unwrap();
    child
}

/// The same on a terminal, with what that receives.
#[cfg(test)]
fn start_on_terminal(folder: &Folder) -> (Child, Receiver<String>) {
    let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap();
    let terminal = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    let child = start(folder, || terminal.try_clone().unwrap().into());
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut screen, mut buffer) = (File::from(screen), [0; 4096]);
        while let Ok(count @ 1..) = screen.read(&mut buffer) {
            let _ = sender.send(String::from_utf8_lossy(&buffer[..count]).into_owned());
        }
    });
    (child, receiver)
}

#[test]
fn a_long_run_shows_progress_only_on_a_terminal_and_erases_it_before_the_report() {
    let folder = Folder::with(&[("unused", "")]);
    let piped = start(&folder, Stdio::piped);
    let (mut child, screen) = start_on_terminal(&folder);
    let (mut shown, line) = (String::new(), format!("reading {} B, 0 objects so far", FAULTY.len()));
    // By the tenth frame, the other program has been running for longer than the delay too.
    while shown.matches(&line).count() < 10 {
        shown += &screen.recv_timeout(PATIENCE).expect(&shown);
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
    shown.extend(screen);

    let piped = piped.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&piped.stderr), "");
    let (progress, report) = shown.rsplit_once(ERASE_LINE).expect(&shown);
    assert!(!progress.contains('\n'), "{progress:?}");
    assert_eq!(report.replace("\r\n", "\n"), String::from_utf8_lossy(&piped.stdout));
    assert!(report.contains("<stdin>:9:7"), "{report}");
}
