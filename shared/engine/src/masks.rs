//! The field masks of a policy's look-ups. Deriving them from the views costs more than a whole judgement, so a module
//! is built with a table of them, and other programs derive them once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use capi_model::{Kind, is_same_text, split_at_each, split_at_first};

use crate::Policy;

/// The variable from which [`export_policy!`](crate::export_policy) takes the [table](Policy::mask_table) while a
/// module is compiled. Without it the module works the same, at a higher cost.
pub const MASK_TABLE_VARIABLE: &str = "CAPI_POLICY_MASKS";

/// A policy's function for masks, a kind's name and its group.
type Key = (usize, &'static str, &'static str);

thread_local! {
    static DERIVED: RefCell<BTreeMap<Key, Rc<[String]>>> = const { RefCell::new(BTreeMap::new()) };
}

impl Policy {
    /// A line for each kind that the policy looks up: its name, its group and its masks.
    pub fn mask_table(&self) -> String {
        let line = |kind: Kind| format!("\n{} {} {}", kind.name, kind.group(), self.masks(kind).join(" "));
        self.grants().map(line).collect()
    }

    pub(crate) fn masks(&self, kind: Kind) -> Rc<[String]> {
        let Some(derive) = self.looks_up else { return Rc::default() };
        let key = (derive as usize, kind.name, kind.group());
        DERIVED.with_borrow(|derived| derived.get(&key).cloned()).unwrap_or_else(|| {
            let masks = Rc::<[String]>::from(derive(kind));
            DERIVED.with_borrow_mut(|derived| derived.insert(key, Rc::clone(&masks)));
            masks
        })
    }
}

/// A kind's masks in a [table](Policy::mask_table).
pub(crate) fn in_table(table: &str, kind: Kind) -> Rc<[String]> {
    let start = [kind.name, " ", kind.group(), " "].concat();
    let starts = memchr::memchr_iter(b'\n', table.as_bytes()).map(|newline| newline + 1);
    let mut rests = starts.filter_map(|at| table.get(at..)?.split_at_checked(start.len()));
    let Some((_, rest)) = rests.find(|(own, _)| is_same_text(own, &start)) else { return Rc::default() };
    let line = split_at_first(rest, b'\n').map_or(rest, |(line, _)| line);
    split_at_each(line, b' ').map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use capi_model::{MachineGroup, Role};

    use super::*;

    #[test]
    fn the_table_gives_every_kind_the_masks_that_are_derived_for_it() {
        let masks = |kind: Kind| if kind.role == Role::Machine { Vec::new() } else { MachineGroup::masks(kind) };
        let policy = Policy { looks_up: Some(masks), ..Policy::DEFAULTS };
        let table = policy.mask_table();
        assert!(table.contains("\nMachineDeployment cluster.x-k8s.io spec."), "{table}");
        for kind in Kind::all() {
            assert_eq!(*in_table(&table, kind), masks(kind), "{kind}");
        }
    }
}
