//! The declarations of the kubeadm rules. Their functions are grouped by the part of the config that they read.

mod additional_config;
mod cloud_config;
mod cloud_init_keys;
mod disks;
mod files;
pub(crate) mod format;
mod path_collision;
mod placeholders;
pub(crate) mod rke2;
mod users;

use capi_engine::{Actions, Rule};

use crate::config::{Config, IgnitionConfig};

const RENDERER: &str =
    "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/pkg/ignition/clc/clc.go";
const CLOUD_RENDERER: &str =
    "https://github.com/kubernetes-sigs/cluster-api/tree/v1.14.0/bootstrap/kubeadm/pkg/cloudinit";
const WEBHOOK: &str =
    "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/webhooks/admission/kubeadmconfig.go";
const TRANSPILER: &str = "https://github.com/flatcar/container-linux-config-transpiler/tree/v0.9.4/config/types";
const IGNITION_2: &str = "https://github.com/flatcar/ignition/tree/v0.36.2/config/v2_3/types";
/// An open fix. Each rule that cites it can be turned off once a site's Cluster API has it.
const OPEN_FIX: &str = "https://github.com/kubernetes-sigs/cluster-api/pull/14032";

pub(crate) const IGNITION: [Rule<IgnitionConfig>; 20] = [
    Rule {
        name: "cloud-init-key",
        actions: Actions::DENY,
        about: "An Ignition config sets a field that only cloud-init honours, or has cloud-config keys in \
                `additionalConfig`. The fields are `bootCommands`, `useExperimentalRetryJoin`, a user's `inactive`, a \
                file's `append` or gzip `encoding`, a partition's `diskLayout` or non-GPT `tableType`, and a \
                filesystem's `partition` or `replaceFS`.",
        source: WEBHOOK,
        check: cloud_init_keys::cloud_init_key,
    },
    Rule {
        name: "ignition-jinja",
        actions: Actions::DENY,
        about: "An Ignition config uses cloud-init's Jinja expressions, which nothing expands. It only warns about \
                commands and files, and where a command or script may edit `/etc/kubeadm.yml`. An expression that \
                `sed` replaces passes.",
        source: RENDERER,
        check: placeholders::ignition_jinja,
    },
    Rule {
        name: "unsubstituted-variable",
        actions: Actions::DENY,
        about: "Under Ignition, kubeadm's configuration holds a `${VARIABLE}`, but nothing mentions \
                `/etc/kubeadm.yml`. It only warns if there are commands or an `additionalConfig`, which may run a \
                script from the image.",
        source: RENDERER,
        check: placeholders::unsubstituted_variable,
    },
    Rule {
        name: "file-mode",
        actions: Actions::DENY,
        about: "Under Ignition, a file's `permissions` are missing or are not octal with a leading zero. A missing \
                mode stops rendering, and `755` is read as decimal, which makes the file world-writable.",
        source: RENDERER,
        check: files::file_mode,
    },
    Rule {
        name: "relative-path",
        actions: Actions::DENY,
        about: "Under Ignition, a file's path or a device is not absolute. That includes cloud-init's `ephemeral0`.",
        source: IGNITION_2,
        check: files::relative_path,
    },
    Rule {
        name: "invalid-base64",
        actions: Actions::WARN,
        about: "Under Ignition, a file says that it is base64 and is not, so no bootstrap data is rendered.",
        source: RENDERER,
        check: files::invalid_base64,
    },
    Rule {
        name: "path-collision",
        actions: Actions::DENY,
        about: "Under Ignition, one path is written twice, or lies below a link that the config makes. The files and \
                units that Cluster API generates count. Repeating `kubeadm.service` to add a drop-in is fine.",
        source: "https://github.com/flatcar/ign-converter/blob/3c9f504/translate/v24tov31/v24tov31.go",
        check: path_collision::path_collision,
    },
    Rule {
        name: "partition-layout",
        actions: Actions::DENY,
        about: "Under Ignition, `layout` makes a partition with neither number nor label, which Flatcar refuses at \
                boot. `layout: false` only warns: it does the same from Cluster API v1.11.",
        source: "https://github.com/kubernetes-sigs/cluster-api/issues/7679",
        check: disks::partition_layout,
    },
    Rule {
        name: "missing-overwrite",
        actions: Actions::DENY,
        about: "Under Ignition, a filesystem has no `overwrite`, so no bootstrap data is rendered.",
        source: OPEN_FIX,
        check: disks::missing_overwrite,
    },
    Rule {
        name: "invalid-filesystem",
        actions: Actions::DENY,
        about: "Under Ignition, a filesystem has an unsupported type, a label that is too long, repeated or `root`, \
                or another filesystem's device.",
        source: IGNITION_2,
        check: disks::invalid_filesystem,
    },
    Rule {
        name: "mount-source",
        actions: Actions::DENY,
        about: "Under Ignition, a mount's source is not the bare label of a filesystem in `diskSetup`, or it has no \
                mount point. It passes if `additionalConfig` defines the mount unit.",
        source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/pull/3267",
        check: disks::mount_source,
    },
    Rule {
        name: "mount-path",
        actions: Actions::DENY,
        about: "Under Ignition, a mount point has a hyphen, a trailing slash or another character that gives its unit \
                a name which systemd refuses.",
        source: OPEN_FIX,
        check: disks::mount_path,
    },
    Rule {
        name: "fstab-columns",
        actions: Actions::WARN,
        about: "Under Ignition, a mount has fstab's type, dump or pass column, which become mount options.",
        source: RENDERER,
        check: disks::fstab_columns,
    },
    Rule {
        name: "duplicate-user",
        actions: Actions::DENY,
        about: "Under Ignition, a user is defined twice, or has one SSH key twice. `additionalConfig` counts.",
        source: "https://github.com/coreos/ignition/blob/v2.26.0/config/v3_1/types/passwd.go",
        check: users::duplicate_user,
    },
    Rule {
        name: "altered-user",
        actions: Actions::WARN,
        about: "Under Ignition, `groups` has a comma without a space, or `lockPassword: false` replaces \
                `sshd_config`.",
        source: RENDERER,
        check: users::altered_user,
    },
    Rule {
        name: "altered-ntp",
        actions: Actions::WARN,
        about: "Under Ignition, `ntp.enabled: false` turns NTP on, and servers without `enabled` are dropped.",
        source: RENDERER,
        check: files::altered_ntp,
    },
    Rule {
        name: "invalid-additional-config",
        actions: Actions::DENY,
        about: "`additionalConfig` is something that the transpiler refuses. That is broken YAML, a Butane `version`, \
                a wrong type, a relative path, a bad unit name, or content that is local, has two sources or an \
                unsupported URL.",
        source: TRANSPILER,
        check: additional_config::invalid,
    },
    Rule {
        name: "unknown-additional-key",
        actions: Actions::DENY,
        about: "`additionalConfig` has a key that the transpiler drops without a word. It denies Butane's keys, and \
                any key under `strict`; otherwise it warns.",
        source: TRANSPILER,
        check: additional_config::unknown_key,
    },
    Rule {
        name: "strict-additional-config",
        actions: Actions::DENY,
        about: "With `strict: true`, `additionalConfig` has something that the transpiler warns of. That is a file or \
                directory with no mode, an enabled unit with no `[Install]` section, or the deprecated `create`.",
        source: TRANSPILER,
        check: additional_config::strict,
    },
    Rule {
        name: "replaced-config",
        actions: Actions::WARN,
        about: "`additionalConfig` sets `ignition.config.replace`, which discards all that Cluster API generated.",
        source: "https://github.com/flatcar/ignition/blob/v0.36.2/config/v2_3/append.go",
        check: additional_config::replaced,
    },
];

