//! The id of a machine, or the ids of a pool.

use capi_engine::{Actions, Context, Findings, Lookup, Rule, Subject};
use capi_model::infrastructure::{is_pool_member, provider_id, provider_id_list};
use capi_model::{List, MachineGroup, Role, Text, quote_id};

use crate::flag;
use crate::forms::{self, Form};

pub(crate) const RULES: [Rule<Ids>; 7] = [
    AWS_PROVIDER_ID,
    OPENSTACK_PROVIDER_ID,
    AZURE_PROVIDER_ID,
    VSPHERE_PROVIDER_ID,
    HETZNER_PROVIDER_ID,
    UNUSUAL_PROVIDER_ID,
    CHANGED_PROVIDER_ID,
];

/// The ids in an object: its own, or those of a pool's machines.
pub(crate) struct Ids<'a> {
    context: &'a Context<'a>,
    own: Option<Text<'a>>,
    listed: Option<List<Text<'a>>>,
    old: Option<&'a str>,
}

impl Subject for Ids<'static> {
    type View<'a> = Ids<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Ids<'a>> {
        (!context.object.kind.is_template()).then(|| Ids {
            context,
            own: provider_id(context.object),
            listed: provider_id_list(context.object),
            old: context.old.and_then(provider_id).and_then(|id| id.filled()),
        })
    }
}

impl<'a> Ids<'a> {
    /// A pool can list thousands, so only the first id that gives an answer counts.
    fn first<T>(&self, answer: impl Fn(&str) -> Option<T>) -> Option<(&Text<'a>, T)> {
        self.own
            .iter()
            .chain(self.listed.as_deref().unwrap_or_default())
            .find_map(|id| Some((id, answer(id.filled()?)?)))
    }

    /// Why the id must stay as it is. A Node's id is immutable, and the policy cannot see it.
    fn reason_to_leave(&self, form: &Form, id: &str, right: &str) -> Option<&'static str> {
        let Context { object, old, is_new, .. } = self.context;
        let is_repairable =
            object.kind.role == Role::InfraMachine && object.kind.descriptor().provider_id_scheme == Some(form.scheme);
        match self.old {
            _ if self.own.is_none() || is_pool_member(object) => Some("a pool deletes machines whose id is edited"),
            _ if *is_new && (is_repairable || object.kind.role == Role::Machine) => None,
            _ if object.kind.role == Role::Machine => Some("a Machine copies it from its infrastructure machine"),
            Some(old) if is_repairable && old == right => None,
            None if is_repairable && old.is_some() && !object.metadata().is_deleting() => {
                self.kubelet_objection(id, right)
            }
            _ => Some("its Node may have this form too"),
        }
    }

    fn kubelet_objection(&self, id: &str, right: &str) -> Option<&'static str> {
        let owner = self.context.object.metadata().owner(Role::Machine)?;
        let config = match self.context.look_up(&owner.reference) {
            Lookup::Found(machine) => self.context.look_up(&MachineGroup::of(machine)?.config_ref?),
            other => other,
        };
        match config {
            Lookup::Found(config) => {
                let agrees = flag::flags_in(config).iter().any(|flag| flag::may_keep_spelling(flag.value, id, right));
                agrees.then_some("the kubelet's provider-id has this form too")
            }
            Lookup::Failed => Some("the kubelet's provider-id could not be read"),
            Lookup::Absent | Lookup::Skipped => None,
        }
    }
}

const AWS_PROVIDER_ID: Rule<Ids> = Rule {
    name: "aws-provider-id",
    actions: Actions::FIX,
    about: "An AWS or Outscale id is `aws://ZONE/ID`, while Nodes get `aws:///ZONE/ID`.",
    source: "https://github.com/outscale/cluster-api-provider-outscale/issues/259",
    check: |ids, findings| misspelt(ids, &forms::AWS, findings),
};

const OPENSTACK_PROVIDER_ID: Rule<Ids> = Rule {
    name: "openstack-provider-id",
    actions: Actions::FIX,
    about: "An OpenStack id has two or four slashes before a lone UUID, not three. A region is never added or \
            dropped.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/issues/726",
    check: |ids, findings| misspelt(ids, &forms::OPENSTACK, findings),
};

