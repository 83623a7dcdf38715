//! Pairing the items of two lists in rounds, each with a weaker key than the last.

use std::collections::HashMap;
use std::hash::Hash;

/// What a key has to single out before the items that share it are paired.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Uniqueness {
    /// Nothing. The items are interchangeable, and are paired in order.
    NotNeeded,
    /// One item on each side, among those that are still unpaired.
    AmongUnpaired,
    /// One item on each side, counting those that earlier rounds paired.
    AmongAll,
}

pub(super) struct Matcher<T> {
    /// The old and the new items, each with whether it is paired.
    sides: [Vec<(T, bool)>; 2],
    /// Each pair, old item first.
    pub(super) pairs: Vec<(T, T)>,
}

impl<T: Copy> Matcher<T> {
    pub(super) fn new(old: &[T], new: &[T]) -> Self {
        Self { sides: [old, new].map(|items| items.iter().map(|item| (*item, false)).collect()), pairs: Vec::new() }
    }

    /// Whether one side has nothing left to pair.
    pub(super) fn is_done(&self) -> bool {
        self.sides.iter().any(|side| side.len() == self.pairs.len())
    }

    /// Pairs the items that have the same key. An item whose key is `None` sits the round out.
    pub(super) fn pair_by<K: Hash + Eq>(&mut self, uniqueness: Uniqueness, key: impl Fn(T) -> Option<K>) {
        self.pair_if(uniqueness, key, |_, _| true);
    }

    /// Like [`Self::pair_by`], but only where `is_plausible` holds for the old and the new item.
    pub(super) fn pair_if<K: Hash + Eq>(
        &mut self,
        uniqueness: Uniqueness,
        key: impl Fn(T) -> Option<K>,
        is_plausible: impl Fn(T, T) -> bool,
    ) {
        if self.is_done() {
            return;
        }
        let mut groups = HashMap::<K, [Vec<usize>; 2]>::new();
        for (side, items) in self.sides.iter().enumerate() {
            for (position, &(item, is_paired)) in items.iter().enumerate() {
                if (!is_paired || uniqueness == Uniqueness::AmongAll)
                    && let Some(key) = key(item)
                {
                    groups.entry(key).or_default()[side].push(position);
                }
            }
        }
        let [old_items, new_items] = &mut self.sides;
        for [old, new] in groups.into_values() {
            if uniqueness != Uniqueness::NotNeeded && (old.len(), new.len()) != (1, 1) {
                continue;
            }
            for (old, new) in old.into_iter().zip(new) {
                let ((old, is_old_paired), (new, is_new_paired)) = (&mut old_items[old], &mut new_items[new]);
                if !*is_old_paired && !*is_new_paired && is_plausible(*old, *new) {
                    (*is_old_paired, *is_new_paired) = (true, true);
                    self.pairs.push((*old, *new));
                }
            }
        }
    }

    /// The old and the new items that no round has paired.
    pub(super) fn unpaired(&self) -> [Vec<T>; 2] {
        self.sides.each_ref().map(|items| items.iter().filter(|item| !item.1).map(|item| item.0).collect())
    }
}
