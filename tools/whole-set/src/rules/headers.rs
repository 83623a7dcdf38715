//! Kinds and API versions that no API server has.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, quote};
use capi_schema::{RELEASE, is_slip};

use crate::kinds::{self, CORE};
use crate::schemas::Authority;
use crate::set::Manifest;

pub(super) const RULES: [Rule<Manifest>; 2] = [UNKNOWN_KIND, WRONG_API_VERSION];

const UNKNOWN_KIND: Rule<Manifest> = Rule {
    name: "unknown-kind",
    actions: Actions::DENY_IN_PREVIEW,
    about: "An object's kind is misspelt, so the API server refuses it and no other rule checks it. A provider may \
            have kinds that are not known here, so in its groups only a slip of one letter is reported. A kind that \
            is like no other only warns, since it may be newer. A kind that a CRD defines is always known.",
    source: in_cluster_api!("core/config/crd/kustomization.yaml"),
    check: unknown_kind,
};

fn unknown_kind(object: &Manifest<'_>, findings: &mut Findings) {
    let (group, kind) = (&*object.group, object.at("kind"));
    let Some(name) = kind.known() else { return };
    let is_defined = kinds::groups_of(name).next().is_some() || object.set.schemas.served(group, name).is_some();
    if is_defined || object.is_stored() || !kinds::is_of_cluster_api(group) {
        return;
    }
    let in_crds = || object.set.schemas.kinds_in(group).find(|known| is_slip(name, known));
    let (message, is_in_doubt) = match kinds::meant_kind(group, name).or_else(in_crds) {
        Some(meant) => {
            let message =
                format!("there is no kind {}, so this object will be refused; did you mean {meant}?", quote(name));
            (message, !is_slip(name, meant))
        }
        None if group == CORE && !object.version.contains("alpha") => {
            let advice = "unless a newer release has it, check the kind and its apiVersion";
            (format!("Cluster API {RELEASE} has no kind {} in {CORE}; {advice}", quote(name)), true)
        }
        None => return,
    };
    findings.add(&kind.path(), message).only_warn_if(is_in_doubt);
}

const WRONG_API_VERSION: Rule<Manifest> = Rule {
    name: "wrong-api-version",
    actions: Actions::DENY_IN_PREVIEW,
    about: "An object's `apiVersion` has the wrong group for its kind, or a version that is misspelt or not served. \
            A provider's version is compared only with its CRD, where one is at hand. The kinds that the policies \
            judge in Cluster API's own groups are left to `unknown-api-version`.",
    source: in_cluster_api!("docs/book/src/reference/versions.md"),
    check: wrong_api_version,
};

fn wrong_api_version(object: &Manifest<'_>, findings: &mut Findings) {
    let (group, kind, version) = (&*object.group, &*object.kind, &*object.version);
    let field = object.at("apiVersion");
    // Before v1alpha2, Cluster API had this group, and other projects still use it.
    let is_first_api = field.text() == "cluster.k8s.io/v1alpha1";
    if field.known().is_none() || object.is_stored() || is_first_api {
        return;
    }
    let served = object.set.schemas.served(group, kind);
    if served.is_none()
        && !kinds::is_known(group, kind)
        && let Some(meant) = kinds::groups_of(kind).next()
    {
        // Another provider may have a group of its own for a kind of the same name.
        let is_other_group = !kinds::is_known_group(group) && !is_slip(group, meant) && group.ends_with(CORE);
        if is_other_group || group.ends_with("metal3.io") {
            return;
        }
        let message =
            format!("{kind} is not in the group {}, so this object will be refused; use {meant}", quote(group));
        // A provider's kinds may move between groups, or be in two.
        let is_own =
            kinds::versions_of(meant, kind).is_some() || Kind::find_any(meant, kind).is_some_and(Kind::is_built_in);
        findings.add(&field.path(), message).subject("group").only_warn_if(!is_own && kinds::is_known_group(group));
        return;
    }
    let known = Kind::find_any(group, kind);
    let own = kinds::versions_of(group, kind);
    let (choices, is_certain) = match (served, own) {
        (Some((Authority::Named, versions)), _) => (versions, true),
        _ if known.is_some_and(Kind::is_built_in) => return,
        (_, Some(versions)) => (versions.to_vec(), false),
        (Some((_, versions)), _) => (versions, false),
        _ if kinds::is_version(version) => return,
        _ => (known.map_or(&[][..], Kind::versions).to_vec(), true),
    };
    if !choices.contains(&version) {
        let advice = match choices.as_slice() {
            [] => "write a version such as v1beta1 after the group".into(),
            _ => format!("use {}", choices.join(" or ")),
        };
        let message =
            format!("{object} will be refused, since its kind has no API version {}; {advice}", quote(version));
        findings.add(&field.path(), message).only_warn_if(!is_certain && kinds::is_version(version));
    }
}
