//! Values of the kubelet's `provider-id` flag, which hold placeholders that are filled in on the node.

use capi_model::kubeadm::Arg;
use capi_model::{Bootstrap, Object, split_outside_placeholders};

use crate::forms::{self, AWS_SHAPE, is_aws_instance, is_aws_zone, split_scheme};

/// The flag, wherever a bootstrap config or control plane sets it.
pub(crate) fn flags_in<'a>(object: &'a Object<'a>) -> Vec<Arg<'a>> {
    let blocks = Bootstrap::of(object).into_iter().flat_map(|config| config.kubelet_flags());
    // Of a repeated flag, the kubelet takes the last.
    let flags = blocks.filter_map(|args| args.into_iter().rfind(|arg| arg.name == "provider-id"));
    flags.filter(|flag| !flag.value.is_empty()).collect()
}

/// Why a value will not match the id that a current provider gives the machine.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// It is misspelt, and this is the right value.
    Spelling(String),
    /// It lacks a slash, unless its placeholder brings one.
    MaybeSlash(&'static str),
    /// It has another shape than this.
    Shape(&'static str),
}

pub(crate) fn mismatch(value: &str) -> Option<Mismatch> {
    if !may_be_filled_in(value) {
        return forms::respell(value)
            .map(Mismatch::Spelling)
            .or_else(|| forms::expected_shape(value).map(Mismatch::Shape));
    }
    let (scheme, rest) = split_scheme(value)?;
    let path = rest.trim_start_matches('/');
    let slashes = 2 + rest.len() - path.len();
    let respelt = || Some(Mismatch::Spelling(format!("{scheme}:///{path}")));
    let is = |segment: &str, literal: fn(&str) -> bool| may_be_filled_in(segment) || literal(segment);
    let segments: Vec<_> = split_outside_placeholders(path, '/').collect();
    match (scheme, slashes, segments.as_slice()) {
        ("osc", ..) => Some(Mismatch::Shape(AWS_SHAPE)),
        ("aws", 2, [zone, instance]) if is(zone, is_aws_zone) && is(instance, is_aws_instance) => respelt(),
        ("aws", _, [only]) if stands_for_instance(only) => Some(Mismatch::Shape(AWS_SHAPE)),
        ("aws", 2, [_]) => Some(Mismatch::MaybeSlash(AWS_SHAPE)),
        ("openstack", 2 | 4, [only]) if stands_for_instance(only) => respelt(),
        ("openstack", 2 | 4, [_]) => Some(Mismatch::MaybeSlash("openstack:///UUID")),
        ("azure", 2 | 4, ["subscriptions", ..]) => respelt(),
        _ => None,
    }
}

/// Whether a kubelet with this flag may give its Node the id `written`, and not `respelt`.
pub(crate) fn may_keep_spelling(value: &str, written: &str, respelt: &str) -> bool {
    let literal_start = value.split(['{', '$', '\'', '"', '@']).next().unwrap_or_default();
    let scheme = |id| split_scheme(id).map(|(scheme, _)| scheme);
    (written.starts_with(literal_start) && !respelt.starts_with(literal_start))
        || (scheme(value) == scheme(written)
            && matches!(mismatch(value), Some(Mismatch::Spelling(_) | Mismatch::MaybeSlash(_))))
}

/// Whether something on the node, or the provider, is evidently meant to fill part of the value in. A provider
/// ID has no word in capitals, so here such a word is a placeholder too.
pub(crate) fn may_be_filled_in(value: &str) -> bool {
    let is_capitalised_word = |word: &str| {
        word.len() > 1
            && word.contains(|c: char| c.is_ascii_uppercase())
            && word.chars().all(|c| c.is_ascii_uppercase() || c == '_')
    };
    capi_model::has_placeholder(value) || value.split(['/', ':']).any(is_capitalised_word)
}

fn stands_for_instance(segment: &str) -> bool {
    let name = segment.to_ascii_lowercase().replace('-', "_");
    ["instance_id", "instance_uuid", "meta_data.uuid"].iter().any(|word| name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_slashes_after_the_scheme_change() {
        for (value, right) in [
            ("aws://eu-west-2a/'{{ v1.instance_id }}'", "aws:///eu-west-2a/'{{ v1.instance_id }}'"),
            ("aws://{{ z | replace('/', '') }}/${ID}", "aws:///{{ z | replace('/', '') }}/${ID}"),
            ("openstack://'{{ instance_id }}'", "openstack:///'{{ instance_id }}'"),
        ] {
            assert_eq!(mismatch(value), Some(Mismatch::Spelling(right.into())));
        }
    }

    #[test]
    fn providers_own_values_match() {
        for value in [
            "aws:///'{{ ds.meta_data.placement.availability_zone }}'/'{{ ds.meta_data.instance_id }}'",
            "openstack:///${COREOS_OPENSTACK_INSTANCE_UUID}",
            "openstack://region-a/'{{ instance_id }}'",
            "metal3://{{ ds.meta_data.providerid }}",
            "oci://{{ ds[\"id\"] }}",
            "${PROVIDER_ID}",
            "PROVIDER_ID",
        ] {
            assert_eq!(mismatch(value), None, "{value}");
        }
    }
}
