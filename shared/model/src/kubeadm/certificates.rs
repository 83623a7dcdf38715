//! The certificates that Cluster API writes to a control plane's machines.

use super::config_spec;
use crate::Object;

const DEFAULT_FOLDER: &str = "/etc/kubernetes/pki";

/// The paths of the certificates and keys that a machine gets if this config makes it a control plane. The CAs' keys
/// and an external etcd's files are left out, because they are written only if their Secrets hold them.
pub fn certificate_files<'a>(object: &'a Object<'a>) -> Vec<String> {
    let Some(spec) = config_spec(object) else { return Vec::new() };
    let cluster = spec.child("clusterConfiguration");
    let folder = cluster.text("certificatesDir").filled().unwrap_or(DEFAULT_FOLDER);
    let etcd = (!cluster.child("etcd").child("external").exists()).then_some("etcd/ca.crt");
    let names = ["ca.crt", "front-proxy-ca.crt", "sa.pub", "sa.key"].into_iter().chain(etcd);
    names.map(|name| [folder, "/", name].concat()).collect()
}
