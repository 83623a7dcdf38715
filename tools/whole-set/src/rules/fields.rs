//! Objects that do not fit their schema.

use std::collections::HashSet;

use capi_engine::{Actions, Context, Edit, Findings, Rule, ScalarType, Subject};
use capi_model::{is_same_word, quote};
use capi_schema::{RELEASE, Reason, Refusal, Schema, Step, Type, refusals_under};

use super::advice::advise;
use super::{metadata, values};
use crate::field::Field;
use crate::schemas::Authority;
use crate::set::{Manifest, kind_name};
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Compared>; 2] = [UNKNOWN_FIELD, REFUSED_VALUE];

/// The fields that Cluster API gained after the release of the table, each with the key above it.
const NEWER_FIELDS: &[(&str, &str)] = &[("files", "contentFormat")];

/// Fields that format a disk once they take effect. Helm and Argo CD may have dropped a misspelt one until now.
const WIPING_FIELDS: &[&str] = &["diskSetup", "filesystems", "overwrite", "partitions", "replaceFS"];

/// An object, compared with the schema that it fits best.
pub(super) struct Compared<'a> {
    object: Manifest<'a>,
    schema: Option<(Authority, Schema)>,
    refusals: Vec<Refusal>,
}

impl Subject for Compared<'static> {
    type View<'a> = Compared<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Compared<'a>> {
        Manifest::views(context).into_iter().map(|object| {
            let schemas = object.set.schemas.of(&object);
            let value = schemas.first().and_then(|_| serde_json::to_value(object.node.root()).ok()).unwrap_or_default();
            let results = schemas.into_iter().map(|schema| (Some(schema), refusals_under(schema.1, &value)));
            let (schema, refusals) = results.min_by_key(|(_, refusals)| refusals.len()).unwrap_or_default();
            Compared { object, schema, refusals }
        })
    }
}

pub(super) fn field_at<'a>(object: Manifest<'a>, path: &'a [Step]) -> Field<'a> {
    path.iter().fold(object.at(""), |field, step| match step {
        Step::Key(key) => field.entry(key),
        Step::Index(index) => field.item(*index),
    })
}

pub(super) fn schema_at(root: Schema, path: &[Step]) -> Option<Schema> {
    path.iter().try_fold(root, |schema, step| match step {
        Step::Key(key) => schema.field(key).or_else(|| schema.element()),
        Step::Index(_) => schema.element(),
    })
}

/// A key as a message shows it. One with a value written into it may hold a secret.
pub(super) fn key_name(key: &str) -> String {
    let is_plain = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte));
    if is_plain { quote(key).to_string() } else { "this key".into() }
}

const UNKNOWN_FIELD: Rule<Compared> = Rule {
    name: "unknown-field",
    actions: Actions::DENY_IN_PREVIEW,
    about: "An object has a field that its schema lacks. kubectl and Flux refuse the object, and Helm and Argo CD may \
            drop the field without a word. The message names the field that was probably meant, the level at which it \
            belongs, or its place in the other API version. A field that is neither a slip nor of the other version \
            only warns, since it may be newer than the built-in table, unless `--crds` gave the schema.",
    source: "https://github.com/kubernetes/enhancements/issues/2885",
    check: unknown_field,
};

fn unknown_field(compared: &Compared<'_>, findings: &mut Findings) {
    let object = compared.object;
    metadata::find_unknown_fields(object, findings);
    let Some((authority, root)) = compared.schema else { return };
    for refusal in compared.refusals.iter().filter(|refusal| refusal.reason == Reason::UnknownField) {
        let Some((Step::Key(key), above)) = refusal.path.split_last() else { continue };
        let (parent, field) = (field_at(object, above), field_at(object, &refusal.path));
        let is_newer = authority == Authority::BuiltIn && NEWER_FIELDS.contains(&(parent.key(), key));
        // SOPS adds its key to a file that it encrypts.
        if is_newer || is_unknown(key) || (key == "sops" && above.is_empty()) {
            continue;
        }
        let Some(schema) = schema_at(root, above) else { continue };
        let (advice, is_certain) = advise(object, root, above, key, &parent, schema);
        let is_certain = is_certain || authority == Authority::Named;
        if object.is_stored() && !is_certain {
            continue;
        }
        let advice = advice.unwrap_or_else(|| match authority {
            Authority::BuiltIn => {
                format!("unless it is newer than Cluster API {RELEASE}, check its name and indentation")
            }
            _ => "check its name and indentation against the CRD".into(),
        });
        // Only a slip of case has one right repair. Another slip may have been meant for another field.
        let respelt = schema.fields().map(capi_schema::Field::name).find(|name| is_same_word(key, name));
        let is_harmless = |meant: &&str| !WIPING_FIELDS.contains(meant) && !meant.starts_with("wipe");
        let rename = respelt.filter(is_harmless).map(|meant| Edit::rename(&field.path(), meant));
        let (key, kind, version) = (key_name(key), kind_name(&object.kind), &object.version);
        let message = format!("a {version} {kind} has no field {key} here, so it will be refused or ignored; {advice}");
        findings.add(&field.path(), message).fix_in_files(rename).only_warn_if(!is_certain);
    }
}

