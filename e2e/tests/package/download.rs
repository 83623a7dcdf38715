//! The script that downloads and verifies capi-check, against folders and a server on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use capi_cases::{read_documents, root};
use capi_e2e::program::{self, Ran, run};
use tempfile::TempDir;

use crate::{VERSION, archives, checker_name, copy_of};

fn script(path: &str, home: &Path) -> Command {
    program::isolated(&root().join(path).display().to_string(), home)
}

fn install(home: &Path, download: &str, variables: &[(&str, &str)]) -> Result<Ran> {
    let mut command = script("scripts/install-capi-check", home);
    run(command.env("CAPI_CHECK_DOWNLOAD", download).envs(variables.iter().copied()), "")
}

fn assert_is_the_checker(ran: Ran) -> Result<()> {
    let version = run(Command::new(ran.ok()?.trim_end()).arg("--version"), "")?.ok()?;
    assert_eq!(version.trim_end(), format!("capi-check {VERSION}"));
    Ok(())
}

fn checksum() -> Result<String> {
    let lines = fs::read_to_string(archives().join("SHA256SUMS"))?;
    Ok(lines.lines().find(|line| line.contains(&checker_name())).context("not listed")?[..64].into())
}

/// Serves the archives for a number of requests, and gives the address.
fn serve(requests: usize) -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = format!("http://{}", listener.local_addr()?);
    std::thread::spawn(move || -> Result<()> {
        for stream in listener.incoming().take(requests) {
            let mut stream = stream?;
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let name = head.first().and_then(|line| line.split([' ', '/']).nth(2)).unwrap_or_default();
            let (status, body) = fs::read(archives().join(name)).map_or((404, Vec::new()), |body| (200, body));
            write!(stream, "HTTP/1.1 {status} \r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())?;
            stream.write_all(&body)?;
        }
        Ok(())
    });
    Ok(address)
}

#[test]
#[ignore = "needs make package and curl"]
fn it_downloads_once_and_then_needs_no_server() -> Result<()> {
    let (home, address) = (TempDir::new()?, serve(3)?);
    let error = install(home.path(), &address, &[("CAPI_CHECK_VERSION", "9.9.9"), ("CAPI_CHECK_SHA256", &checksum()?)]);
    assert!(error?.failed()?.contains("could not get capi-check-9.9.9-"));
    assert_is_the_checker(install(home.path(), &address, &[])?)?;
    // The server has answered its last request.
    assert_is_the_checker(install(home.path(), &address, &[])?)
}

#[test]
#[ignore = "needs make package"]
fn an_archive_that_fails_its_checksum_is_never_installed() -> Result<()> {
    let (home, mirror) = (TempDir::new()?, copy_of(&archives())?);
    let address = mirror.path().display().to_string();
    fs::OpenOptions::new().append(true).open(mirror.path().join(checker_name() + ".tar.gz"))?.write_all(b"\0")?;
    // The second run shows that the first left nothing in the cache.
    for _ in 0..2 {
        assert!(install(home.path(), &address, &[])?.failed()?.contains("does not match its checksum"));
    }
    fs::write(mirror.path().join("SHA256SUMS"), "")?;
    assert!(install(home.path(), &address, &[])?.failed()?.contains("SHA256SUMS does not list"));
    Ok(())
}

#[test]
#[ignore = "needs make package"]
fn a_given_checksum_overrules_the_list_and_the_cache() -> Result<()> {
    let (home, address, wrong) = (TempDir::new()?, archives().display().to_string(), "0".repeat(64));
    assert_is_the_checker(install(home.path(), &address, &[])?)?;
    let error = install(home.path(), &address, &[("CAPI_CHECK_SHA256", &wrong)])?.failed()?;
    assert!(error.contains("does not match its checksum"), "{error}");
    let both = format!("{wrong}\n{}\n", checksum()?.to_uppercase());
    assert_is_the_checker(install(home.path(), &address, &[("CAPI_CHECK_SHA256", &both)])?)
}

#[test]
#[ignore = "needs make package"]
fn a_bad_variable_is_refused_and_not_repeated() -> Result<()> {
    let (home, address) = (TempDir::new()?, archives().display().to_string());
    for (variable, value, message) in [
        ("CAPI_CHECK_VERSION", "0.2.0\n::notice::text", "the version must look like"),
        ("CAPI_CHECK_VERSION", "../text", "the version must look like"),
        ("CAPI_CHECK_SHA256", "text", "64 hexadecimal digits"),
        ("CAPI_CHECK_DOWNLOAD", "--text", "must be a folder, or start with https://"),
        ("CAPI_CHECK_DOWNLOAD", "http://user@127.0.0.1:1/text", "over plain HTTP a checksum must be given"),
    ] {
        let error = install(home.path(), &address, &[(variable, value)])?.failed()?;
        assert!(error.contains(message) && !error.contains("text"), "{error}");
    }
    Ok(())
}

#[test]
#[ignore = "needs make package"]
fn the_pre_commit_hook_runs_the_downloaded_checker() -> Result<()> {
    let hooks = read_documents(&root().join(".pre-commit-hooks.yaml"))?.remove(0);
    assert!(hooks[0]["id"] == "capi-check" && hooks[0]["entry"] == "capi-check" && hooks[0]["language"] == "system");

    let (home, repository) = (TempDir::new()?, copy_of(&root().join("examples/manifests"))?);
    let mut hook = script(hooks[1]["entry"].as_str().context("no entry")?, home.path());
    hook.current_dir(repository.path()).env("CAPI_CHECK_DOWNLOAD", archives());
    let ran = run(hook.args(hooks[1]["args"][0].as_str()), "")?;
    assert!(!ran.succeeded && ran.stdout.contains("removed-flag"), "{ran:?}");
    Ok(())
}
