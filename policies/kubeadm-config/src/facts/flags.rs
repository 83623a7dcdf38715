//! Flags that a program refuses, whatever their value.

use capi_model::kubeadm::Component::{self, ApiServer, ControllerManager, Kubelet, Scheduler};

use super::Source::{self, Draft, Notes, Programs};

/// Flags that went in one release.
#[derive(Debug)]
pub struct RemovedFlags {
    /// The programs that lost them.
    pub components: &'static [Component],
    /// The first release that refuses them.
    pub since: u32,
    /// The evidence.
    pub source: Source,
    /// Their names.
    pub names: &'static [&'static str],
}

const fn row(
    components: &'static [Component],
    since: u32,
    source: Source,
    names: &'static [&'static str],
) -> RemovedFlags {
    RemovedFlags { components, since, source, names }
}

const ALL: &[Component] = &[Kubelet, ApiServer, ControllerManager, Scheduler];

/// Removals with their evidence, which also holds for releases whose programs were not asked. The generated tables
/// have the rest.
#[rustfmt::skip]
pub const REMOVED_FLAGS: &[RemovedFlags] = &[
    row(&[Kubelet], 24, Notes(&[106907, 107096, 104732]), &[
        "network-plugin", "network-plugin-mtu", "cni-bin-dir", "cni-conf-dir", "cni-cache-dir", "docker-endpoint",
        "image-pull-progress-deadline", "non-masquerade-cidr", "experimental-check-node-capabilities-before-mount",
    ]),
    row(&[Kubelet], 24, Programs, &[
        "dynamic-config-dir", "really-crash-for-testing", "docker", "docker-only", "docker-root",
        "docker-env-metadata-whitelist", "docker-tls", "docker-tls-ca", "docker-tls-cert", "docker-tls-key",
    ]),
    row(&[Kubelet], 25, Notes(&[109388]), &["experimental-kernel-memcg-notification"]),
    row(&[Kubelet], 27, Notes(&[114017, 116015]), &["container-runtime", "master-service-namespace"]),
    row(&[Kubelet], 30, Programs, &["azure-container-registry-config"]),
    row(&[Kubelet], 31, Notes(&[122082, 122363]), &[
        "keep-terminated-pod-volumes", "iptables-masquerade-bit", "iptables-drop-bit",
    ]),
    row(&[Kubelet], 34, Notes(&[130161, 122384]), &["cloud-config", "register-schedulable"]),
    row(&[Kubelet], 35, Notes(&[133779]), &["pod-infra-container-image"]),
    row(&[Kubelet], 37, Notes(&[139870]), &[
        "application-metrics-count-limit", "boot-id-file", "container-hints", "containerd", "containerd-namespace",
        "enable-load-reader", "event-storage-age-limit", "event-storage-event-limit", "global-housekeeping-interval",
        "log-cadvisor-usage", "machine-id-file", "storage-driver-user", "storage-driver-password",
        "storage-driver-host", "storage-driver-db", "storage-driver-table", "storage-driver-secure",
        "storage-driver-buffer-duration",
    ]),
    row(&[ApiServer], 24, Notes(&[106859, 108423, 108457]), &[
        "address", "port", "insecure-port", "insecure-bind-address", "experimental-encryption-provider-config",
        "target-ram-mb", "enable-swagger-ui", "deserialization-cache-size",
    ]),
    row(&[ApiServer], 25, Notes(&[108624]), &["service-account-api-audiences"]),
    row(&[ApiServer], 27, Notes(&[114446]), &["master-service-namespace"]),
    // These went at some point after 1.25.
    row(&[ApiServer], 29, Programs, &["identity-lease-duration-seconds", "identity-lease-renew-interval-seconds"]),
    row(&[ApiServer], 31, Programs, &["cloud-provider-gce-lb-src-cidrs", "cloud-provider-gce-l7lb-src-cidrs"]),
    row(&[ApiServer], 33, Notes(&[130162]), &["cloud-provider", "cloud-config"]),
    row(&[ControllerManager], 24, Notes(&[106860, 107178]), &[
        "address", "port", "deployment-controller-sync-period",
    ]),
    row(&[ControllerManager], 25, Notes(&[108476, 109612]), &[
        "experimental-cluster-signing-duration", "deleting-pods-qps", "deleting-pods-burst", "register-retry-count",
    ]),
    row(&[ControllerManager], 27, Notes(&[115840]), &["pod-eviction-timeout", "enable-taint-manager"]),
    row(&[ControllerManager], 31, Notes(&[124948, 124017]), &[
        "horizontal-pod-autoscaler-upscale-delay", "horizontal-pod-autoscaler-downscale-delay",
        "volume-host-cidr-denylist", "volume-host-allow-local-loopback", "cloud-provider-gce-lb-src-cidrs",
    ]),
    row(&[ControllerManager], 37, Draft(&[138002]), &["concurrent-service-syncs"]),
    row(&[Scheduler], 23, Notes(&[105424]), &[
        "policy-config-file", "policy-configmap", "policy-configmap-namespace", "use-legacy-policy-config",
    ]),
    row(&[Scheduler], 24, Notes(&[106865]), &["address", "port"]),
    row(&[Scheduler], 28, Notes(&[119130]), &["lock-object-name", "lock-object-namespace"]),
    row(ALL, 24, Notes(&[107207]), &["experimental-logging-sanitization"]),
    row(ALL, 26, Notes(&[112120]), &[
        "logtostderr", "alsologtostderr", "log-dir", "log-file", "log-file-max-size", "log-backtrace-at",
        "add-dir-header", "one-output", "skip-headers", "skip-log-headers", "stderrthreshold",
    ]),
];

/// Flags that look as if they had gone too. `make check-flags` fails once a release refuses one.
pub const KEPT_FLAGS: &[(Component, &[&str])] = &[
    (Kubelet, &["cloud-provider", "container-runtime-endpoint", "cgroup-driver", "address", "port"]),
    (ApiServer, &["enable-logs-handler"]),
    (ControllerManager, &["cloud-provider", "cloud-config", "configure-cloud-routes", "external-cloud-volume-plugin"]),
];
