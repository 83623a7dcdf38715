//! Image names that kubeadm puts together, and that the public registries do not have.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::{Release, Version, quote};

use crate::own::{OwnConfig, is_placeholder};

const DEFAULT_REGISTRY: &str = "registry.k8s.io";
/// The repositories from which kubeadm pulls `registry.k8s.io/coredns/coredns`.
const DEFAULT_COREDNS: [&str; 2] = [DEFAULT_REGISTRY, "registry.k8s.io/coredns"];
/// Whole names of public images, to which kubeadm would add the last part again.
const WHOLE_NAMES: [&str; 5] = [
    "registry.k8s.io/coredns/coredns",
    "docker.io/coredns/coredns",
    "registry.k8s.io/etcd",
    "quay.io/coreos/etcd",
    "gcr.io/etcd-development/etcd",
];

pub(super) const MISSING_IMAGE: Rule<OwnConfig> = Rule {
    name: "missing-image",
    actions: Actions::WARN,
    about: "The image that kubeadm will pull for CoreDNS or etcd does not exist in its public registry. From 1.8, \
            CoreDNS's tags in `registry.k8s.io` start with `v`. kubeadm adds the image's name to `imageRepository` \
            itself. Any other registry passes, since a mirror may name its images as it likes.",
    source: "https://github.com/kubernetes/test-infra/pull/21778",
    check: missing_image,
};

fn missing_image(config: &OwnConfig<'_>, findings: &mut Findings) {
    let Some(cluster) = &config.setup.kubeadm.cluster else { return };
    let [common, dns, _] = &cluster.image_repositories;
    for repository in cluster.image_repositories.iter().filter(|each| WHOLE_NAMES.contains(&each.text())) {
        let parent = repository.text().rsplit_once('/').unwrap_or_default().0;
        let message = format!("kubeadm adds the image's name itself, so the pull will fail; write {}", quote(parent));
        findings.add(&repository.path, message).fix_in_files([Edit::set(&repository.path, parent)]);
    }
    let tag = config.spec().descend("clusterConfiguration.dns").text("imageTag");
    let lacks_v = tag.text().starts_with(|first: char| first.is_ascii_digit())
        && Version::parse(tag.text()).is_some_and(|version| version.release >= Release::v1(8));
    let repository = dns.filled().or(common.filled()).unwrap_or(DEFAULT_REGISTRY);
    if lacks_v && DEFAULT_COREDNS.contains(&repository) && !is_placeholder(tag.text()) && !config.may_be_completed() {
        let right = format!("v{}", tag.text());
        let message = format!(
            "{DEFAULT_REGISTRY} has no CoreDNS with this tag, so the cluster will have no DNS; write {}",
            quote(&right)
        );
        findings
            .add(&tag.path, message)
            .also_at(&dns.path)
            .also_at(&common.path)
            .fix_in_files([Edit::set(&tag.path, right)]);
    }
}
