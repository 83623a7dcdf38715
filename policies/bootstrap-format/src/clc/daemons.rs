//! The keys of `etcd` and `flannel`, which depend on the `version` beside them.

use std::ops::RangeInclusive;

use capi_yaml::Node;

use super::schema::Type::{self, Flag, Number, Text};
use super::values;

type Release = (u64, u64);
const LAST: u64 = u64::MAX;

/// A program that the transpiler writes a unit for.
pub(crate) struct Daemon {
    pub(crate) name: &'static str,
    default: Release,
    /// The releases that the transpiler takes.
    pub(crate) accepted: RangeInclusive<Release>,
    /// Those among them of which it warns.
    pub(crate) too_new: &'static [RangeInclusive<Release>],
    /// The keys that become flags: the releases that have them, their type, and their names.
    flags: &'static [(RangeInclusive<Release>, Type, &'static str)],
}

#[rustfmt::skip]
pub(crate) const ETCD: Daemon = Daemon {
    name: "etcd",
    default: (3, 5),
    accepted: (2, 3)..=(3, LAST),
    too_new: &[(2, 4)..=(2, LAST), (3, 6)..=(3, LAST)],
    flags: &[
        ((2, 3)..=(3, LAST), Text,
            "advertise_client_urls cert_file cors data_dir discovery discovery_fallback discovery_proxy discovery_srv \
             initial_advertise_peer_urls initial_cluster initial_cluster_state initial_cluster_token key_file \
             listen_client_urls listen_peer_urls name peer_cert_file peer_key_file peer_trusted_ca_file proxy \
             trusted_ca_file wal_dir"),
        ((2, 3)..=(3, LAST), Flag,
            "client_cert_auth enable_pprof force_new_cluster peer_client_cert_auth strict_reconfig_check"),
        ((2, 3)..=(3, LAST), Number,
            "election_timeout heartbeat_interval max_snapshots max_wals proxy_dial_timeout proxy_failure_wait \
             proxy_read_timeout proxy_refresh_interval proxy_write_timeout snapshot_count"),
        ((2, 3)..=(3, 3), Text, "ca_file peer_ca_file"),
        ((2, 3)..=(3, 4), Text, "log_package_levels"),
        ((2, 3)..=(3, 4), Flag, "debug"),
        ((3, 0)..=(3, 2), Number, "auto_compaction_retention"),
        ((3, 0)..=(3, LAST), Flag, "auto_tls peer_auto_tls"),
        ((3, 1)..=(3, 3), Text, "log_output"),
        ((3, 1)..=(3, LAST), Text, "metrics"),
        ((3, 2)..=(3, LAST), Text, "auth_token"),
        ((3, 2)..=(3, LAST), Flag, "enable_v2"),
        ((3, 3)..=(3, LAST), Text,
            "auto_compaction_mode auto_compaction_retention client_crl_file experimental_corrupt_check_time \
             experimental_enable_v2v3 grpc_keepalive_interval grpc_keepalive_min_time grpc_keepalive_timeout \
             listen_metrics_urls peer_cert_allowed_cn peer_crl_file"),
        ((3, 3)..=(3, LAST), Flag, "experimental_initial_corrupt_check"),
        ((3, 3)..=(3, LAST), Number, "max_request_bytes max_txn_ops quota_backend_bytes"),
        ((3, 4)..=(3, 4), Text, "experimental_backend_bbolt_freelist_type"),
        ((3, 4)..=(3, LAST), Text,
            "backend_batch_interval cipher_suites client_cert_allowed_hostname discovery_srv_name \
             experimental_warning_apply_duration experimental_watch_progress_notify_interval host_whitelist log_level \
             log_outputs logger peer_cert_allowed_hostname"),
        ((3, 4)..=(3, LAST), Flag, "experimental_enable_lease_checkpoint initial_election_tick_advance pre_vote"),
        ((3, 4)..=(3, LAST), Number, "auth_token_ttl backend_batch_limit bcrypt_cost experimental_compaction_batch_limit"),
        ((3, 5)..=(3, LAST), Text,
            "backend_bbolt_freelist_type experimental_distributed_tracing_address \
             experimental_distributed_tracing_instance_id experimental_distributed_tracing_service_name \
             log_rotation_config_json v2_deprecation"),
        ((3, 5)..=(3, LAST), Flag,
            "enable_log_rotation experimental_enable_distributed_tracing \
             experimental_txn_mode_write_with_shared_buffer socket_reuse_address socket_reuse_port unsafe_no_fsync"),
        ((3, 5)..=(3, LAST), Number, "self_signed_cert_validity"),
    ],
};

#[rustfmt::skip]
pub(crate) const FLANNEL: Daemon = Daemon {
    name: "flannel",
    default: (0, 6),
    accepted: (0, 5)..=(LAST, LAST),
    too_new: &[(0, 8)..=(0, LAST)],
    flags: &[
        ((0, 5)..=(0, LAST), Text,
            "etcd_cafile etcd_certfile etcd_endpoints etcd_keyfile etcd_prefix interface ip_masq public_ip subnet_file"),
        ((0, 6)..=(0, LAST), Text, "etcd_password etcd_username"),
        ((0, 7)..=(0, LAST), Flag, "kube_subnet_mgr"),
    ],
};

impl Daemon {
    /// The release that a section asks for, unless the transpiler refuses its `version`.
    pub(crate) fn release(&self, section: &Node) -> Option<Release> {
        let release = section.get("version").map_or(Some(self.default), |_| values::release(section.text("version")));
        release.filter(|release| self.accepted.contains(release))
    }

    /// The keys of a section that become flags. If its version is refused, those of the default version.
    pub(crate) fn flags(&self, section: &Node) -> impl Iterator<Item = (&'static str, Type)> + use<> {
        let release = self.release(section).unwrap_or(self.default);
        let rows = self.flags.iter().filter(move |(releases, ..)| releases.contains(&release));
        rows.flat_map(|(_, flag_type, names)| names.split(' ').map(|name| (name, *flag_type)))
    }
}
