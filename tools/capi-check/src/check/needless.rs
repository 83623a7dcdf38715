//! Findings that another line of the report explains already.

use std::collections::{HashMap, HashSet};

use capi_model::quote;

use super::Fault;

/// The rules that say that an object is not in the set. Its name is the first quoted text of their messages.
const ABOUT_ABSENCE: &[&str] = &["missing-cluster", "missing-referent", "missing-template", "unknown-class"];

/// Drops the findings on an absent object whose name stands in a document that could not be read.
pub(super) fn drop_for_unread(faults: &mut Vec<Fault<'_>>, unread_names: &[String]) {
    let quoted: HashSet<_> = unread_names.iter().map(|name| quote(name).to_string()).collect();
    let is_unread = |name: &str| quoted.contains(&format!("\"{name}\""));
    faults.retain(|fault| {
        !ABOUT_ABSENCE.contains(&fault.rule) || !fault.message.split('"').nth(1).is_some_and(is_unread)
    });
}

/// A CNI may be named both by a control plane and by a HelmChartProxy. Its port is then reported once, at the security
/// groups that shut it out.
pub(super) fn drop_repeated_ports(faults: &mut Vec<Fault<'_>>) {
    let port = |fault: &Fault<'_>| fault.message.split([' ', '(', ',']).find_map(|word| word.parse::<u16>().ok());
    let closed = faults.iter().filter(|fault| fault.rule == "closed-port");
    let closed: HashMap<_, _> =
        closed.filter_map(|fault| Some(((fault.place.object.id, port(fault)?), fault.severity))).collect();
    faults.retain(|fault| {
        let mut reported = fault.related.iter().filter_map(|place| closed.get(&(place.object.id, port(fault)?)));
        fault.rule != "cni-port-closed" || !reported.any(|severity| *severity >= fault.severity)
    });
}
