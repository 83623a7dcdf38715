//! The etcd that kubeadm runs on each control plane machine.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{Component::Etcd, UserData};
use capi_model::{List, Node, Text, Version, quote};

use crate::facts::etcd as facts;
use crate::go_values::integer;
use crate::own::{OwnConfig, below};

const DEFAULT_DATA_DIR: &str = "/var/lib/etcd";

/// `etcd.local`, unless the machines are workers or etcd is external.
pub(super) fn local<'a>(config: &OwnConfig<'a>) -> Option<Node<'a>> {
    config.setup.kubeadm.cluster.as_ref()?;
    let etcd = config.spec().descend("clusterConfiguration.etcd");
    (!etcd.is_filled("external").is_true()).then(|| etcd.child("local"))
}

fn data_dir<'a>(local: &Node<'a>) -> &'a str {
    local.text("dataDir").filled().unwrap_or(DEFAULT_DATA_DIR).trim_end_matches('/')
}

/// The minor version in a tag such as `3.5.21-0`.
fn minor_of(tag: &Text<'_>) -> Option<u32> {
    Version::parse(tag.text()).filter(|version| version.release.major == 3).map(|version| version.release.minor)
}

fn default_minor(config: &OwnConfig<'_>) -> Option<u32> {
    facts::default_of(config.setup.release?.minor)
}

pub(super) const ETCD_DATA_NOT_EMPTY: Rule<OwnConfig> = Rule {
    name: "etcd-data-not-empty",
    actions: Actions::WARN,
    about: "An ext filesystem is mounted on etcd's data directory, where kubeadm then finds `lost+found` and stops. It \
            passes if a command names `lost+found` or empties the directory, if `ignorePreflightErrors` has the \
            check, and if `dataDir` lies below the mount point. An image that cleans up by itself needs an exemption.",
    source: "https://github.com/kubernetes/kubeadm/issues/2127",
    check: etcd_data_not_empty,
};

fn etcd_data_not_empty(config: &OwnConfig<'_>, findings: &mut Findings) {
    let Some(local) = local(config).filter(|_| config.spec().has("mounts").is_true()) else { return };
    let Some(data) = UserData::of(config.bootstrap.object).filter(|_| !config.may_be_completed()) else { return };
    let folder = data_dir(&local);
    let is_on_folder =
        |mount: &&List<Text<'_>>| mount.get(1).is_some_and(|to| to.text().trim_end_matches('/') == folder);
    let Some(mount) = data.mounts.iter().find(is_on_folder) else { return };
    let source = mount.first().map(Text::text).unwrap_or_default();
    let label = source.trim_start_matches("LABEL=").trim_start_matches("/dev/disk/by-label/");
    let made = data.filesystems.iter().find(|made| made.label.text() == label || made.device.text() == source);
    let is_ext = made.map(|made| &made.filesystem).or(mount.get(2)).is_some_and(|kind| kind.text().starts_with("ext"));

    let check = format!("DirAvailable-{}", folder.replace('/', "-"));
    let is_ignored = ["initConfiguration", "joinConfiguration"].into_iter().any(|block| {
        let ignored = config.spec().child(block).child("nodeRegistration").texts("ignorePreflightErrors");
        ignored.iter().any(|name| name.text().eq_ignore_ascii_case("all") || name.text().eq_ignore_ascii_case(&check))
    });
    let scripts = config.scripts();
    let may_be_emptied = scripts.mention("lost+found")
        || scripts.mention("DirAvailable")
        || scripts.has_unseen_script
        || data.early_texts().any(|text| text.contains(folder) && (text.contains("rm ") || text.contains("-delete")));
    if is_ext && !is_ignored && !may_be_emptied {
        let message = "kubeadm will stop, because this disk's lost+found lies in etcd's data directory; remove it in \
                       preKubeadmCommands, or set etcd.local.dataDir to a subfolder";
        findings.add(&mount.path, message);
    }
}

pub(super) const INVALID_ETCD_FLAG: Rule<OwnConfig> = Rule {
    name: "invalid-etcd-flag",
    actions: Actions::DENY_IN_PREVIEW,
    about: "etcd gets a flag with which it exits or loses its data. That is a flag that its version does not have, a \
            size or time with a unit, an `election-timeout` under five heartbeats or over 50 seconds, or a `data-dir` \
            outside the folder that kubeadm mounts. A flag that a script or patch names passes, and with kubeadm \
            patches the rule only warns.",
    source: "https://github.com/etcd-io/etcd/blob/v3.6.5/server/embed/config.go",
    check: invalid_etcd_flag,
};

