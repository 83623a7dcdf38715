//! Checks Cluster API manifests before they reach a cluster. The rules are those of the policy crates.

mod check;
mod classes;
mod coverage;
mod escape;
mod explain;
mod field;
mod fix;
mod index;
mod input;
mod notice;
mod options;
mod output;
mod pairing;
mod parallel;
mod place;
mod progress;
mod render;
mod request;
mod reshape;
mod revision;
mod token;
mod upgrade;
mod values;
mod written;

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use capi_model::Version;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::fix::{Fixes, Offers};
use crate::input::Reading;
use crate::options::InputArguments;
use crate::output::Format;
use crate::revision::Revision;
use crate::upgrade::Upgrade;

const DENIED: u8 = 1;
const FAILED: u8 = 2;

/// Checks Cluster API manifests with the rules of the capi-policies admission policies.
///
/// Exits with 0 if nothing is denied, 1 if something is, and 2 if it could not do its job.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    check: CheckArguments,
}

#[derive(Args)]
struct CheckArguments {
    /// Files and folders, which are checked together; `-` is standard input.
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The files before a change. Edits and removals are then checked too, and faults that were there only warn.
    #[arg(long, value_name = "PATH")]
    old: Vec<PathBuf>,
    /// The rules' settings: the Helm chart's values file, or just its `policies` part.
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// CustomResourceDefinitions, against which to check the fields of providers' kinds.
    #[arg(long, value_name = "PATH")]
    crds: Vec<PathBuf>,
    /// Let the new rules that only warn for now deny, as they will in a later release.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    preview: Option<bool>,
    /// How to print the findings.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with 1 on warnings and fixes too.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    deny_warnings: Option<bool>,
    /// Repair, in place, each finding that has one right answer, and report what remains.
    #[arg(long)]
    fix: bool,
    /// Print the edits that --fix would make, and change nothing.
    #[arg(long)]
    diff: bool,
    /// Check every cluster as if it were upgraded to this Kubernetes version.
    #[arg(long, value_name = "VERSION", value_parser = upgrade::parse_target, conflicts_with_all = ["fix", "diff"])]
    upgrade_to: Option<Version>,
    #[command(flatten)]
    input: InputArguments,
}

#[derive(Subcommand)]
enum Command {
    /// List the rules, with what each finds and does.
    Rules,
    /// Print the page of a rule or a policy.
    Explain {
        /// Its name.
        rule: String,
    },
    /// Print the objects that Cluster API makes from each Cluster's ClusterClass, or with --old, what would change.
    ///
    /// Exits with 0 if every Cluster was rendered, 1 if one was not, and 2 if it could not do its job.
    Render(render::Arguments),
    /// Print an AdmissionRequest for `kwctl run`.
    Request(request::Arguments),
}

/// Does what a command line asks for. The first argument is the program's name.
pub fn run(arguments: &[OsString]) -> ExitCode {
    let Arguments { command, check } = parse_arguments(arguments);
    let result = match command {
        None => run_check(&check),
        Some(Command::Rules) => print(&explain::rules()),
        Some(Command::Explain { rule }) => explain::page(&rule).and_then(print),
        Some(Command::Render(arguments)) => run_render(&arguments),
        Some(Command::Request(arguments)) => request::build(&arguments).and_then(|request| print(&request)),
    };
    result.unwrap_or_else(|message| {
        complain(&message);
        FAILED.into()
    })
}

