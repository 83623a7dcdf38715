//! Address ranges of subnets.

use capi_engine::Findings;
use capi_model::{Text, quote};
use ipnet::IpNet;

/// The range in a field, without host bits.
pub(crate) fn range(field: &Text<'_>) -> Option<IpNet> {
    field.text().parse().ok().map(|range: IpNet| range.trunc())
}

/// Whether two ranges share an address. If they do, one holds all of the other.
pub(crate) fn overlap(one: &IpNet, other: &IpNet) -> bool {
    one.contains(other) || other.contains(one)
}

/// Reports each subnet whose range lies within another's. `cloud` is the name of the cloud that refuses it.
pub(crate) fn report_overlaps(fields: &[Text<'_>], cloud: &str, findings: &mut Findings) {
    let mut ranges: Vec<_> = fields.iter().filter_map(|field| Some((range(field)?, field))).collect();
    // In this order, a range comes right before those that it holds.
    ranges.sort_by_key(|(range, _)| *range);
    let mut outer: Option<(IpNet, &Text<'_>)> = None;
    for (range, field) in ranges {
        match outer {
            Some((outer_range, outer_field)) if outer_range.contains(&range) => {
                let message = format!(
                    "this overlaps another subnet's {}, so {cloud} refuses it; give each subnet a range of its own",
                    quote(outer_field.text())
                );
                findings.add(&field.path, message).also_at(&outer_field.path).subject(field.text());
            }
            _ => outer = Some((range, field)),
        }
    }
}
