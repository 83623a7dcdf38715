//! Which etcd a release of kubeadm expects, and the flags that differ between etcd's releases.
//!
//! The flags are those of `server/etcdmain/config.go` and `server/embed/config.go` in etcd 3.5.21, 3.6.5 and 3.7.0.

use std::ops::RangeInclusive;

/// Minor versions of Kubernetes, the minor version of etcd 3 that their kubeadm installs, and those that take the flags
/// which it passes. Up to 1.33 it passes `--experimental-` flags, and from 1.36 always `--feature-gates`.
const RELEASES: [(RangeInclusive<u32>, u32, RangeInclusive<u32>); 3] =
    [(25..=33, 5, 4..=6), (34..=35, 6, 4..=u32::MAX), (36..=36, 6, 6..=u32::MAX)];

/// The beginnings of the names that a minor version of etcd 3 dropped.
const REMOVED: [(&str, u32); 4] =
    [("enable-v2", 6), ("experimental-enable-v2v3", 6), ("proxy", 6), ("experimental-", 7)];

/// The flags that have `experimental-` before their names until etcd 3.6.
const STABLE_FROM_3_6: [&str; 9] = [
    "bootstrap-defrag-threshold-megabytes",
    "compact-hash-check-time",
    "compaction-batch-limit",
    "corrupt-check-time",
    "enable-distributed-tracing",
    "memory-mlock",
    "peer-skip-client-san-verification",
    "warning-apply-duration",
    "watch-progress-notify-interval",
];

/// The flags that take a whole number, and that are often written with a unit.
pub(crate) const NUMBERS: [&str; 5] =
    ["quota-backend-bytes", "max-request-bytes", "snapshot-count", "heartbeat-interval", "election-timeout"];

/// The minor version of etcd 3 that kubeadm 1.`minor` installs.
pub(crate) fn default_of(minor: u32) -> Option<u32> {
    RELEASES.iter().find(|(kubernetes, ..)| kubernetes.contains(&minor)).map(|(_, default, _)| *default)
}

/// Whether etcd 3.`etcd` is known to refuse the flags of kubeadm 1.`minor`.
pub(crate) fn refuses_kubeadm(etcd: u32, minor: u32) -> bool {
    // A later kubeadm does not go back to the older flags.
    let row = RELEASES.iter().rfind(|(kubernetes, ..)| *kubernetes.start() <= minor);
    row.is_some_and(|(.., working)| !working.contains(&etcd))
}

/// What to do about a flag that etcd 3.`etcd` does not have.
pub(crate) fn remedy_for(flag: &str, etcd: u32) -> Option<&'static str> {
    if REMOVED.iter().any(|(start, gone)| flag.starts_with(start) && etcd >= *gone) {
        Some("remove it, or use its successor")
    } else {
        (etcd == 5 && STABLE_FROM_3_6.contains(&flag)).then_some("put experimental- before its name")
    }
}
