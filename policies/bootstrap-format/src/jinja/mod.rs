//! Jinja, through which cloud-init passes the whole of a cloud-config.

mod document;
mod fields;
mod provider;
mod syntax;

pub(crate) use document::{Problem, problems};
pub(crate) use fields::Place;
pub(crate) use provider::{INSTALLED_PROVIDERS, Rendering};
pub(crate) use syntax::Fault;

/// The names under which cloud-init offers instance data.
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
