//! Kubernetes' quantities, such as `4Gi`.

use capi_model::Field;

pub(crate) const MEBIBYTE: f64 = 1024.0 * 1024.0;
pub(crate) const GIBIBYTE: f64 = 1024.0 * MEBIBYTE;

const UNITS: [(&str, f64); 9] = [
    ("", 1.0),
    ("k", 1e3),
    ("M", 1e6),
    ("G", 1e9),
    ("T", 1e12),
    ("Ki", 1024.0),
    ("Mi", MEBIBYTE),
    ("Gi", GIBIBYTE),
    ("Ti", 1024.0 * GIBIBYTE),
];

/// The size in a field, if it has one of the units in which memory and disks are measured.
pub(crate) fn bytes(field: &Field<String>) -> Option<f64> {
    let text = field.value.as_deref()?;
    UNITS.iter().find_map(|(unit, factor)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * factor))
}