const AZURE_PROVIDER_ID: Rule<Ids> = Rule {
    name: "azure-provider-id",
    actions: Actions::FIX,
    about: "An Azure id has the wrong number of slashes, keywords in the wrong case, or capitals in its resource \
            group. The subscription and the VM's name stay as they are.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/2817",
    check: |ids, findings| misspelt(ids, &forms::AZURE, findings),
};

const VSPHERE_PROVIDER_ID: Rule<Ids> = Rule {
    name: "vsphere-provider-id",
    actions: Actions::FIX,
    about: "A vSphere id has capitals in its UUID.",
    source: "https://github.com/kubernetes/cloud-provider-vsphere/blob/60f6c5dfe/pkg/cloudprovider/vsphere/util.go",
    check: |ids, findings| misspelt(ids, &forms::VSPHERE, findings),
};

const HETZNER_PROVIDER_ID: Rule<Ids> = Rule {
    name: "hetzner-provider-id",
    actions: Actions::FIX_ON_REQUEST,
    about: "A Hetzner bare-metal id is `hcloud://bm-N`, while Hetzner's own cloud controller writes `hrobot://N`. \
            Syself's controller writes the former, so this is off by default. From provider v1.1.0, prefer the \
            HetznerCluster annotation `capi.syself.com/use-hrobot-provider-id-for-baremetal`.",
    source: "https://github.com/hetznercloud/hcloud-cloud-controller-manager/issues/702",
    check: |ids, findings| misspelt(ids, &forms::HETZNER, findings),
};

fn misspelt(ids: &Ids<'_>, form: &Form, findings: &mut Findings) {
    let Some((id, right)) = ids.first(form.respell) else { return };
    let quoted = quote_id(&right);
    match ids.reason_to_leave(form, id.text(), &right) {
        Some(reason) => findings.add(
            &id.path,
            format!("this provider ID is left as it is, since {reason}; new Nodes normally get {quoted}"),
        ),
        None => {
            let (advice, done) = (
                format!("the Node's provider ID will not match its Machine's; write {quoted}"),
                format!("the provider ID was changed to the form that its Node gets, {quoted}"),
            );
            findings.add(&id.path, advice).fix_by_setting(right, done)
        }
    };
}

const UNUSUAL_PROVIDER_ID: Rule<Ids> = Rule {
    name: "unusual-provider-id",
    actions: Actions::WARN_ONLY,
    about: "An id of a known platform has a shape that current Nodes do not get, and cannot be converted.",
    source: "https://github.com/kubernetes-sigs/cluster-api/pull/6412",
    check: unusual,
};

fn unusual(ids: &Ids<'_>, findings: &mut Findings) {
    if let Some((id, shape)) = ids.first(|id| forms::expected_shape(id).filter(|_| forms::respell(id).is_none())) {
        findings.add(
            &id.path,
            format!(
                "a Node's provider ID is normally {shape}, so this one may never match; \
                compare it with the Node's spec.providerID"
            ),
        );
    }
}

const CHANGED_PROVIDER_ID: Rule<Ids> = Rule {
    name: "changed-provider-id",
    actions: Actions::WARN_ONLY,
    about: "An update changes an id that was already set, though a Node's id never changes. Another spelling of the \
            same id does not count.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machine/machine_controller_noderef.go",
    check: changed,
};

fn changed(ids: &Ids<'_>, findings: &mut Findings) {
    let (Some(id), Some(old)) = (&ids.own, ids.old) else { return };
    let right = |id: &str| forms::respell(id).or_else(|| (forms::HETZNER.respell)(id)).unwrap_or_else(|| id.into());
    if id.filled().is_some_and(|new| new != old && right(new) != right(old)) {
        findings.add(
            &id.path,
            format!(
                "a Node keeps its provider ID for life, so the Machine loses its Node if that has {}; \
                if so, change this back",
                quote_id(old)
            ),
        );
    }
}
