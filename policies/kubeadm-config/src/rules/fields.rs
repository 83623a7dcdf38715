//! Fields of kubeadm's own configuration.

use capi_engine::{Actions, Edit, Findings, Rule, Setting, Shape};
use capi_model::{Bootstrap, Path, quote};

use crate::facts::{KUBEADM_GATES, Source, phases, removed_in};
use crate::setup::Setup;
use crate::syntax::same_word;

const PULL_POLICIES: &[&str] = &["Always", "IfNotPresent", "Never"];
const DEFAULT_PULL_POLICY: &str = "IfNotPresent";
/// The releases from which Cluster API writes kubeadm's v1beta3 and v1beta4 formats.
const V1BETA3: u32 = 22;
const V1BETA4: u32 = 31;

pub(crate) const ALLOWED_IMAGE_PULL_POLICIES: Setting = Setting {
    name: "allowedImagePullPolicies",
    about: "The values that `imagePullPolicy` may have; an absent one counts as `IfNotPresent`. An empty list allows \
            all three.",
    shape: Shape::List(&[]),
    expects: "Always, IfNotPresent or Never",
    accepts: |text| PULL_POLICIES.contains(&text),
    pattern: "^(Always|IfNotPresent|Never)$",
};

pub(super) const IMAGE_PULL_POLICY: Rule<Setup> = Rule {
    name: "image-pull-policy",
    actions: Actions::DENY,
    about: "`nodeRegistration.imagePullPolicy` is not one of the three values, or not one that the site allows. \
            It is never changed for you, since that would replace machines.",
    source: "https://github.com/kubernetes-sigs/cluster-api/pull/7772",
    check: image_pull_policy,
};

fn image_pull_policy(setup: &Setup<'_>, findings: &mut Findings) {
    let configured = setup.context.settings.get(&ALLOWED_IMAGE_PULL_POLICIES);
    let allowed = if configured.is_empty() { PULL_POLICIES } else { &configured };
    let unused = setup
        .kubeadm
        .unused_init
        .iter()
        .filter(|node| node.image_pull_policy.filled().is_some_and(|value| !PULL_POLICIES.contains(&value)));
    for field in unused.chain(&setup.kubeadm.nodes).map(|node| &node.image_pull_policy) {
        let value = field.filled().unwrap_or(DEFAULT_PULL_POLICY);
        if !allowed.contains(&value) {
            let what =
                if field.filled().is_some() { quote(value).to_string() } else { format!("the default, {value},") };
            findings
                .add(&field.path, format!("{what} is not allowed as imagePullPolicy; use {}", allowed.join(" or ")))
                .subject(value)
                .fix_in_files(same_word(value, allowed).map(|meant| Edit::set(&field.path, meant)));
        }
    }
}

pub(super) const KUBEADM_FEATURE_GATE: Rule<Setup> = Rule {
    name: "kubeadm-feature-gate",
    actions: Actions::DENY,
    about: "`clusterConfiguration.featureGates` has a gate that this version of kubeadm does not know. Its value \
            does not matter. A gate that the policy does not know either only warns. So does any gate on a control \
            plane that is already running, since `kubeadm join` does not check them.",
    source: "https://github.com/aws/eks-anywhere/pull/9789",
    check: kubeadm_feature_gate,
};

fn kubeadm_feature_gate(setup: &Setup<'_>, findings: &mut Findings) {
    for (name, gate) in setup.kubeadm.cluster.iter().flat_map(|cluster| cluster.feature_gates.iter()) {
        match KUBEADM_GATES.iter().find(|row| row.0 == *name) {
            None => {
                let message = "kubeadm has no feature gate of this name, and stops; \
                    put a component's gate in its feature-gates flag";
                findings.add(&gate.path, message).subject(*name).only_warn_if(true);
            }
            Some(&(_, first, ..)) if setup.is_before(first) => {
                setup.report(
                    findings,
                    &gate.path,
                    name,
                    format!("kubeadm refuses this feature gate before 1.{first}; remove it"),
                );
            }
            Some(&(_, _, Some(gone), source)) if setup.is_from(gone) => {
                let message = format!("kubeadm refuses this feature gate from 1.{gone}, even when false; remove it");
                setup.report(findings, &gate.path, name, message).only_warn_if(matches!(source, Source::Draft(_)));
            }
            Some(_) => {}
        }
    }
}

pub(super) const KEY_ALGORITHM: Rule<Setup> = Rule {
    name: "key-algorithm",
    actions: Actions::DENY,
    about: "`encryptionAlgorithm` is `ECDSA-P384`, which the CRD allows and kubeadm 1.31 to 1.33 refuse.",
    source: "https://github.com/kubernetes/kubernetes/pull/131677",
    check: key_algorithm,
};

