//! The keys and types of flatcar/container-linux-config-transpiler v0.9.4, which Cluster API v1.14 uses.

use std::rc::Rc;

use capi_model::is_same_word;
use capi_yaml::{Entry, Error, Node, Typed, Value};

use self::Type::{Any, Flag, List, Map, Number, Text, Versioned};
use super::daemons::{Daemon, ETCD, FLANNEL};

#[derive(Clone, Copy)]
pub(crate) enum Type {
    Any,
    Text,
    Number,
    Flag,
    List(&'static Type),
    Map(&'static [(&'static str, Type)]),
    /// A mapping with these keys, and with the flags of the version that it names.
    Versioned(&'static [(&'static str, Type)], &'static Daemon),
}

const TEXTS: Type = List(&Text);
const VERIFICATION: Type = Map(&[("hash", Map(&[("function", Text), ("sum", Text)]))]);
const SOURCE: Type = Map(&[("source", Text), ("verification", VERIFICATION)]);
const OWNER: Type = Map(&[("id", Number), ("name", Text)]);
const DROPINS: Type = List(&Map(&[("name", Text), ("contents", Text)]));

#[rustfmt::skip]
const STORAGE: Type = Map(&[
    ("files", List(&Map(&[
        ("path", Text), ("filesystem", Text), ("mode", Number), ("user", OWNER), ("group", OWNER), ("overwrite", Flag),
        ("append", Flag),
        ("contents", Map(&[
            ("inline", Text), ("local", Text),
            ("remote", Map(&[("url", Text), ("compression", Text), ("verification", VERIFICATION)])),
        ])),
    ]))),
    ("directories", List(&Map(&[
        ("path", Text), ("filesystem", Text), ("mode", Number), ("user", OWNER), ("group", OWNER), ("overwrite", Flag),
    ]))),
    ("links", List(&Map(&[
        ("path", Text), ("filesystem", Text), ("target", Text), ("hard", Flag), ("user", OWNER), ("group", OWNER),
        ("overwrite", Flag),
    ]))),
    ("disks", List(&Map(&[
        ("device", Text), ("wipe_table", Flag),
        ("partitions", List(&Map(&[
            ("label", Text), ("number", Number), ("size", Text), ("start", Text), ("guid", Text), ("type_guid", Text),
        ]))),
    ]))),
    ("raid", List(&Map(&[
        ("name", Text), ("level", Text), ("devices", TEXTS), ("spares", Number), ("options", TEXTS),
    ]))),
    ("filesystems", List(&Map(&[
        ("name", Text), ("path", Text),
        ("mount", Map(&[
            ("device", Text), ("format", Text), ("wipe_filesystem", Flag), ("label", Text), ("uuid", Text),
            ("options", TEXTS), ("create", Map(&[("force", Flag), ("options", TEXTS)])),
        ])),
    ]))),
]);

#[rustfmt::skip]
const ROOT: Type = Map(&[
    ("storage", STORAGE),
    ("systemd", Map(&[("units", List(&Map(&[
        ("name", Text), ("enable", Flag), ("enabled", Flag), ("mask", Flag), ("contents", Text), ("dropins", DROPINS),
    ])))])),
    ("networkd", Map(&[("units", List(&Map(&[("name", Text), ("contents", Text), ("dropins", DROPINS)])))])),
    ("passwd", Map(&[
        ("users", List(&Map(&[
            ("name", Text), ("password_hash", Text), ("ssh_authorized_keys", TEXTS), ("uid", Number), ("gecos", Text),
            ("home_dir", Text), ("no_create_home", Flag), ("primary_group", Text), ("groups", TEXTS),
            ("no_user_group", Flag), ("system", Flag), ("no_log_init", Flag), ("shell", Text),
            ("create", Map(&[
                ("uid", Number), ("gecos", Text), ("home_dir", Text), ("no_create_home", Flag), ("primary_group", Text),
                ("groups", TEXTS), ("no_user_group", Flag), ("system", Flag), ("no_log_init", Flag), ("shell", Text),
            ])),
        ]))),
        ("groups", List(&Map(&[("name", Text), ("gid", Number), ("password_hash", Text), ("system", Flag)]))),
    ])),
    ("ignition", Map(&[
        ("config", Map(&[("append", List(&SOURCE)), ("replace", SOURCE)])),
        ("timeouts", Map(&[("http_response_headers", Number), ("http_total", Number)])),
        ("security", Map(&[("tls", Map(&[("certificate_authorities", List(&SOURCE))]))])),
    ])),
    ("update", Map(&[
        ("group", Text), ("server", Text), ("pcr_policy_server", Text), ("download_user", Text),
        ("download_password", Text), ("machine_alias", Text),
    ])),
    ("locksmith", Map(&[
        ("reboot_strategy", Text), ("window_start", Text), ("window_length", Text), ("group", Text),
        ("etcd_endpoints", Text), ("etcd_cafile", Text), ("etcd_certfile", Text), ("etcd_keyfile", Text),
    ])),
    ("docker", Map(&[("flags", TEXTS)])),
    // A rule words its own message for a Butane version.
    ("version", Any),
    ("etcd", Versioned(&[("version", Text)], &ETCD)),
    ("flannel", Versioned(&[("version", Text), ("network_config", Text)], &FLANNEL)),
]);