/// The rules for cloud-config, and those for both formats.
pub(crate) const ANY_FORMAT: [Rule<Config>; 5] = [
    Rule {
        name: "broken-jinja",
        actions: Actions::DENY,
        about: "Under cloud-config, a file, command or kubeadm value is not valid Jinja, so cloud-init drops the \
                whole document. Go templates and the shell's `${#name}` are the usual causes. It denies only what \
                Jinja2 surely refuses. It warns when a later `#}` turns `${#` into a comment, and past the parser's \
                limits.",
        source: "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/handlers/jinja_template.py",
        check: cloud_config::broken_jinja,
    },
    Rule {
        name: "ignition-idiom",
        actions: Actions::DENY,
        about: "A cloud-config uses a `${COREOS_…}` variable or `/etc/kubeadm.yml`, which exist only under Ignition. \
                It denies a node name that no command could fill in, and otherwise warns.",
        source: CLOUD_RENDERER,
        check: placeholders::ignition_idiom,
    },
    Rule {
        name: "ignition-without-format",
        actions: Actions::OFF,
        about: "A config has an `ignition` block but not `format: ignition`. Cluster API's webhook refuses this too, \
                so it is only of use to `capi-check`, and not with a ClusterClass that patches the format in.",
        source: WEBHOOK,
        check: cloud_config::ignition_without_format,
    },
    Rule {
        name: "file-indent",
        actions: Actions::DENY,
        about: "In either format, a file's content starts with an indented line. If a later line is indented less, \
                the generated YAML breaks. Otherwise the indent is stripped, which only warns.",
        source: OPEN_FIX,
        check: files::file_indent,
    },
    Rule {
        name: "unquoted-user-field",
        actions: Actions::DENY,
        about: "A user's `gecos`, or under cloud-config `sudo`, holds a colon and a space. Both are pasted into YAML \
                without quotes.",
        source: CLOUD_RENDERER,
        check: users::unquoted_field,
    },
];
