//! References that lead nowhere, although what they were meant for is there.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;
use capi_schema::{is_slip, nearest};

use super::dead_ends::{Cause, DeadEnds};
use crate::kinds;
use crate::links::{Bond, Link};
use crate::set::{By, Manifest, kind_name};
use crate::unknown::are_equal;

pub(super) const RULES: [Rule<DeadEnds>; 4] = [MISSING_REFERENT, MISSING_CLUSTER, WRONG_NAMESPACE, WRONG_GROUP_OR_KIND];

/// The objects that a reference with a wrong name could mean.
fn candidates<'a>(object: Manifest<'a>, link: &Link<'a>) -> Vec<Manifest<'a>> {
    object.nearby(By::KindAndNamespace(link.kind, link.namespace)).filter(|other| other.group == link.group).collect()
}

fn nearest_of<'a>(name: &str, objects: &[Manifest<'a>]) -> Option<Manifest<'a>> {
    let meant = nearest(name, objects.iter().map(|object| &*object.name))?;
    objects.iter().copied().find(|object| object.name == meant)
}

fn report_name(findings: &mut Findings, link: &Link<'_>, outcome: &str, meant: Option<Manifest<'_>>) {
    let (kind, name) = (kind_name(link.kind), link.name.text());
    let advice = meant.map_or("add it, or correct the name".into(), |it| format!("did you mean {}?", quote(&it.name)));
    let finding =
        findings.add(&link.name.path(), format!("there is no {kind} {}, so {outcome}; {advice}", quote(name)));
    finding.subject(name);
    if let Some(meant) = meant {
        finding.also_in(meant.position, &meant.at("metadata.name").path());
    }
}

const MISSING_REFERENT: Rule<DeadEnds> = Rule {
    name: "missing-referent",
    actions: Actions::WARN,
    about: "A reference names an object that is not in the set, so its cluster or its machines wait for ever. It is \
            reported if the rest of the cluster is there, or if an object that nothing uses has nearly that name. \
            Secrets, ConfigMaps, identities and address pools often live elsewhere, so for them only a slip of one \
            letter is reported. It never denies by default, since the object may exist in the cluster already.",
    source: in_cluster_api!("core/reconcilers/machineset/machineset_controller.go"),
    check: missing_referent,
};

fn missing_referent(DeadEnds { object, links, has_live_link }: &DeadEnds<'_>, findings: &mut Findings) {
    for (link, _) in links.iter().filter(|(link, cause)| matches!(cause, Cause::Name) && link.kind != "Cluster") {
        let (name, all) = (link.name.text(), candidates(*object, link));
        let unused: Vec<_> = all.iter().copied().filter(|other| !other.is_used()).collect();
        let near = nearest_of(name, &unused);
        let is_whole = object.is_in_whole_cluster() && !object.is_stored();
        let meant = match (link.bond, unused.as_slice()) {
            (Bond::Shared, _) => match nearest_of(name, &all).filter(|other| is_slip(name, &other.name)) {
                None => continue,
                slip => slip,
            },
            _ if near.is_some() => near,
            (_, [only]) if is_whole || (*has_live_link && only.file == object.file) => Some(*only),
            // A kustomization may bring it in from elsewhere.
            _ if is_whole && !object.may_be_patched => nearest_of(name, &all),
            _ => continue,
        };
        report_name(findings, link, &format!("{object} will wait for it"), meant);
    }
}

const MISSING_CLUSTER: Rule<DeadEnds> = Rule {
    name: "missing-cluster",
    actions: Actions::WARN,
    about: "A `clusterName`, or the label with a Cluster's name, names no Cluster, so the object is never reconciled. \
            It is reported if a Cluster in its namespace has nearly that name, or if its file holds one whole cluster \
            and no other. Workers whose Cluster is kept elsewhere are not reported.",
    source: in_cluster_api!("core/reconcilers/machinedeployment/machinedeployment_controller.go"),
    check: missing_cluster,
};

fn missing_cluster(DeadEnds { object, links, .. }: &DeadEnds<'_>, findings: &mut Findings) {
    for (link, _) in links.iter().filter(|(link, cause)| matches!(cause, Cause::Name) && link.kind == "Cluster") {
        let (name, all) = (link.name.text(), candidates(*object, link));
        let near = nearest_of(name, &all).filter(|it| it.folder == object.folder || is_slip(name, &it.name));
        let in_file: Vec<_> = all.iter().filter(|cluster| cluster.file == object.file).collect();
        let only = match in_file.as_slice() {
            [only] if only.is_in_whole_cluster() || only.at("spec.topology").exists() => Some(**only),
            _ => None,
        };
        // An overlay that renames a Cluster has to give its new name here.
        if let Some(meant) = near.or(only).filter(|meant| !meant.may_be_patched || meant.file == object.file) {
            report_name(findings, link, &format!("{object} will never be reconciled"), Some(meant));
        }
    }
}

