//! The options that a repository commits, so that every run on it agrees. Flags go before them.
//!
//! A pull request can change this file, so nothing in it runs a program or writes a file.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use capi_model::{Version, quote};
use capi_yaml::{Entry, Node, Typed, Value};
use clap::Args;

use crate::input::{self, Exclusions, Reading, Source};
use crate::upgrade;

const FILE_NAMES: [&str; 2] = [".capi-check.yaml", ".capi-check.yml"];
const KEYS: &[&str] = &["crds", "denyWarnings", "exclude", "preview", "settings", "upgradeTo", "vars"];
/// Flags that the file must not set, and why.
const ONLY_FLAGS: &[(&str, &str)] = &[
    ("diff", "replaces the report"),
    ("fix", "rewrites files"),
    ("format", "depends on who reads the result"),
    ("jobs", "depends on the machine"),
    ("kustomize", "runs another program"),
    ("old", "differs from run to run"),
];

/// The flags of every command that reads manifests.
#[derive(Args)]
#[group(id = "input")]
pub(crate) struct InputArguments {
    /// Do not read the files and folders that match, as in .gitignore.
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Fill in ${NAME} as Flux does. Once one is given, the defaults of the others apply too.
    #[arg(long, value_name = "NAME=VALUE")]
    var: Vec<String>,
    /// Build each overlay with kustomize or kubectl, and check each one separately.
    #[arg(long)]
    kustomize: bool,
    /// The file of options, in place of the nearest .capi-check.yaml.
    #[arg(long, value_name = "FILE")]
    options: Option<PathBuf>,
    /// Read no file of options.
    #[arg(long, conflicts_with = "options")]
    no_options: bool,
    /// How many threads to use, in place of one for each core.
    #[arg(short, long, value_name = "NUMBER")]
    pub(crate) jobs: Option<NonZeroUsize>,
}

/// What the file says. Its paths and patterns start in its own folder.
#[derive(Default)]
pub(crate) struct Options {
    /// The file's name, if there is one.
    pub(crate) name: Option<String>,
    pub(crate) settings: Option<PathBuf>,
    pub(crate) crds: Vec<PathBuf>,
    pub(crate) preview: bool,
    pub(crate) deny_warnings: bool,
    pub(crate) upgrade_to: Option<Version>,
    exclusions: Option<Exclusions>,
    variables: BTreeMap<String, String>,
}

impl InputArguments {
    /// The options for these paths, and how the paths are to be read.
    pub(crate) fn resolve(&self, paths: &[PathBuf]) -> Result<(Options, Reading), String> {
        let file = if self.no_options { None } else { self.options.clone().or_else(|| find(paths)) };
        let mut options = file.map(|file| Options::read(&file)).transpose()?.unwrap_or_default();
        let exclusions = options.exclusions.take().into_iter().chain([Exclusions::of_flags(&self.exclude)?]).collect();
        let mut reading = Reading { exclusions, builds_overlays: self.kustomize, ..Reading::default() };
        for (name, value) in &options.variables {
            reading.variables.set(name, value)?;
        }
        for assignment in &self.var {
            // The value may be a secret, so the message does not repeat it.
            let (name, value) = assignment.split_once('=').ok_or("--var takes NAME=VALUE, and one has no =")?;
            reading.variables.set(name, value)?;
        }
        Ok((options, reading))
    }
}

/// The nearest file in or above the first path. A path outside any repository gets that of the working folder.
fn find(paths: &[PathBuf]) -> Option<PathBuf> {
    let mut folders =
        paths.iter().find(|path| !input::is_piped(path)).map_or(Vec::new(), |path| input::folders_around(path));
    if !folders.last().is_some_and(|top| input::is_repository(top)) {
        folders.extend(input::folders_around(Path::new(".")));
    }
    let file =
        folders.iter().flat_map(|folder| FILE_NAMES.map(|name| folder.join(name))).find(|file| file.is_file())?;
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    Some(file.strip_prefix(here).map_or_else(|_| file.clone(), Path::to_owned))
}

impl Options {
    fn read(path: &Path) -> Result<Self, String> {
        let source = Source::read(path).map_err(|error| error.to_string())?;
        let documents = source.documents().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        let mut options = Self { name: Some(source.name.clone()), ..Self::default() };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let refuse = |node: &Node, message: &str| source.error_at(node.span.start, message).to_string();
        for (number, document) in documents.iter().filter(|document| !document.is_null()).enumerate() {
            if number > 0 || !matches!(document.value, Value::Map(_)) {
                return Err(refuse(document, "the options must be one mapping, such as exclude: [testdata]"));
            }
            for entry in document.entries() {
                options.set(entry, folder).map_err(|message| refuse(&entry.key, &message))?;
            }
        }
        Ok(options)
    }

    fn set(&mut self, entry: &Entry, folder: &Path) -> Result<(), String> {
        match entry.name() {
            key if KEYS.contains(&key) && entry.value.is_null() => {}
            "crds" => self.crds = texts(entry)?.iter().map(|path| folder.join(path)).collect(),
            "denyWarnings" => self.deny_warnings = switch(entry)?,
            "exclude" => self.exclusions = Some(Exclusions::in_folder(&texts(entry)?, folder)?),
            "preview" => self.preview = switch(entry)?,
            "settings" => self.settings = Some(folder.join(text(entry)?)),
            "upgradeTo" => self.upgrade_to = Some(upgrade::parse_target(&text(entry)?)?),
            "vars" => self.variables = variables(entry)?,
            key => return Err(unknown_key(key)),
        }
        Ok(())
    }
}

fn unknown_key(key: &str) -> String {
    match (ONLY_FLAGS.iter().find(|(flag, _)| *flag == key), capi_schema::nearest(key, KEYS.iter().copied())) {
        (Some((flag, reason)), _) => {
            format!("{flag} {reason}, so only the flag --{flag} can ask for it; remove it here")
        }
        (None, Some(nearest)) => format!("{} is not an option; did you mean {nearest}?", quote(key)),
        (None, None) => format!("{} is not an option; the options are {}", quote(key), KEYS.join(", ")),
    }
}

fn switch(entry: &Entry) -> Result<bool, String> {
    match entry.value.typed() {
        Some(Typed::Bool(is_on)) => Ok(is_on),
        _ => Err(format!("{} must be true or false", entry.name())),
    }
}

/// As it is spelt, so that `1.30` is not `1.3`.
fn text(entry: &Entry) -> Result<String, String> {
    let scalar = entry.value.scalar().ok_or_else(|| format!("{} must be a single value", quote(entry.name())));
    Ok(scalar?.text().into())
}

fn texts(entry: &Entry) -> Result<Vec<String>, String> {
    let texts = entry.value.items().iter().map(|item| Some(item.scalar()?.text().into())).collect::<Option<_>>();
    let texts = texts.filter(|_| matches!(entry.value.value, Value::List(_)));
    texts.ok_or_else(|| format!("{} must be a list of strings", entry.name()))
}

fn variables(entry: &Entry) -> Result<BTreeMap<String, String>, String> {
    let Value::Map(entries) = &entry.value.value else {
        return Err("vars must be a mapping from name to value".into());
    };
    entries.iter().map(|entry| Ok((input::variable_name(entry.name())?.into(), text(entry)?))).collect()
}
