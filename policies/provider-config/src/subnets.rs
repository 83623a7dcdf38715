//! Address ranges of subnets.

use capi_model::Text;
use ipnet::IpNet;

/// The range in a field, without host bits.
pub(crate) fn range(field: &Text<'_>) -> Option<IpNet> {
    field.text().parse().ok().map(|range: IpNet| range.trunc())
}

/// Each field whose range lies within another's, with that other.
pub(crate) fn overlapping<'f, 'a>(fields: impl Iterator<Item = &'f Text<'a>>) -> Vec<[&'f Text<'a>; 2]> {
    let mut ranges: Vec<_> = fields.filter_map(|field| Some((range(field)?, field))).collect();
    ranges.sort_by_key(|(range, _)| *range);
    let mut found = Vec::new();
    let mut outer: Option<(IpNet, &Text<'_>)> = None;
    for (range, field) in ranges {
        match outer {
            Some((outer_range, outer_field)) if outer_range.contains(&range) => found.push([field, outer_field]),
            _ => outer = Some((range, field)),
        }
    }
    found
}