const REFUSED_VALUE: Rule<Compared> = Rule {
    name: "refused-value",
    actions: Actions::DENY_IN_PREVIEW,
    about: "The API server refuses a value for its type, its form or its size, or misses a required field. This covers \
            names and labels, and in Cluster API's own kinds also versions, durations and percentages. A limit or a \
            choice that another release may not have only warns. A field that is absent or empty is reported only \
            where the rest of the cluster is there, since an object alone may be a patch or an excerpt.",
    source: in_cluster_api!("core/config/crd/bases/cluster.x-k8s.io_machinedeployments.yaml"),
    check: refused_value,
};

fn refused_value(Compared { object, schema, refusals }: &Compared<'_>, findings: &mut Findings) {
    let object = *object;
    let mut report = |field: &Field<'_>, problem: &str, is_certain: bool, to: Option<ScalarType>| {
        if is_certain || !object.is_stored() {
            let finding = findings.add(&field.path(), format!("{object} will be refused: {problem}"));
            finding.fix_in_files(to.map(|to| Edit::convert(&field.path(), to))).only_warn_if(!is_certain);
        }
    };
    metadata::find_refused_values(object, &mut |field, problem, to| report(field, problem, true, to));
    values::find_malformed(object, &mut |field, problem| report(field, problem, true, None));
    let Some((authority, root)) = *schema else { return };

    let above = |refusal: &'_ Refusal| refusal.path[..refusal.path.len().saturating_sub(1)].to_vec();
    let with_unknown_key: HashSet<_> =
        refusals.iter().filter(|refusal| refusal.reason == Reason::UnknownField).map(above).collect();
    let is_whole =
        || !object.may_be_patched && (object.is_in_whole_cluster() || object.whole_clusters_in_file().next().is_some());
    for refusal in refusals {
        let field = field_at(object, &refusal.path);
        let is_reported = match refusal.reason {
            // A client-side apply drops a null.
            Reason::UnknownField | Reason::Null => false,
            // The field is probably there, under the unknown key.
            Reason::Missing => !with_unknown_key.contains(&above(refusal)) && is_whole(),
            // Converting v1beta1 drops empty values.
            Reason::Empty => authority == Authority::BuiltIn && object.version == "v1beta2" && is_whole(),
            _ => !is_unknown(field.text()),
        };
        let is_certain = match authority {
            _ if refusal.reason == Reason::WrongType => authority != Authority::InSet,
            Authority::BuiltIn => refusal.is_certain,
            // A provider's webhook may fill a required field in.
            Authority::Named => refusal.reason != Reason::Missing,
            Authority::InSet => false,
        };
        if is_reported {
            let name = match refusal.path.last() {
                Some(Step::Index(_)) => format!("this item of {}", key_name(field.key())),
                _ => key_name(field.key()),
            };
            let wanted = schema_at(root, &refusal.path).filter(|_| refusal.reason == Reason::WrongType);
            let conversion = wanted.and_then(|wanted| requoted(&field, wanted.value_type()));
            if conversion == Some(ScalarType::String) && values::wants_duration(object, &field) {
                // Quotes alone would not repair a number without its unit.
                report(&field, &format!("{name} must be {}", values::DURATION), is_certain, None);
            } else {
                report(&field, &refusal.message.replacen("this field", &name, 1), is_certain, conversion);
            }
        }
    }
}

/// The type that a value gets if only its quotes are wrong.
pub(super) fn requoted(field: &Field<'_>, wanted: Type) -> Option<ScalarType> {
    match wanted {
        // A condition's status is "True" or "False", so a bare `false` needs more than quotes.
        Type::String if field.key() == "status" && !matches!(field.text(), "True" | "False") => None,
        Type::String if !field.text().is_empty() => Some(ScalarType::String),
        Type::Integer if field.is_string() && field.count().is_some() => Some(ScalarType::Integer),
        Type::Boolean if matches!(field.text(), "true" | "false") => Some(ScalarType::Boolean),
        _ => None,
    }
}
