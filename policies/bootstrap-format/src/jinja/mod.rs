//! Jinja, through which cloud-init passes the whole of a cloud-config.

mod analysis;
mod document;
mod evaluate;
mod names;
mod plain;
mod provider;
mod syntax;
mod tag;

pub(crate) use analysis::{Analysis, LocatedLack, Outcomes, Output};
pub(crate) use document::Problem;
pub(crate) use evaluate::{Lack, LackKind};
pub(crate) use plain::{fill_plain_tags, has_only_plain_tags};
pub(crate) use provider::{INSTALLED_PROVIDERS, Rendering};
pub(crate) use syntax::Fault;
pub(crate) use tag::shown_tag;

/// Stands for a value that only the machine knows.
const SAMPLE: &str = "word";

/// The names of instance data that no other template language is likely to use.
const INSTANCE_DATA: &[&str] = &[
    "ds",
    "v1",
    "availability_zone",
    "cloud_id",
    "cloud_name",
    "distro",
    "distro_release",
    "distro_version",
    "instance_id",
    "kernel_release",
    "local_hostname",
    "public_ssh_keys",
    "region",
    "subplatform",
];

/// The `{{ … }}` expressions in a text that read cloud-init's instance data, without their braces.
pub(crate) fn instance_data_expressions(text: &str) -> impl Iterator<Item = &str> {
    after_braces(text).filter_map(|rest| {
        let rest = rest.strip_prefix('{')?.trim_start_matches(['-', ' ']);
        let root = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        let end = INSTANCE_DATA.contains(&root).then(|| rest.find(['{', '}']))??;
        let (expression, tail) = rest.split_at_checked(end)?;
        tail.starts_with("}}").then(|| expression.trim_end_matches(['-', ' ']))
    })
}

/// What follows each `{`.
fn after_braces(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('{').filter_map(|(at, _)| text.get(at + 1..))
}