fn key_algorithm(setup: &Setup<'_>, findings: &mut Findings) {
    let Some(algorithm) = setup.kubeadm.cluster.as_ref().map(|cluster| &cluster.encryption_algorithm) else { return };
    if algorithm.text() == "ECDSA-P384" && setup.is_from(V1BETA4) && setup.is_before(34) {
        setup.report(findings, &algorithm.path, "", "kubeadm refuses ECDSA-P384 before 1.34; use ECDSA-P256".into());
    }
}

pub(super) const REMOVED_PHASE: Rule<Setup> = Rule {
    name: "removed-phase",
    actions: Actions::DENY,
    about: "`skipPhases` names a phase that this version of kubeadm no longer has.",
    source: "https://github.com/kubernetes/kubernetes/pull/124373",
    check: removed_phase,
};

fn removed_phase(setup: &Setup<'_>, findings: &mut Findings) {
    for node in &setup.kubeadm.nodes {
        for phase in node.skip_phases.iter() {
            if let Some(since) = removed_in(phases(node.stage), phase.text()).filter(|since| setup.is_from(*since)) {
                setup.report(
                    findings,
                    &phase.path,
                    phase.text(),
                    format!("kubeadm no longer has the phase {} from 1.{since}, and stops; remove it", phase.text()),
                );
            }
        }
    }
}

pub(super) const DROPPED_FIELD: Rule<Setup> = Rule {
    name: "dropped-field",
    actions: Actions::WARN,
    about: "A field has no place in the kubeadm format of this version, so Cluster API drops it. Below 1.22 that \
            is `imagePullPolicy`, `patches` and `skipPhases`. Below 1.31 it is `imagePullSerial`, `extraEnvs`, \
            `certificateValidityPeriodDays`, `encryptionAlgorithm` and most `timeouts`.",
    source: "https://github.com/kubernetes-sigs/cluster-api/tree/v1.14.0/bootstrap/kubeadm/pkg/types/upstreamv1beta3",
    check: dropped_field,
};

fn dropped_field(setup: &Setup<'_>, findings: &mut Findings) {
    let mut check = |is_set: bool, path: &Path, name: &str, needs: u32| {
        if is_set && setup.is_before(needs) {
            setup.report(
                findings,
                path,
                name,
                format!("{name} is dropped before Kubernetes 1.{needs}, and has no effect; remove it, or upgrade"),
            );
        }
    };
    for node in &setup.kubeadm.nodes {
        let (policy, serial, patches) = (&node.image_pull_policy, &node.image_pull_serial, &node.patches_directory);
        // Cluster API may have written the default itself.
        check(matches!(policy.text(), "Always" | "Never"), &policy.path, "imagePullPolicy", V1BETA3);
        check(patches.filled().is_some(), &patches.path, "patches", V1BETA3);
        check(!node.skip_phases.is_empty(), &node.skip_phases.path, "skipPhases", V1BETA3);
        check(serial.value == Some(false), &serial.path, "imagePullSerial", V1BETA4);
        node.v1beta4_timeouts.iter().for_each(|timeout| check(true, &timeout.path, "this timeout", V1BETA4));
    }
    let Some(cluster) = &setup.kubeadm.cluster else { return };
    let (days, algorithm) = (&cluster.certificate_validity_period_days, &cluster.encryption_algorithm);
    check(days.value.is_some_and(|days| days != 0), &days.path, "this period", V1BETA4);
    check(algorithm.filled().is_some(), &algorithm.path, "kubeadm's algorithm", V1BETA4);
    cluster
        .components
        .iter()
        .for_each(|program| check(!program.extra_envs.is_empty(), &program.extra_envs.path, "extraEnvs", V1BETA4));
}

pub(super) const FROZEN_REGISTRY: Rule<Setup> = Rule {
    name: "frozen-registry",
    actions: Actions::WARN,
    about: "An `imageRepository` is `k8s.gcr.io`, which is frozen, and where kubeadm looks for CoreDNS in vain.",
    source: "https://github.com/kubernetes/kubernetes/issues/112131",
    check: frozen_registry,
};

fn frozen_registry(setup: &Setup<'_>, findings: &mut Findings) {
    let repositories = setup.kubeadm.cluster.iter().flat_map(|cluster| &cluster.image_repositories);
    for repository in repositories.filter(|repository| repository.text().split('/').next() == Some("k8s.gcr.io")) {
        // A file or a command that names the registry may set up a mirror of it.
        let names_it = |text: &str| text.contains("k8s.gcr.io");
        let has_mirror =
            Bootstrap::of(setup.context.object).is_none_or(|config| config.early_texts().into_iter().any(names_it));
        findings
            .add(&repository.path, "the registry k8s.gcr.io is frozen, and pulls from it can fail; use registry.k8s.io")
            .fix_in_files((!has_mirror).then(|| Edit::respell(&repository.path, "k8s.gcr.io", "registry.k8s.io")));
    }
}
