//! What the site says about its images. An image's name is all that a policy can know of it.

use capi_engine::{Context, Setting, Shape};
use capi_model::infrastructure::images;
use capi_model::{Field, Object};
use wildmatch::WildMatch;

const GLOBS: Setting = Setting {
    name: "",
    about: "",
    shape: Shape::List(&[]),
    expects: "a pattern such as *flatcar*",
    accepts: |text| !text.is_empty(),
    pattern: ".",
};

pub(crate) const IGNITION_ONLY: Setting = Setting {
    name: "ignitionOnlyImages",
    about: "Patterns for the images that cannot boot cloud-config.",
    shape: Shape::List(&["*flatcar*"]),
    ..GLOBS
};

pub(crate) const CLOUD_INIT_ONLY: Setting =
    Setting { name: "cloudInitOnlyImages", about: "Patterns for the images that cannot boot Ignition.", ..GLOBS };

pub(crate) const BROKEN_INCLUDE: Setting = Setting {
    name: "brokenIncludeImages",
    about: "Patterns for the AWS images whose cloud-init fails on user data from a secret store.",
    ..GLOBS
};

/// The first of an object's image names and ids that a setting lists.
pub(crate) fn listed(context: &Context<'_>, setting: &Setting, object: &Object<'_>) -> Option<Field<String>> {
    let patterns = context.settings.get(setting);
    let is_default = matches!(setting.shape, Shape::List(default) if default == patterns);
    let patterns: Vec<_> = patterns.into_iter().map(|pattern| WildMatch::new(&pattern.to_lowercase())).collect();
    if patterns.is_empty() {
        return None;
    }
    images(object).into_iter().find(|image| {
        let name = image.value.as_deref().unwrap_or_default().to_lowercase();
        // A site's own pattern may well mean the whole group or project.
        let name = if is_default { without_owners(&name) } else { name };
        patterns.iter().any(|pattern| pattern.matches(&name))
    })
}

/// An id without the name of its Azure resource group or GCP project, which can hold images of any kind.
fn without_owners(id: &str) -> String {
    let parents = std::iter::once("").chain(id.split('/'));
    let kept = parents.zip(id.split('/')).filter(|(parent, _)| !matches!(*parent, "resourcegroups" | "projects"));
    kept.map(|(_, segment)| segment).collect::<Vec<_>>().join("/")
}

/// An image's name without the parts of a URL that can hold a credential.
pub(crate) fn short_name(image: &Field<String>) -> &str {
    let name = image.value.as_deref().unwrap_or_default();
    let path = name.split(['?', '#']).next().unwrap_or(name);
    path.rsplit('/').next().unwrap_or(path)
}
