//! Commands and files that install Kubernetes while a machine boots.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::File;
use capi_model::{Path, Release, Text, Version, contains};

use crate::own::OwnConfig;

/// What stands before the version in each way to install, and how the same word must end.
const INSTALLERS: [(&str, &[&str]); 9] = [
    // Any release's signing key fits every repository, so the address of a key does not count.
    ("pkgs.k8s.io/core:/stable:/", &["/deb/", "/deb", "/rpm/", "/rpm"]),
    ("dl.k8s.io/release/", BINARIES),
    ("dl.k8s.io/", BINARIES),
    ("kubelet=", &[""]),
    ("kubeadm=", &[""]),
    ("kubelet-", &[""]),
    ("kubeadm-", &[""]),
    // Flatcar's system extension.
    ("/kubernetes-", &[".raw"]),
    ("KUBERNETES_VERSION=", &[""]),
];
const BINARIES: &[&str] = &["/kubeadm", "/kubelet", "}"];
/// How far a word is read after its version begins.
const LONGEST_WORD: usize = 100;

/// The commands, files and additional configuration that act before kubeadm runs.
fn early_texts<'a>(config: &OwnConfig<'a>) -> Vec<Text<'a>> {
    let mut texts = config.bootstrap.early_commands();
    texts.extend(config.files.iter().filter_map(File::plain_content).cloned());
    texts.extend(config.bootstrap.additional_texts());
    texts
}

/// The releases that a text installs, each with the position of its row in `INSTALLERS`.
fn installed_releases(text: &str) -> impl Iterator<Item = (usize, Release)> {
    memchr::memchr_iter(b'1', text.as_bytes()).filter(|at| text.as_bytes().get(at + 1) == Some(&b'.')).filter_map(
        |at| {
            let (before, rest) = text.split_at_checked(at)?;
            let before = before.strip_suffix('v').unwrap_or(before);
            let before = before.strip_suffix(['"', '\'']).unwrap_or(before);
            let (row, (_, endings)) = INSTALLERS.iter().enumerate().find(|(_, (start, _))| before.ends_with(start))?;
            let rest = rest.get(..rest.floor_char_boundary(LONGEST_WORD))?;
            let word = rest.split([' ', '\n', '"', '\'', ';']).next()?;
            let minor = word.split(|character: char| !character.is_ascii_digit()).nth(1)?;
            let release = Version::parse(&format!("1.{minor}"))?.release;
            endings.iter().any(|ending| word.ends_with(ending)).then_some((row, release))
        },
    )
}

pub(super) const INSTALLER_VERSION: Rule<OwnConfig> = Rule {
    name: "installer-version",
    actions: Actions::WARN,
    about: "A command or file installs another minor version of Kubernetes than the machines ask for. It knows the \
            repositories of `pkgs.k8s.io`, downloads from `dl.k8s.io`, pinned kubeadm and kubelet packages, Flatcar's \
            system extension, and `KUBERNETES_VERSION=`. A script that names the right version in the same way too \
            passes, and so does a worker that takes a newer kubeadm alone.",
    source: "https://github.com/kubernetes/kubernetes/issues/53832",
    check: installer_version,
};

fn installer_version(config: &OwnConfig<'_>, findings: &mut Findings) {
    let Some(wanted) = config.setup.release else { return };
    // For each way to install: whether it names the wanted release, and the first other release that it names.
    let mut seen: [(bool, Option<(Release, Path)>); INSTALLERS.len()] = Default::default();
    for text in early_texts(config) {
        for (row, release) in installed_releases(text.text()) {
            let Some((is_right, other)) = seen.get_mut(row) else { continue };
            *is_right |= release == wanted;
            other.get_or_insert_with(|| (release, text.path.clone()));
        }
    }
    let mut wrong = seen.into_iter().filter(|(is_right, _)| !is_right).filter_map(|(_, other)| other);
    // A worker may join with the control plane's kubeadm, and keep its own kubelet.
    let may_be_meant = |release| {
        let names_kubelet = ["kubelet=", "kubelet-1", "/kubelet", "kubelet}", "kubelet,", " kubelet ", "/kubernetes-"];
        release > wanted && config.is_for_workers() && !names_kubelet.iter().any(|text| config.scripts().mention(text))
    };
    if let Some((release, path)) = wrong.find(|(release, _)| !may_be_meant(*release)) {
        let message = format!(
            "this installs Kubernetes {release} on machines that ask for {wanted}, so kubeadm will stop or the Node \
             will run {release}; install {wanted}"
        );
        config.setup.report(findings, &path, "", message);
    }
}

pub(super) const RETIRED_REPOSITORY: Rule<OwnConfig> = Rule {
    name: "retired-repository",
    actions: Actions::WARN,
    about: "A command or file adds the Kubernetes package repository that Google hosted until 2024. Google's other \
            repositories pass, and so does a config that names `pkgs.k8s.io` too, as one that migrates an image does.",
    source: "https://github.com/kubernetes/kubernetes/issues/123867",
    check: retired_repository,
};

fn retired_repository(config: &OwnConfig<'_>, findings: &mut Findings) {
    const RETIRED: [&str; 4] = [
        "//apt.kubernetes.io",
        "//yum.kubernetes.io",
        "//packages.cloud.google.com/yum/repos/kubernetes",
        "//packages.cloud.google.com/apt kubernetes",
    ];
    let adds_it = |text: &Text<'_>| contains(text.text(), "//") && RETIRED.iter().any(|url| contains(text.text(), url));
    if let Some(text) = early_texts(config).into_iter().find(adds_it)
        && !config.scripts().mention("pkgs.k8s.io")
    {
        let message = "this package repository is gone, so the machine will get no kubeadm from it; use pkgs.k8s.io";
        findings.add(&text.path, message);
    }
}

pub(super) const PROXY_WITHOUT_EXCEPTIONS: Rule<OwnConfig> = Rule {
    name: "proxy-without-exceptions",
    actions: Actions::WARN,
    about: "A command exports an HTTPS proxy, and nothing sets `NO_PROXY`. kubeadm runs in the same shell, and hands \
            the variable on to the control plane's pods, which then send the cluster's own traffic to the proxy. A \
            proxy for one command passes, and so does one that is unset again.",
    source: "https://github.com/vmware-archive/cluster-api-provider-cloud-director/issues/299",
    check: proxy_without_exceptions,
};

fn proxy_without_exceptions(config: &OwnConfig<'_>, findings: &mut Findings) {
    let exports_proxy = |command: &Text<'_>| {
        let text = command.text();
        text.starts_with("export ") && (text.contains("HTTPS_PROXY=") || text.contains("https_proxy="))
    };
    let Some(command) = config.spec().texts("preKubeadmCommands").iter().find(|each| exports_proxy(each)).cloned()
    else {
        return;
    };
    let may_be_fine = ["NO_PROXY", "no_proxy", "unset "].iter().any(|text| config.scripts().mention(text));
    if !may_be_fine && !config.scripts().has_unseen_script && !config.may_be_completed() {
        let message = "kubeadm will send the cluster's own traffic through this proxy too; export NO_PROXY with the API \
                       endpoint, the node, pod and service ranges, and .svc";
        findings.add(&command.path, message);
    }
}
