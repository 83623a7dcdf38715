//! Canonical Kubernetes.

mod config;

use crate::group::Group;

pub(crate) static GROUPS: &[Group] = &[Group::new(|kind| kind.provider() == "ck8s", &config::RULES)];
