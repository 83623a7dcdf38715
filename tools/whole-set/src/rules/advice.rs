//! What the author of an unknown field probably meant.

use capi_schema::{Schema, Step, is_slip, nearest, schema_of};

use super::fields::{field_at, schema_at};
use super::moved;
use crate::field::Field;
use crate::set::Manifest;

/// What to write in place of an unknown key, and whether that shows the key to be a fault in every release.
pub(super) fn advise(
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
