//! A policy's Artifact Hub package. `kwctl scaffold artifacthub` would name Kubewarden as its provider.

use anyhow::Result;
use capi_engine::{Policy, Shape};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{File, bare_yaml, metadata, readme, schema, yaml};
use crate::release::{LICENSE, REPOSITORY, Release, VERSION};

pub(super) fn files(policy: &Policy, readme: &str, release: &Release) -> Result<[File; 3]> {
    let image = format!("{}:v{VERSION}", release.image(policy));
    let (readme, questions) = (readme::with_absolute_links(readme), questions(policy));
    let mut package = json!({
        "name": policy.name,
        "version": VERSION,
        "displayName": metadata::display_name(policy),
        "description": policy.summary,
        "createdAt": release.date,
        "license": LICENSE,
        "homeURL": REPOSITORY,
        "category": "security",
        "keywords": metadata::keywords(policy),
        "provider": {"name": "capi-policies"},
        "containersImages": [{"name": "policy", "image": image}],
        "links": [{"name": "source", "url": REPOSITORY}],
        "install": format!(
            "The [Helm chart]({REPOSITORY}/blob/main/docs/install.md) installs this policy with its RBAC. \
            To try the module alone:\n\n\
            ```sh\nkwctl pull registry://{image}\n```\n"
        ),
        "annotations": {
            "kubewarden/mutation": policy.is_mutating().to_string(),
            "kubewarden/resources": metadata::resources(policy),
            "kubewarden/rules": bare_yaml(&metadata::rules(policy))?,
            "kubewarden/questions-ui": bare_yaml(&questions)?,
        },
    });
    if policy.looks_up.is_some() {
        package["annotations"]["kubewarden/contextAwareResources"] = bare_yaml(&metadata::grants(policy))?.into();
    }
    // Artifact Hub reads an indexed version again only when this changes.
    package["digest"] = format!("{:x}", Sha256::digest(format!("{package}{readme}"))).into();

    let folder = format!("artifacthub/{}/{VERSION}", policy.name);
    Ok([
        (format!("{folder}/artifacthub-pkg.yml"), yaml(&package)?),
        (format!("{folder}/questions-ui.yml"), yaml(&questions)?),
        (format!("{folder}/README.md"), readme),
    ])
}

/// Rancher's form.
fn questions(policy: &Policy) -> Value {
    let question = |group: &str, variable: String, label: &str, about: &str, kind: &str| {
        json!({
            "group": group,
            "variable": variable,
            "label": label,
            "description": about,
            "type": kind,
            "required": false,
        })
    };
    let mut questions = Vec::new();
    for (name, default, about) in schema::switches(policy) {
        questions.push_mut(question("Settings", name.into(), name, about, "boolean"))["default"] = default.into();
    }
    for setting in policy.settings {
        let entry =
            questions.push_mut(question("Settings", setting.name.into(), setting.name, setting.about, "string"));
        if let Shape::List(default) = setting.shape {
            (entry["type"], entry["default"]) = ("array[".into(), default.into());
        }
    }
    for rule in policy.rules() {
        let about = schema::rule_description(&rule);
        let entry = questions.push_mut(question("Rules", format!("rules.{}", rule.name), rule.name, &about, "enum"));
        entry["options"] = rule.actions.allowed.iter().map(|action| action.name()).collect();
        // A form that filled in the default would override `preview`.
        if schema::preview_action(&rule).is_none() {
            entry["default"] = rule.actions.default.name().into();
        }
    }
    json!({"questions": questions})
}
