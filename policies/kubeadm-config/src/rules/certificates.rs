//! The rollout that renews a control plane's certificates.

use capi_engine::{Actions, Findings, Rule};

use crate::own::OwnConfig;

const DEFAULT_VALIDITY_DAYS: i64 = 365;

pub(super) const ENDLESS_ROLLOUT: Rule<OwnConfig> = Rule {
    name: "endless-rollout",
    actions: Actions::WARN,
    about: "`certificatesExpiryDays` is a year or more, so each new control plane machine is due for replacement at \
            once. It passes if `certificateValidityPeriodDays` is set, since Cluster API then compares the two itself. \
            A kubeadm that was built to sign for longer needs an exemption.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/util/collections/machine_filters.go",
    check: endless_rollout,
};

fn endless_rollout(config: &OwnConfig<'_>, findings: &mut Findings) {
    let Some(cluster) = &config.setup.kubeadm.cluster else { return };
    let validity = &cluster.certificate_validity_period_days;
    for block in ["rollout.before", "rolloutBefore"] {
        let days = config.bootstrap.object.fields().descend(block).integer("certificatesExpiryDays");
        if days.value >= Some(DEFAULT_VALIDITY_DAYS) && validity.value.is_none() && !config.may_be_completed() {
            let message = "certificates last 365 days, so each new machine will be replaced at once; write how many \
                           days before their expiry to roll, such as 30";
            findings.add(&days.path, message).also_at(&validity.path);
        }
    }
}
