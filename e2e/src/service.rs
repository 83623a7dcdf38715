//! Servers that a test starts on loopback, and that stop when they are dropped.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, bail};

const PAUSE: Duration = Duration::from_millis(250);
/// Five minutes: a policy-server that was built without optimisation compiles modules slowly.
const ATTEMPTS: usize = 1200;

/// Ports that were free just now.
pub fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let listeners = (0..N).map(|_| TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).collect::<Result<Vec<_>, _>>()?;
    let ports = listeners.iter().map(|listener| Ok(listener.local_addr()?.port())).collect::<Result<Vec<_>>>()?;
    Ok(ports.as_slice().try_into()?)
}

/// Whether something listens on a loopback port.
pub fn is_listening(port: u16) -> bool {
    TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok()
}

/// Waits for a condition, for up to a minute.
pub fn eventually(what: &str, condition: impl FnMut() -> Result<bool>) -> Result<()> {
    poll(240, PAUSE, what, condition)
}

/// Waits for a condition that takes controllers many steps to reach, for up to ten minutes.
pub fn patiently(what: &str, condition: impl FnMut() -> Result<bool>) -> Result<()> {
    poll(200, Duration::from_secs(3), what, condition)
}

fn poll(attempts: usize, pause: Duration, what: &str, mut condition: impl FnMut() -> Result<bool>) -> Result<()> {
    for _ in 0..attempts {
        if condition()? {
            return Ok(());
        }
        sleep(pause);
    }
    bail!("gave up waiting until {what}")
}

/// A running server.
pub struct Service {
    child: Child,
    log: PathBuf,
}

impl Service {
    /// Starts a server with its output in a folder, and waits until it is ready.
    pub fn start(command: &mut Command, folder: &Path, mut is_ready: impl FnMut() -> bool) -> Result<Self> {
        let name = command.get_program().to_string_lossy().into_owned();
        let log = folder.join(format!("{name}.log"));
        let output = File::create(&log)?;
        let child = command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output).spawn();
        let mut service = Self { child: child.with_context(|| format!("cannot start {name}"))?, log };
        for _ in 0..ATTEMPTS {
            if service.child.try_wait()?.is_some() {
                break;
            }
            if is_ready() {
                return Ok(service);
            }
            sleep(PAUSE);
        }
        let log = service.log()?;
        let lines: Vec<_> = log.lines().collect();
        bail!("{name} did not start:\n{}", lines[lines.len().saturating_sub(20)..].join("\n"))
    }

    /// What the server has printed so far.
    pub fn log(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(&self.log)?).into_owned())
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
