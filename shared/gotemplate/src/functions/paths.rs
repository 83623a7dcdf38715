//! Sprig's functions on paths. The `os` forms are the same, since Cluster API runs on Linux.

use super::Parameter::Text;
use super::{Function, Outcome, fixed};
use crate::context::Context;

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["base", "osBase"], &[Text], |context, args| context.text(base(args.text(0)))),
    fixed(&["dir", "osDir"], &[Text], |context, args| clean(context, args.text(0).trim_end_matches(|c| c != '/'))),
    fixed(&["clean", "osClean"], &[Text], |context, args| clean(context, args.text(0))),
    fixed(&["ext", "osExt"], &[Text], |context, args| {
        let name = args.text(0).rsplit('/').next().unwrap_or_default();
        context.text(name.rfind('.').and_then(|dot| name.get(dot..)).unwrap_or_default())
    }),
    fixed(&["isAbs", "osIsAbs"], &[Text], |_, args| Ok(args.text(0).starts_with('/').into())),
];

fn base(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" })
}

fn clean(context: &mut Context, path: &str) -> Outcome {
    context.spend(path.len() / 2)?;
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if !root.is_empty() || parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let cleaned = format!("{root}{}", parts.join("/"));
    context.text(if cleaned.is_empty() { "." } else { &cleaned })
}
