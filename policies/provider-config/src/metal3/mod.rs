//! Metal3.

mod image;

use crate::group::Group;

pub(crate) static GROUPS: &[Group] = &[Group::new(|kind| kind.name.starts_with("Metal3Machine"), &image::RULES)];
