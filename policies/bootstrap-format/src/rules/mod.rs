//! The rules, grouped by the part of the config that they read. The lists here give the order of their findings.

mod additional_config;
pub(crate) mod broken_jinja;
mod cloud_init_keys;
mod disks;
mod file_mode;
mod files;
pub(crate) mod format;
mod path_collision;
mod placeholders;
pub(crate) mod rke2;
pub(crate) mod shell_script;
mod sources;
mod users;

use capi_engine::Rule;

use crate::config::{Config, IgnitionConfig};

pub(crate) const IGNITION: [Rule<IgnitionConfig>; 22] = [
    cloud_init_keys::CLOUD_INIT_KEY,
    placeholders::IGNITION_JINJA,
    placeholders::UNSUBSTITUTED_VARIABLE,
    file_mode::FILE_MODE,
    files::RELATIVE_PATH,
    files::INVALID_BASE64,
    path_collision::PATH_COLLISION,
    disks::PARTITION_LAYOUT,
    disks::MISSING_OVERWRITE,
    disks::INVALID_FILESYSTEM,
    disks::MOUNT_SOURCE,
    disks::MOUNT_PATH,
    disks::FSTAB_COLUMNS,
    users::DUPLICATE_USER,
    users::ALTERED_USER,
    files::ALTERED_NTP,
    additional_config::INVALID_ADDITIONAL_CONFIG,
    additional_config::UNKNOWN_ADDITIONAL_KEY,
    additional_config::strict::STRICT_ADDITIONAL_CONFIG,
    additional_config::altered::ALTERED_ADDITIONAL_CONFIG,
    additional_config::boot::REFUSED_AT_BOOT,
    additional_config::REPLACED_CONFIG,
];

/// The kubeadm rules for cloud-config, and those for both formats.
pub(crate) const ANY_FORMAT: [Rule<Config>; 4] =
    [placeholders::IGNITION_IDIOM, format::IGNITION_WITHOUT_FORMAT, files::FILE_INDENT, users::UNQUOTED_USER_FIELD];
