//! The rules, grouped by the part of the config that they read. The lists here give the order of their findings.

mod additional_config;
mod broken_jinja;
mod cloud_init_keys;
mod disks;
mod encoding;
mod exports;
mod file_mode;
mod file_owner;
mod files;
pub(crate) mod format;
mod mounts;
mod path_collision;
mod placeholders;
mod reboot;
pub(crate) mod rke2;
pub(crate) mod shell_script;
mod sources;
mod undefined_jinja;
mod user_data;
mod users;

use capi_engine::Rule;

use crate::config::{Config, IgnitionConfig};
use crate::readback::Delivery;

pub(crate) const IGNITION: [Rule<IgnitionConfig>; 20] = [
    cloud_init_keys::CLOUD_INIT_KEY,
    placeholders::IGNITION_JINJA,
    placeholders::UNSUBSTITUTED_VARIABLE,
    files::RELATIVE_PATH,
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
pub(crate) const ANY_FORMAT: [Rule<Config>; 5] = [
    placeholders::IGNITION_IDIOM,
    format::IGNITION_WITHOUT_FORMAT,
    mounts::UNMOUNTED_DISK,
    mounts::HIDDEN_FILE,
    reboot::EARLY_REBOOT,
];

/// The rules on what reaches the node, for every bootstrap provider.
pub(crate) const DELIVERY: [Rule<Delivery>; 9] = [
    broken_jinja::BROKEN_JINJA,
    undefined_jinja::UNDEFINED_JINJA,
    file_mode::FILE_MODE,
    user_data::FILE_INDENT,
    user_data::UNQUOTED_USER_FIELD,
    user_data::BROKEN_USER_DATA,
    user_data::ALTERED_VALUE,
    encoding::INVALID_BASE64,
    file_owner::UNKNOWN_OWNER,
];
