//! `capi-check render`: the objects that Cluster API makes of each topology, or what a change does to each cluster.

mod changes;
mod diff;
mod machines;
mod parts;
mod renderer;
mod rollout;
mod text;
mod yaml;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};

pub(crate) use self::machines::{MachineChange, machine_changes};
pub(crate) use self::parts::cluster_of;
use self::renderer::{Loaded, Renderer};
pub(crate) use self::rollout::Rollout;
use crate::input::Error;
use crate::options::InputArguments;
use crate::revision::Revision;
use crate::{escape, parallel, progress};

const ROLE_ANNOTATION: &str = "capi-policies/role";

#[derive(Args)]
pub(crate) struct Arguments {
    /// Files and folders, which are read together; `-` is standard input.
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// The files before a change. Prints what would change in each cluster, and where machines are replaced.
    #[arg(long, value_name = "PATH")]
    pub(crate) old: Vec<PathBuf>,
    /// How to print the result.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    pub(crate) input: InputArguments,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// The objects as YAML, or the changes as a list.
    #[default]
    #[value(alias = "yaml")]
    Text,
    /// The objects as one List, or the changes as one object.
    Json,
}

pub(crate) struct Output {
    pub(crate) text: String,
    /// Why some Clusters were not rendered.
    pub(crate) failures: Vec<Error>,
    /// Says why there is nothing to print.
    pub(crate) remark: Option<&'static str>,
}

pub(crate) fn run(arguments: &Arguments, old: &Revision, new: &Revision) -> Output {
    if !arguments.old.is_empty() {
        let changes = changes::between(old, new);
        let text = match arguments.format {
            Format::Text => text::render(&changes),
            Format::Json => escape::json(&json!(changes)),
        };
        return Output { text, failures: changes.failures, remark: None };
    }
    match arguments.format {
        Format::Text => render_all(new, |object| yaml::document(&object), |documents| documents.concat()),
        Format::Json => render_all(
            new,
            |object| object,
            |items| {
                let mut list = json!({"apiVersion": "v1", "kind": "List"});
                list["items"] = Value::Array(items);
                escape::json(&list)
            },
        ),
    }
}

/// `convert` gets each rendered object on the thread that made it, and `join` gets all that came of them.
fn render_all<T: Send>(revision: &Revision, convert: fn(Value) -> T, join: fn(Vec<T>) -> String) -> Output {
    let renderer = Renderer::new(revision);
    let render = |loaded: &Loaded, cluster, results: &mut Vec<_>| {
        let Some((rendering, errors)) = renderer.render(cluster, loaded) else { return };
        let objects = rendering.objects.into_iter().map(|mut rendered| {
            let annotation = json!({"metadata": {"annotations": {ROLE_ANNOTATION: rendered.role.to_string()}}});
            json_patch::merge(&mut rendered.object, &annotation);
            convert(rendered.object)
        });
        results.push((Vec::from_iter(objects), errors));
    };
    let (mut objects, mut failures) = (Vec::new(), Vec::new());
    progress::start_step("rendering", revision.objects.len());
    parallel::for_each_in_order(&revision.objects, render, |(rendered, errors)| {
        objects.extend(rendered);
        failures.extend(errors);
    });
    let remark = (objects.is_empty() && failures.is_empty())
        .then_some("no Cluster in the input has a topology, so there is nothing to render");
    Output { text: join(objects), failures, remark }
}
