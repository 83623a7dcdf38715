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

pub(crate) use self::machines::{MachineChange, Machines};
pub(crate) use self::parts::cluster_of;
use self::renderer::Renderer;
pub(crate) use self::rollout::Rollout;
use crate::escape;
use crate::index::Index;
use crate::input::Error;
use crate::options::InputArguments;
use crate::revision::Revision;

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
    let (objects, failures) = rendered_objects(new);
    let remark = (objects.is_empty() && failures.is_empty())
        .then_some("no Cluster in the input has a topology, so there is nothing to render");
    let text = match arguments.format {
        Format::Text => objects.iter().map(yaml::document).collect(),
        Format::Json => escape::json(&json!({"apiVersion": "v1", "kind": "List", "items": objects})),
    };
    Output { text, failures, remark }
}

fn rendered_objects(revision: &Revision) -> (Vec<Value>, Vec<Error>) {
    let index = Index::new(revision);
    let renderer = Renderer::new(revision, &index);
    let (mut objects, mut failures) = (Vec::new(), Vec::new());
    for (rendering, mut errors) in revision.objects.iter().filter_map(|cluster| renderer.render(&index, cluster)) {
        failures.append(&mut errors);
        for mut rendered in rendering.objects {
            let annotation = json!({"metadata": {"annotations": {ROLE_ANNOTATION: rendered.role.to_string()}}});
            json_patch::merge(&mut rendered.object, &annotation);
            objects.push(rendered.object);
        }
    }
    (objects, failures)
}