fn invalid_etcd_flag(config: &OwnConfig<'_>, findings: &mut Findings) {
    let args = config.args(Etcd);
    let Some(local) = local(config).filter(|_| !args.is_empty()) else { return };
    let tag = local.text("imageTag");
    let minor = if tag.filled().is_some() { minor_of(&tag) } else { default_minor(config) };
    let milliseconds = |name, default| config.arg(Etcd, name).map_or(Some(default), |arg| integer(arg.value));
    let timing = milliseconds("heartbeat-interval", 100).zip(milliseconds("election-timeout", 1000));
    let has_bad_timing = timing.is_some_and(|(heartbeat, election)| election / 5 < heartbeat || election > 50_000);
    let timing_flag =
        if config.arg(Etcd, "election-timeout").is_some() { "election-timeout" } else { "heartbeat-interval" };
    let folder = data_dir(&local);

    let faults = args.iter().filter_map(|arg| {
        let message = match minor.and_then(|minor| Some((minor, facts::remedy_for(arg.name, minor)?))) {
            Some((minor, remedy)) => format!("etcd 3.{minor} has no flag {}, and will exit; {remedy}", quote(arg.name)),
            None if facts::NUMBERS.contains(&arg.name) && integer(arg.value).is_none() => {
                format!("etcd will exit on this --{}; write a whole number with no unit", arg.name)
            }
            None if arg.name == timing_flag && has_bad_timing => {
                "etcd will exit; set --election-timeout to at least five times --heartbeat-interval, and at most 50000"
                    .into()
            }
            None if arg.name == "data-dir" && below(folder, &format!("{}/", arg.value)).is_none() => {
                "etcd will write inside its container, and lose its data on restart; set etcd.local.dataDir instead"
                    .into()
            }
            None => return None,
        };
        Some((arg, message))
    });
    for (arg, message) in faults.take(super::flags::MOST_FAULTS).filter(|(arg, _)| config.is_final(arg)) {
        let is_in_doubt = config.has_patches() || config.scripts().has_unseen_script;
        config.setup.report(findings, &arg.path, arg.name, message).only_warn_if(is_in_doubt);
    }
}

pub(super) const ETCD_VERSION: Rule<OwnConfig> = Rule {
    name: "etcd-version",
    actions: Actions::WARN,
    about: "`etcd.local.imageTag` pins an etcd that cannot take kubeadm's flags, or cannot join the running members. \
            Up to 1.33 kubeadm passes flags that etcd 3.7 has dropped, and from 1.36 flags that 3.5 lacks; that \
            passes if there are kubeadm patches. A member joins only on the cluster's minor version or the next, so \
            an update must neither lower nor skip one, unless etcd was prepared for a downgrade.",
    source: "https://github.com/kubernetes/kubernetes/pull/135701",
    check: etcd_version,
};

fn etcd_version(config: &OwnConfig<'_>, findings: &mut Findings) {
    let Some(tag) = local(config).map(|local| local.text("imageTag")) else { return };
    let Some(pinned) = minor_of(&tag) else { return };
    if let Some(release) = config.setup.release.filter(|release| facts::refuses_kubeadm(pinned, release.minor))
        && !config.has_patches()
    {
        let message =
            format!("etcd 3.{pinned} will exit on the flags of kubeadm {release}; remove the tag to use kubeadm's own");
        config.setup.report(findings, &tag.path, "flags", message);
    }
    let running = config.old_spec().zip(config.setup.context.old).and_then(|(spec, old)| {
        let tag = spec.descend("clusterConfiguration.etcd.local").text("imageTag");
        let default = || facts::default_of(Version::parse(old.fields().text("version").text())?.release.minor);
        if tag.filled().is_some() { minor_of(&tag) } else { default() }
    });
    if let Some(running) = running.filter(|running| !matches!(pinned.checked_sub(*running), Some(0 | 1)))
        && config.setup.context.is_initialized_control_plane
    {
        let message = format!(
            "etcd 3.{pinned} cannot join the running 3.{running}, so the rollout will stall; go up one minor version \
             at a time"
        );
        findings.add(&tag.path, message).subject("step");
    }
}
