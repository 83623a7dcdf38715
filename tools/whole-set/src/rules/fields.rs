//! Objects that do not fit their schema.

use std::collections::HashSet;

use capi_engine::{Actions, Context, Edit, Findings, Rule, Subject};
use capi_model::quote;
use capi_schema::{RELEASE, Reason, Refusal, Schema, Step, is_slip, nearest, refusals_under, schema_of};

use super::{metadata, moved, values};
use crate::field::Field;
use crate::schemas::Authority;
use crate::set::{Manifest, kind_name};
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Compared>; 2] = [UNKNOWN_FIELD, REFUSED_VALUE];

/// The fields that Cluster API gained after the release of the table, each with the key above it.
const NEWER_FIELDS: &[(&str, &str)] = &[("files", "contentFormat")];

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
            let value = schemas.first().and_then(|_| serde_json::to_value(&*object.node).ok()).unwrap_or_default();
            let results = schemas.into_iter().map(|schema| (Some(schema), refusals_under(schema.1, &value)));
            let (schema, refusals) = results.min_by_key(|(_, refusals)| refusals.len()).unwrap_or_default();
            Compared { object, schema, refusals }
        })
    }
}

fn field_at<'a>(object: Manifest<'a>, path: &'a [Step]) -> Field<'a> {
    path.iter().fold(object.at(""), |field, step| match step {
        Step::Key(key) => field.entry(key),
        Step::Index(index) => field.item(*index),
    })
}

fn schema_at(root: Schema, path: &[Step]) -> Option<Schema> {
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
        let mut slips = schema.fields().map(capi_schema::Field::name).filter(|name| is_slip(key, name));
        let rename = slips.next().filter(|_| slips.next().is_none()).map(|meant| Edit::rename(&field.path(), meant));
        let is_of_other_version = advice.starts_with("it belongs");
        let (key, kind, version) = (key_name(key), kind_name(&object.kind), &object.version);
        let message = format!("a {version} {kind} has no field {key} here, so it will be refused or ignored; {advice}");
        findings
            .add(&field.path(), message)
            .fix_in_files(rename.filter(|_| !is_of_other_version))
            .only_warn_if(!is_certain);
    }
}

/// What to write in place of an unknown key, and whether that shows the key to be a fault in every release.
fn advise(
    object: Manifest<'_>,
    root: Schema,
    above: &[Step],
    key: &str,
    parent: &Field<'_>,
    schema: Schema,
) -> (Option<String>, bool) {
    let exists = |dotted: &str| dotted.split('.').try_fold(schema, Schema::field).is_some();
    let other_version = if object.version == "v1beta1" { "v1beta2" } else { "v1beta1" };
    if let Some(other) = schema_of(&format!("{}/{other_version}", object.group), &object.kind) {
        let is_in_other = schema_at(other, above).is_some_and(|parent| parent.field(key).is_some());
        if other_version == "v1beta1" {
            let advice = moved::advice_for_v1beta2(parent.key(), key, exists);
            if is_in_other || advice.is_some() {
                let advice = advice.unwrap_or("v1beta2 has dropped it, so remove it".into());
                return (Some(format!("it belongs to v1beta1: {advice}")), true);
            }
        } else if is_in_other {
            let names = moved::earlier_names(key, exists).join(" or ");
            let remedy =
                if names.is_empty() { "write it in the form of v1beta1".into() } else { format!("use {names}") };
            return (Some(format!("it belongs to v1beta2: {remedy}, or convert the whole object")), true);
        }
    }
    let meant = nearest(key, schema.fields().map(capi_schema::Field::name));
    let did_you_mean = |meant: &str| format!("did you mean \"{meant}\"?");
    if let Some(meant) = meant.filter(|meant| is_slip(key, meant)) {
        return (Some(did_you_mean(meant)), true);
    }
    (level_of(object, root, above, key).map(|level| format!("move it to {level}")).or(meant.map(did_you_mean)), false)
}

/// The nearest other place in the object that has a field of this name, as when it is indented wrongly.
fn level_of(object: Manifest<'_>, root: Schema, above: &[Step], key: &str) -> Option<String> {
    let mut best: Option<(usize, String)> = None;
    for levels_up in 0..=above.len().min(3) {
        let start = &above[..above.len() - levels_up];
        let mut places = vec![(field_at(object, start).path().to_string(), schema_at(root, start)?)];
        for distance in levels_up..=3 {
            let found = places.iter().find(|(_, schema)| schema.field(key).is_some());
            if let Some((path, _)) = found.filter(|_| best.as_ref().is_none_or(|best| distance < best.0)) {
                best = Some((distance, format!("{path}.{key}").trim_start_matches('.').into()));
            }
            let below = |(path, schema): &(String, Schema)| {
                Vec::from_iter(schema.fields().map(|field| (format!("{path}.{}", field.name()), field.schema())))
            };
            places = places.iter().flat_map(below).collect();
        }
    }
    best.map(|(_, path)| path)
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
    let mut report = |field: &Field<'_>, problem: &str, is_certain: bool| {
        if is_certain || !object.is_stored() {
            findings.add(&field.path(), format!("{object} will be refused: {problem}")).only_warn_if(!is_certain);
        }
    };
    metadata::find_refused_values(object, &mut |field, problem| report(field, problem, true));
    values::find_malformed(object, &mut |field, problem| report(field, problem, true));
    let Some((authority, _)) = *schema else { return };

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
            report(&field, &refusal.message.replacen("this field", &name, 1), is_certain);
        }
    }
}
