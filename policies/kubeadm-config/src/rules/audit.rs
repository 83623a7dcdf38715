//! The API server's audit log.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::ApiServer;

use crate::own::{OwnConfig, below, is_plain_path};

pub(super) const LOST_AUDIT_LOG: Rule<OwnConfig> = Rule {
    name: "lost-audit-log",
    actions: Actions::WARN,
    about: "The API server cannot write or keep its `audit-log-path`. On a read-only volume it exits. A volume of the \
            file alone cannot be rotated. With an audit policy and no volume, the log stays in the container and is \
            lost on each restart. Standard output passes, and so does a config with kubeadm patches.",
    source: "https://github.com/aws/eks-anywhere/commit/88aa8d0ae",
    check: lost_audit_log,
};

fn lost_audit_log(config: &OwnConfig<'_>, findings: &mut Findings) {
    let is_file = |path: &str| is_plain_path(path) && !path.starts_with("/dev/") && !path.starts_with("/proc/");
    let Some(log) = config.final_arg(ApiServer, "audit-log-path").filter(|arg| is_file(arg.value)) else { return };
    if config.has_patches() || config.may_be_completed() {
        return;
    }
    let server = config.spec().descend("clusterConfiguration.apiServer");
    let volumes = server.list("extraVolumes", |volume| (volume.text("mountPath").text(), volume.flag("readOnly")));
    let covering = volumes.iter().filter(|(path, _)| *path == log.value || below(path, log.value).is_some());
    let is_rotated = config.arg(ApiServer, "audit-log-maxsize").is_some_and(|size| size.value != "0");
    let message = match covering.max_by_key(|(path, _)| path.len()) {
        Some((_, read_only)) if read_only.is_true() => {
            "this log lies on a read-only volume, so the API server will exit; mount a writable folder for it"
        }
        Some((path, _)) if *path == log.value && is_rotated => {
            "this log is mounted as a single file, which cannot be rotated, so events will be lost; mount its folder"
        }
        None if config.arg(ApiServer, "audit-policy-file").is_some()
            && volumes.iter().all(|(to, _)| is_plain_path(to)) =>
        {
            "this log stays inside the API server's container, and is lost on restart; mount its folder with extraVolumes"
        }
        _ => return,
    };
    findings.add(&log.path, message);
}
