//! The chart's data, from which its templates make one policy resource for each policy.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use capi_engine::Policy;
use capi_model::Kind;
use semver::Version;
use serde_json::{Map, Value, json};

use super::schema::{self, closed};
use super::{File, json, metadata, yaml};
use crate::release::{LICENSE, REPOSITORY, Release, VERSION};

const FOLDER: &str = "charts/capi-policies";

pub(super) fn files(release: &Release) -> Result<[File; 4]> {
    let chart = json!({
        "apiVersion": "v2",
        "name": "capi-policies",
        "description": "Kubewarden policies that validate and repair Cluster API objects.",
        "version": VERSION,
        "appVersion": VERSION,
        "home": REPOSITORY,
        "keywords": ["cluster-api", "kubewarden"],
        "annotations": {"artifacthub.io/license": LICENSE},
    });
    let releases: Vec<_> = earlier_versions()?.into_iter().chain([VERSION.into()]).collect();
    let catalog = json!({"registry": release.registry, "releases": releases, "policies": policy_names(), "providers": providers()});
    Ok([
        (format!("{FOLDER}/Chart.yaml"), yaml(&chart)?),
        (format!("{FOLDER}/catalog.yaml"), yaml(&catalog)?),
        (record_path(VERSION), yaml(&record())?),
        (format!("{FOLDER}/values.schema.json"), json(&values_schema())?),
    ])
}

/// Where a version's [`record`] is kept. It stays once the version is released, so that the chart can still install
/// that version's modules.
pub(super) fn record_path(version: &str) -> String {
    format!("{FOLDER}/releases/{version}.yaml")
}

/// The versions before this one that have a record, oldest first.
pub(super) fn earlier_versions() -> Result<Vec<String>> {
    let mut versions = Vec::new();
    for file in capi_cases::yaml_files(&capi_cases::root().join(FOLDER).join("releases"))? {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        versions.push(Version::parse(&name).with_context(|| format!("{} must be named by a version", file.display()))?);
    }
    let current = Version::parse(VERSION)?;
    versions.sort();
    Ok(versions.iter().filter(|version| **version < current).map(Version::to_string).collect())
}

/// What this version's modules judge, read and accept.
pub(super) fn record() -> Value {
    let kinds: Map<_, _> = Kind::all().chain(Kind::class_only()).map(|kind| (id(kind), kind_entry(kind))).collect();
    let policies: Map<_, _> =
        capi_catalog::policies().map(|policy| (policy.name.into(), policy_entry(policy))).collect();
    json!({"kinds": kinds, "policies": policies, "pushOrder": policy_names()})
}

fn policy_names() -> Vec<&'static str> {
    capi_catalog::policies().map(|policy| policy.name).collect()
}

/// The providers that values may name, each with its API versions.
fn providers() -> BTreeMap<&'static str, &'static [&'static str]> {
    Kind::all().filter(|kind| !kind.is_built_in()).map(|kind| (kind.provider(), kind.versions())).collect()
}

fn id(kind: Kind) -> String {
    format!("{}/{kind}", kind.provider())
}

fn kind_entry(kind: Kind) -> Value {
    json!({
        "provider": kind.provider(),
        "builtIn": kind.is_built_in(),
        "group": kind.group(),
        "kind": kind.name,
        "resource": kind.plural(),
        "versions": kind.versions(),
    })
}

fn policy_entry(policy: &Policy) -> Value {
    json!({
        "mutating": policy.is_mutating(),
        "audited": metadata::is_audited(policy),
        "operations": metadata::operations(policy),
        "condition": match_condition(policy),
        "judges": policy.kinds().map(id).collect::<Vec<_>>(),
        "reads": policy.grants().map(id).collect::<Vec<_>>(),
        "lists": policy.lists().map(id).collect::<Vec<_>>(),
        "composes": policy.composes().iter().map(|other| other.name).collect::<Vec<_>>(),
        "schema": schema::without_descriptions(schema::settings(policy)),
    })
}

