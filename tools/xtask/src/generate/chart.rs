//! The chart's data, from which its templates make one policy resource for each policy.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use capi_engine::Policy;
use capi_model::Kind;
use semver::Version;
use serde_json::{Map, Value, json};

use super::schema::{self, closed};
use super::{File, condition, json, metadata, yaml};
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
fn providers() -> BTreeMap<&'static str, Vec<&'static str>> {
    let mut providers = BTreeMap::<_, Vec<&str>>::new();
    for kind in Kind::all().filter(|kind| !kind.is_built_in()) {
        let versions = providers.entry(kind.provider()).or_default();
        versions.extend(kind.versions());
        versions.sort_unstable_by(|a, b| b.cmp(a));
        versions.dedup();
    }
    providers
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
        "condition": condition::of(policy).to_cel(),
        "judges": policy.kinds().map(id).collect::<Vec<_>>(),
        "reads": policy.grants().map(id).collect::<Vec<_>>(),
        "lists": policy.lists().map(id).collect::<Vec<_>>(),
        "composes": policy.composes().iter().map(|other| other.name).collect::<Vec<_>>(),
        "schema": schema::without_descriptions(schema::settings(policy)),
    })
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

    let texts_by_key = json!({"type": "object", "additionalProperties": text});
    let mut schema = closed([
        ("enabled", flag.clone()),
        ("commonLabels", texts_by_key.clone()),
        ("commonAnnotations", texts_by_key),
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
        ("kubewardenVersion", json!({"type": "string", "pattern": r"^(v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?)?$"})),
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
    accept_empty_keys(&mut schema);
    schema["$schema"] = schema::DRAFT.into();
    schema
}

/// Lets each key of a mapping be null, at any depth. The chart, like the checker, takes such a key to be absent.
fn accept_empty_keys(schema: &mut Value) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(Map::values_mut) {
        if let Some(name) = property.get_mut("type") {
            *name = json!([name.take(), "null"]);
        }
        if let Some(Value::Array(choices)) = property.get_mut("enum") {
            choices.push(Value::Null);
        }
        accept_empty_keys(property);
    }
}
