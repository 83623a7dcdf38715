//! Flags that stop a program, under every provider that passes flags on.

mod ciphers;
mod cloud_provider;
mod combinations;
mod gates;
mod names;
mod newer_release;
mod node_label;
mod plugins;
mod registration;
mod splitting;
mod values;

use capi_engine::Rule;

use crate::programs::Programs;

/// A rule that searches a table for the nearest name reports this many faults, and leaves the rest for when those are
/// mended.
pub(super) const MOST_FAULTS: usize = 20;

pub(crate) const RULES: [Rule<Programs>; 16] = [
    names::REMOVED_FLAG,
    cloud_provider::IN_TREE_CLOUD_PROVIDER,
    plugins::REMOVED_ADMISSION_PLUGIN,
    gates::REMOVED_FEATURE_GATE,
    names::DASHED_FLAG,
    node_label::NODE_LABEL,
    names::UNKNOWN_FLAG,
    gates::INVALID_FEATURE_GATE,
    plugins::INVALID_ADMISSION_PLUGIN,
    values::FLAG_VALUE,
    splitting::SPLIT_KUBELET_FLAG,
    combinations::FLAG_COMBINATION,
    ciphers::MISSING_CIPHER,
    registration::UNREGISTERED_NODE,
    super::program_files::OUTDATED_PROGRAM_FILE,
    newer_release::NEWER_RELEASE,
];
