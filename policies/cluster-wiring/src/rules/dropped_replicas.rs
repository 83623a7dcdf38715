//! An update that removes `replicas`, after which Cluster API falls back to one machine.

use std::collections::BTreeMap;

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{
    Field, MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION, Node, Object, Path, REPLICAS_MANAGED_BY_ANNOTATION, Role,
};

pub(crate) const RULES: [Rule<Update>; 1] = [DROPPED_REPLICAS];

pub(crate) struct Update<'a> {
    old: &'a Object<'a>,
    new: &'a Object<'a>,
}

impl Subject for Update<'static> {
    type View<'a> = Update<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Update<'a>> {
        // At admission Cluster API has already filled in the field, anywhere but in a topology.
        let can_tell = context.object.kind.role == Role::Cluster || context.is_offline();
        context.old.filter(|_| can_tell).map(|old| Update { old, new: context.object })
    }
}

const DROPPED_REPLICAS: Rule<Update> = Rule {
    name: "dropped-replicas",
    actions: Actions::WARN,
    about: "An update removes `replicas` from running machines, and Cluster API falls back to one. It passes with both \
            of the autoscaler's size annotations, on a pool with `replicas-managed-by`, and when a Cluster changes its \
            class. Outside a topology only `capi-check --old` can see it. If another field manager owns `replicas` \
            too, the value stays.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/core/webhooks/admission/machinedeployment.go",
    check: dropped_replicas,
};

fn dropped_replicas(Update { old, new }: &Update<'_>, findings: &mut Findings) {
    let mut report = |before: Option<i64>, after: Field<i64>, at: &Path, name: &str, remedy: &str| {
        if let Some(count) = before.filter(|count| *count > 1 && after.value.is_none()) {
            let message = format!("without replicas, these {count} machines will shrink to one; {remedy}");
            findings.add(at, message).also_at(&after.path).subject(name);
        }
    };
    let (keep, or_annotate) = ("keep the field", "keep the field, or add both of the autoscaler's size annotations");
    let (before, after) = (old.fields(), new.fields());
    match new.kind.role {
        Role::MachineDeployment | Role::MachinePool | Role::ControlPlane => {
            let is_control_plane = new.kind.role == Role::ControlPlane;
            if (is_control_plane && new.kind.is_kubeadm())
                || (!is_control_plane && !is_scaled(|key| new.metadata().annotation(key).value.is_some()))
            {
                let remedy = if is_control_plane { keep } else { or_annotate };
                report(before.integer("replicas").value, after.integer("replicas"), &after.path(), "", remedy);
            }
        }
        Role::Cluster => {
            let (before, after) = (before.child("topology"), after.child("topology"));
            if !after.exists() || class_of(&before) != class_of(&after) {
                return;
            }
            let servers = after.child("controlPlane");
            report(
                before.child("controlPlane").integer("replicas").value,
                servers.integer("replicas"),
                &servers.path(),
                "",
                keep,
            );
            for list in ["machineDeployments", "machinePools"] {
                let counts =
                    before.child("workers").list(list, |it| (it.text("name").text(), it.integer("replicas").value));
                let counts: BTreeMap<_, _> = counts.iter().copied().collect();
                for entry in after.child("workers").list(list, |entry| entry).iter() {
                    let (name, annotations) = (entry.text("name").text(), entry.descend("metadata.annotations"));
                    if !is_scaled(|key| annotations.entry(key).value.is_some()) {
                        let count = counts.get(name).copied().flatten();
                        report(count, entry.integer("replicas"), &entry.path(), name, or_annotate);
                    }
                }
            }
        }
        _ => {}
    }
}

fn is_scaled(has_annotation: impl Fn(&str) -> bool) -> bool {
    (has_annotation(MIN_SIZE_ANNOTATION) && has_annotation(MAX_SIZE_ANNOTATION))
        || has_annotation(REPLICAS_MANAGED_BY_ANNOTATION)
}

fn class_of<'a>(topology: &Node<'a>) -> Option<&'a str> {
    topology.child("classRef").text("name").filled().or(topology.text("class").filled())
}