/// Exits if they are wrong.
fn parse_arguments(arguments: &[OsString]) -> Arguments {
    Arguments::try_parse_from(arguments).unwrap_or_else(|error| {
        // The error repeats an argument, which may be a file's name from a shell pattern.
        let escaped = arguments.iter().map(|argument| escape::line(&argument.to_string_lossy()).into_owned());
        Arguments::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

/// The old and the new revision. With no path, the new one is standard input.
fn load(old: &[PathBuf], paths: &[PathBuf], reading: &Reading) -> Result<[Revision; 2], String> {
    if paths.is_empty() && io::stdin().is_terminal() {
        let message = "name a file or a folder, or pipe manifests in";
        progress::clear();
        Arguments::command().error(ErrorKind::MissingRequiredArgument, message).exit();
    }
    let standard_input = [input::STDIN.into()];
    let [old, mut new] = Revision::load_both(old, if paths.is_empty() { &standard_input } else { paths }, reading)?;
    if new.object_count + old.object_count == 0 && new.errors.is_empty() && new.skipped.is_empty() {
        new.errors.push(input::Error::general("the input holds no Kubernetes objects"));
    }
    Ok([old, new])
}

fn run_render(arguments: &render::Arguments) -> Result<ExitCode, String> {
    parallel::start(arguments.input.jobs)?;
    let (_, reading) = arguments.input.resolve(&arguments.paths)?;
    let [old, new] = load(&arguments.old, &arguments.paths, &reading)?;
    progress::start_waiting("linking the objects");
    let output = render::run(arguments, &old, &new);
    new.notices.iter().for_each(|notice| complain(&format!("notice: {notice}")));
    new.errors.iter().chain(&output.failures).for_each(|error| complain(&error.to_string()));
    output.remark.filter(|_| new.errors.is_empty()).inspect(|remark| complain(remark));
    print(&output.text)?;
    Ok(exit_code(&new.errors, !output.failures.is_empty()))
}

fn run_check(arguments: &CheckArguments) -> Result<ExitCode, String> {
    parallel::start(arguments.input.jobs)?;
    let (options, reading) = arguments.input.resolve(&arguments.paths)?;
    let settings = arguments.settings.as_deref().or(options.settings.as_deref());
    let mut configuration = values::read(settings, arguments.preview.unwrap_or(options.preview))?;
    configuration.crds = Revision::load_crds(if arguments.crds.is_empty() { &options.crds } else { &arguments.crds })?;
    let mut revisions = load(&arguments.old, &arguments.paths, &reading)?;
    let load_again = |with_overlays: bool| {
        let (_, mut reading) = arguments.input.resolve(&arguments.paths)?;
        reading.builds_overlays &= with_overlays;
        load(&arguments.old, &arguments.paths, &reading)
    };
    let mode = if arguments.diff { Some(fix::Mode::Diff) } else { arguments.fix.then_some(fix::Mode::Write) };
    // Repairs are for the versions that the files have.
    let target = arguments.upgrade_to.or(options.upgrade_to).filter(|_| mode.is_none());
    let [old, new] = &mut revisions;
    let upgrade = target.map(|target| Upgrade::start(target, &mut configuration, old, new)).transpose()?;
    let (mut outcome, mut fixes) = (check::run(&configuration, &revisions[0], &revisions[1]), mode.map(Fixes::none));
    if let Some((mode, offers)) = mode.map(|mode| (mode, Offers::of(&outcome))).filter(|(_, offers)| !offers.is_empty())
    {
        let mut repaired = revisions.clone();
        if fixes.insert(fix::run(mode, &configuration, offers, &mut repaired, &load_again)?).has_written() {
            drop(outcome);
            revisions = repaired;
            outcome = check::run(&configuration, &revisions[0], &revisions[1]);
        }
    }
    if mode == Some(fix::Mode::Write) || upgrade.is_some() {
        // `--fix` has done what it can, and does not go with `--upgrade-to`.
        outcome.faults.iter_mut().for_each(|fault| fault.edits.clear());
    }
    outcome.summary.coverage.options_file.clone_from(&options.name);
    outcome.errors.iter().for_each(|error| complain(&error.to_string()));
    let appendix =
        upgrade.map(|upgrade| upgrade.appendix(&revisions[1], &outcome)).or(fixes.as_ref().map(Fixes::appendix));
    let report = |out: &mut dyn Write| output::write(&outcome, appendix.as_ref(), arguments.format, out);
    match fixes.and_then(|fixes| fixes.diff()).filter(|_| matches!(arguments.format, Format::Text | Format::Github)) {
        // The diff alone goes to standard output, so that it can be saved or paged.
        Some(diff) => print(&diff).inspect(|_| _ = report(&mut anstream::stderr()))?,
        None => print_with(report)?,
    };

    let denies_warnings = arguments.deny_warnings.unwrap_or(options.deny_warnings);
    let is_denied = outcome.summary.denied > 0 || (denies_warnings && !outcome.faults.is_empty());
    let code = exit_code(&outcome.errors, is_denied);
    // The system frees a large set far sooner than its objects can be freed one by one. The fuzzer, which is a debug
    // build, checks many sets in one process.
    if !cfg!(debug_assertions) {
        std::mem::forget(outcome);
        std::mem::forget(revisions);
    }
    Ok(code)
}

fn exit_code(errors: &[input::Error], is_denied: bool) -> ExitCode {
    match (errors, is_denied) {
        ([], false) => ExitCode::SUCCESS,
        ([], true) => DENIED.into(),
        _ => FAILED.into(),
    }
}

fn print(text: &str) -> Result<ExitCode, String> {
    print_with(|out| out.write_all(text.as_bytes()))
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<ExitCode, String> {
    progress::clear();
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn complain(message: &str) {
    progress::clear();
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "capi-check: {}", escape::line(message));
}
