//! The filters by which machines find their subnets and security groups.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use super::instance_settings;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [INVALID_FILTER];

const INVALID_FILTER: Rule<Resource> = Rule {
    name: "aws-invalid-filter",
    actions: Actions::WARN,
    about: "A filter for subnets or security groups is named after a tag, without `tag:` before it. The provider hands \
            the name to EC2, which refuses a filter that it does not have. Any name that looks like one of EC2's own, \
            such as `vpc-id` or `availabilityZone`, passes.",
    source: "https://github.com/giantswarm/cluster-aws/commit/ccf416d7",
    check: invalid_filter,
};

fn invalid_filter(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let settings = instance_settings(context.object);
    let (subnets, groups) =
        (fields.list("subnets", |item| item), settings.list("additionalSecurityGroups", |item| item));
    for reference in subnets.iter().chain(groups.iter()).chain([&settings.child("subnet")]) {
        for field in reference.list("filters", |filter| filter.text("name")).iter() {
            if let Some(name) = field.known().filter(|name| !name.starts_with("tag:"))
                && (name.contains(['/', ':', '_', ' ']) || name.starts_with(|first: char| first.is_ascii_uppercase()))
            {
                let key = ["Tag:", "tags:", "Tags:"].iter().find_map(|slip| name.strip_prefix(slip)).unwrap_or(name);
                let message = format!(
                    "EC2 has no filter {}, so the look-up fails and no instance is created; for a tag, write {}",
                    quote(name),
                    quote(&format!("tag:{key}"))
                );
                findings.add(&field.path, message).subject(name);
            }
        }
    }
}