/// Top-level keys of cloud-init's modules, and of coreos-cloudinit.
const CLOUD_CONFIG_KEYS: &[&str] = &[
    "apt",
    "bootcmd",
    "ca-certs",
    "ca_certs",
    "chpasswd",
    "coreos",
    "disable_root",
    "disk_setup",
    "final_message",
    "fqdn",
    "fs_setup",
    "groups",
    "growpart",
    "hostname",
    "keyboard",
    "locale",
    "manage_etc_hosts",
    "manage_resolv_conf",
    "mounts",
    "ntp",
    "package_reboot_if_required",
    "package_update",
    "package_upgrade",
    "packages",
    "password",
    "phone_home",
    "power_state",
    "preserve_hostname",
    "resize_rootfs",
    "resolv_conf",
    "rh_subscription",
    "rsyslog",
    "runcmd",
    "snap",
    "ssh_authorized_keys",
    "ssh_keys",
    "ssh_pwauth",
    "swap",
    "timezone",
    "users",
    "write_files",
    "yum_repos",
    "zypper",
];

/// Keys of Butane and of Ignition's own JSON, each with the key that it is found under.
const BUTANE_KEYS: &[(&str, &str)] = &[
    ("", "variant"),
    ("", "kernel_arguments"),
    ("", "kernelArguments"),
    ("", "boot_device"),
    ("ignition", "version"),
    ("config", "merge"),
    ("storage", "trees"),
    ("storage", "luks"),
    ("contents", "source"),
    ("units", "contents_local"),
    ("dropins", "contents_local"),
    ("filesystems", "with_mount_unit"),
    ("filesystems", "device"),
    ("filesystems", "format"),
];

/// A departure from the schema.
pub(crate) enum SchemaError {
    /// The transpiler drops this entry. `meant` is the key that differs from it only in case, `-` and `_`.
    UnknownKey { entry: Entry, dialect: Dialect, meant: Option<&'static str> },
    /// The transpiler fails on this value.
    WrongType { key: &'static str, expected: &'static str, offset: usize },
    /// The transpiler applies this mapping's merge key, but also warns of it as an unknown key.
    MergeKey { offset: usize },
}

/// Where an unknown key comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    CloudConfig,
    Butane,
    Unknown,
}

/// Fails if the transpiler cannot decode a value. It never looks at what is under an unknown key.
pub(super) fn schema_errors(root: &Rc<Node>) -> Result<Vec<SchemaError>, Error> {
    let mut found = Vec::new();
    compare(root, "", ROOT, &mut found)?;
    Ok(found)
}

fn compare(node: &Node, key: &'static str, schema: Type, found: &mut Vec<SchemaError>) -> Result<(), Error> {
    if let Some(error) = node.error() {
        return Err(error);
    }
    let expected = match (schema, &node.value) {
        (Any, _) | (Text, Value::Scalar(_)) => return Ok(()),
        _ if node.is_null() => return Ok(()),
        (Number, _) if matches!(node.typed(), Some(Typed::Integer(_) | Typed::Float(_))) => return Ok(()),
        (Flag, _) if flag(node).is_some() => return Ok(()),
        (List(item_type), Value::List(items)) => {
            return items.iter().try_for_each(|item| compare(item, key, *item_type, found));
        }
        (Map(fields), Value::Map(_)) => return compare_entries(node, key, fields, found),
        (Versioned(fields, daemon), Value::Map(_)) => {
            let fields: Vec<_> = fields.iter().copied().chain(daemon.flags(node)).collect();
            return compare_entries(node, key, &fields, found);
        }
        (Text, _) => "a string",
        (Number, _) => "a number without quotes",
        (Flag, _) => "true or false",
        (List(_), _) => "a list",
        (Map(_) | Versioned(..), _) => "a mapping",
    };
    found.push(SchemaError::WrongType { key, expected, offset: node.span.start });
    Ok(())
}

fn compare_entries(
    mapping: &Node,
    key: &'static str,
    fields: &[(&'static str, Type)],
    found: &mut Vec<SchemaError>,
) -> Result<(), Error> {
    // A merged entry keeps its place, which is before this mapping. So does a key that is an alias, but that has an
    // anchor.
    if mapping.entries().iter().any(|entry| entry.key.span.start < mapping.span.start && !entry.key.is_anchored) {
        found.push(SchemaError::MergeKey { offset: mapping.span.start });
    }
    for entry in mapping.entries() {
        match fields.iter().find(|(name, _)| *name == entry.name()) {
            Some(&(name, field_type)) => compare(&entry.value, name, field_type, found)?,
            None => {
                let meant = fields.iter().map(|(name, _)| *name).find(|name| is_same_word(name, entry.name()));
                found.push(SchemaError::UnknownKey {
                    entry: entry.clone(),
                    dialect: dialect(key, entry.name()),
                    meant,
                });
            }
        }
    }
    Ok(())
}

/// go-yaml v3 takes YAML 1.1's words for a boolean even when they are quoted.
pub(super) fn flag(node: &Node) -> Option<bool> {
    match node.typed()? {
        Typed::Bool(value) => Some(value),
        Typed::Text("y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON") => Some(true),
        Typed::Text("n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF") => Some(false),
        _ => None,
    }
}

fn dialect(parent: &str, key: &str) -> Dialect {
    if parent.is_empty() && CLOUD_CONFIG_KEYS.contains(&key) {
        Dialect::CloudConfig
    } else if BUTANE_KEYS.contains(&(parent, key)) {
        Dialect::Butane
    } else {
        Dialect::Unknown
    }
}