const WRONG_NAMESPACE: Rule<DeadEnds> = Rule {
    name: "wrong-namespace",
    actions: Actions::WARN,
    about: "An object and what it references are in different namespaces, so the reference finds nothing. An object \
            without a namespace counts as being in `default`; if `kubectl --namespace` gives it another, write that \
            into the file too. A namespace that is a variable, or that a kustomization sets, is not compared.",
    source: in_cluster_api!("core/webhooks/admission/cluster.go"),
    check: wrong_namespace,
};

fn wrong_namespace(DeadEnds { object, links, has_live_link }: &DeadEnds<'_>, findings: &mut Findings) {
    for link in object.parts().iter().filter(|link| link.bond == Bond::Part && !object.is_namespace_open) {
        let (written, own) = (link.field.at("namespace"), object.at("metadata.namespace"));
        let is_apart = written.known().zip(own.known()).is_some_and(|(written, own)| written != own);
        if let Some(other) = link.found().filter(|other| is_apart && other.namespace == written.text()) {
            let message = format!(
                "Cluster API does not follow a reference into another namespace; \
                 move {other} to {}, and remove this line",
                quote(own.text())
            );
            findings.add(&written.path(), message).also_in(other.position, &other.at("metadata.namespace").path());
        }
    }
    let mut is_own_reported = false;
    for (link, cause) in links {
        let Cause::OtherNamespace(other) = *cause else { continue };
        let (wanted, actual) = (quote(link.namespace), quote(&other.namespace));
        let (written, own) = (link.field.at("namespace"), object.at("metadata.namespace"));
        let is_written_apart = written.exists() && are_equal(written.text(), &object.namespace) == Some(false);
        let (field, advice) = if is_written_apart {
            (written, format!("write {actual} here"))
        } else if link.bond == Bond::Shared || *has_live_link {
            (link.name.clone(), format!("move it to {wanted}"))
        } else if std::mem::replace(&mut is_own_reported, true) {
            continue;
        } else {
            (own, "put both in one namespace".into())
        };
        let message =
            format!("{object} will not find {other} in the namespace {wanted}, since that is in {actual}; {advice}");
        let finding = findings.add(&field.path(), message).subject(&other.name);
        finding.also_in(other.position, &other.at("metadata.namespace").path());
    }
}

const WRONG_GROUP_OR_KIND: Rule<DeadEnds> = Rule {
    name: "wrong-group-or-kind",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A reference has the right name, but the wrong API group or kind. A common cause is a version left in the \
            `apiGroup` of v1beta2. It only warns if such a group and kind exist, since such an object may then exist \
            too. A template kind in place of a plain one is left to `reference-kind`.",
    source: in_cluster_api!("controllers/external/util.go"),
    check: wrong_group_or_kind,
};

fn wrong_group_or_kind(DeadEnds { object, links, .. }: &DeadEnds<'_>, findings: &mut Findings) {
    for link in object.parts() {
        // Kubernetes takes an `apiVersion` without a slash for a version of its own core group.
        let field = link.field.at("apiVersion");
        if let Some(other) = link.found().filter(|other| field.known() == Some(&*other.group)) {
            let meant = other.at("apiVersion");
            let message = format!(
                "this apiVersion has no version after its group, so {object} will not find {other}; write {}",
                quote(meant.text())
            );
            findings.add(&field.path(), message).only_warn_if(true).also_in(other.position, &meant.path());
        }
    }
    for (link, cause) in links {
        let (group, kind, other) = match *cause {
            Cause::Impossible(group, kind) => (group, kind, None),
            Cause::OtherType(other) => (&*other.member().group, &*other.member().kind, Some(other)),
            _ => continue,
        };
        let (field, written, meant) = match link.kind == kind {
            true => (
                link.field.first(&["apiVersion", "apiGroup"]),
                format!("group {}", quote(link.group)),
                quote(group).to_string(),
            ),
            false => (link.field.at("kind"), format!("kind {}", quote(link.kind)), kind_name(kind)),
        };
        // A reference without a group is one that the schema's rules report.
        if !field.exists() {
            continue;
        }
        let name = quote(link.name.text());
        let advice = match other {
            Some(_) => format!("the object of that name has {meant}, so make the two agree"),
            None => format!("use {meant}"),
        };
        let message = format!("nothing called {name} has the {written}, so {object} will wait for it; {advice}");
        let may_exist =
            link.group.is_empty() || kinds::is_known(link.group, link.kind) || !kinds::is_known(group, kind);
        let finding = findings.add(&field.path(), message).only_warn_if(may_exist);
        if let Some(other) = other {
            finding.also_in(other.position, &other.at(if link.kind == kind { "apiVersion" } else { "kind" }).path());
        }
    }
}