/// Keeps the requests that the policy would not judge from leaving the API server.
fn match_condition(policy: &Policy) -> String {
    let annotations = policy.watched_annotations.iter().map(|key| format!("metadata.?annotations[?'{key}']"));
    let changes = ["?spec".to_owned()]
        .into_iter()
        .chain(annotations)
        .map(|field| format!(" || object.{field} != oldObject.{field}"));
    let is_changed = format!("request.operation != 'UPDATE'{}", changes.collect::<String>());
    if policy.composes().is_empty() {
        return is_changed;
    }
    // A Cluster without a topology has nothing to render.
    format!("(request.kind.kind != 'Cluster' || object.?spec.?topology.hasValue()) && ({is_changed})")
}

fn values_schema() -> Value {
    let (text, flag) = (json!({"type": "string"}), json!({"type": "boolean"}));
    let (mapping, list) = (json!({"type": "object"}), json!({"type": "array"}));
    let texts = json!({"type": "array", "items": text});
    let name = json!({"type": "string", "pattern": "^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"});
    let for_each_policy = |schema: &dyn Fn(&Policy) -> Value| {
        closed(capi_catalog::policies().map(|policy| (policy.name, schema(policy))))
    };

    let providers = providers().into_iter().map(|(provider, versions)| {
        let choices: Vec<_> =
            [json!(true), json!(false)].into_iter().chain(versions.iter().map(|version| json!(version))).collect();
        (provider, json!({"enum": choices}))
    });
    let mut expression = closed([
        ("key", text.clone()),
        ("operator", json!({"enum": ["In", "NotIn", "Exists", "DoesNotExist"]})),
        ("values", texts.clone()),
    ]);
    expression["required"] = json!(["key", "operator"]);

    // One values file also serves capi-check, which has rules of its own. The chart ignores their settings.
    let with_settings = |policy: &Policy| closed([("enabled", flag.clone()), ("settings", schema::settings(policy))]);
    let mut policies = for_each_policy(&with_settings);
    policies["properties"][capi_whole_set::POLICY.name] = with_settings(&capi_whole_set::POLICY);

    let mut schema = closed([
        ("registry", json!({"type": "string", "pattern": "^([A-Za-z0-9.-]+(:[0-9]+)?(/[a-z0-9._-]+)*)?$"})),
        ("tag", json!({"type": "string", "pattern": "^[A-Za-z0-9._-]*$"})),
        ("digests", for_each_policy(&|_| json!({"type": "string", "pattern": "^sha256:[0-9a-f]{64}$"}))),
        ("moduleVersion", json!({"type": "string", "pattern": r"^([0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?)?$"})),
        ("imagePullSecret", text.clone()),
        ("insecureSources", texts.clone()),
        ("sourceAuthorities", json!({"type": "object", "additionalProperties": texts})),
        ("trial", flag.clone()),
        ("preview", flag.clone()),
        ("policies", policies),
        ("capiVersion", json!({"enum": ([&[""], Kind::CLUSTER.versions()].concat())})),
        ("providers", closed(providers)),
        ("namespaceSelector", closed([("matchExpressions", json!({"type": "array", "items": expression}))])),
        ("timeoutSeconds", json!({"type": "integer", "minimum": 2, "maximum": 30})),
        ("kubewardenNamespace", name.clone()),
        ("auditScanner", closed([("enabled", flag.clone()), ("serviceAccount", name)])),
        (
            "policyServer",
            closed([
                ("image", text.clone()),
                ("replicas", json!({"type": "integer", "minimum": 1})),
                ("requests", mapping.clone()),
                ("limits", mapping.clone()),
                ("affinity", mapping.clone()),
                ("tolerations", list.clone()),
                ("env", list),
                ("priorityClassName", text.clone()),
                ("verificationConfig", text),
            ]),
        ),
        // Helm adds this to a chart that is used as a dependency.
        ("global", mapping),
    ]);
    schema["$schema"] = schema::DRAFT.into();
    schema
}
