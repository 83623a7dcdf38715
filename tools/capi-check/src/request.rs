//! An AdmissionRequest from manifests.

use std::path::PathBuf;

use capi_catalog::Request;
use capi_model::Kind;
use clap::Args;

use crate::options::InputArguments;
use crate::revision::{Object, Revision};
use crate::{escape, parallel};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The manifest to create or update. Without it, the request deletes the old one.
    #[arg(required_unless_present = "old")]
    new: Option<PathBuf>,
    /// The manifest as it was, for an UPDATE.
    #[arg(long)]
    old: Option<PathBuf>,
    /// The object to take, if the file holds several.
    #[arg(long, value_name = "KIND/NAME")]
    object: Option<String>,
    #[command(flatten)]
    input: InputArguments,
}

pub(crate) fn build(arguments: &Arguments) -> Result<String, String> {
    parallel::start(arguments.input.jobs)?;
    let (_, reading) = arguments.input.resolve(arguments.new.as_slice())?;
    let [old, new] = Revision::load_both(arguments.old.as_slice(), arguments.new.as_slice(), &reading)?;
    if let Some(error) = new.errors.iter().chain(&old.errors).next() {
        return Err(error.to_string());
    }
    let subject = choose(if arguments.new.is_some() { &new } else { &old }, arguments.object.as_deref())?;
    let earlier = old.objects.iter().find(|object| object.identity() == subject.identity());
    if arguments.old.is_some() && earlier.is_none() {
        return Err(format!("the old manifest has no {} in namespace {}", subject.label(), subject.namespace()));
    }
    let (object, old_object) = (arguments.new.as_ref().map(|_| subject.value()), earlier.map(Object::value));
    let request = Request { object: object.as_ref(), old_object: old_object.as_ref(), ..Request::default() };
    Ok(escape::json(&request.to_json()))
}

fn choose<'a>(revision: &'a Revision, wanted: Option<&str>) -> Result<&'a Object, String> {
    let is_judged = |kind| kind == Kind::CLUSTER_CLASS || !Kind::is_class_only(kind);
    let objects: Vec<_> = revision.objects.iter().filter(|object| object.kind.is_some_and(is_judged)).collect();
    let is_wanted = |object: &&&Object| wanted.is_none_or(|wanted| object.label().eq_ignore_ascii_case(wanted));
    let matching: Vec<_> = objects.iter().filter(is_wanted).collect();
    match matching.as_slice() {
        [only] => Ok(only),
        _ if objects.is_empty() => Err("the manifest holds no object of a kind that a policy judges".into()),
        _ => Err(format!(
            "choose one object with --object: {}",
            objects.iter().map(|object| object.label()).collect::<Vec<_>>().join(", ")
        )),
    }
}
