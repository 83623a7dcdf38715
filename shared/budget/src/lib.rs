//! One budget for all the work of a request. Kubewarden denies a request that takes too long, and limits on single
//! texts would add up.
//!
//! Work is paid for before it is done, in units of about one Wasm instruction. Each price is near the most that the
//! rules spend on such a thing, so ordinary objects pay far more than they cost. What cannot be paid for reads as
//! absent. From then on nothing that a rule finds can be trusted, and the engine drops it.
//!
//! The budget belongs to the thread, since every reader and parser draws on it. Outside [`limit`] it never runs out.

use std::cell::Cell;

const UNLIMITED: u64 = u64::MAX;

thread_local! {
    static LEFT: Cell<u64> = const { Cell::new(UNLIMITED) };
}

/// Runs `work` on a budget of its own, which is no larger than what is left of its caller's.
pub fn limit<T>(units: u64, work: impl FnOnce() -> T) -> T {
    let outer = LEFT.replace(units.min(left()));
    let result = work();
    LEFT.set(outer);
    result
}

/// What is left of the budget.
#[inline]
pub fn left() -> u64 {
    LEFT.get()
}

/// Whether work is being counted at all.
#[inline]
pub fn is_limited() -> bool {
    left() != UNLIMITED
}

/// Whether something could not be paid for.
#[inline]
pub fn is_spent() -> bool {
    left() == 0
}

/// Pays for `count` things. If that is too much, the budget is spent for good, and the work must not be done.
#[inline]
pub fn pay(count: usize, price: u64) -> bool {
    if is_limited() {
        LEFT.set(left().saturating_sub(price.saturating_mul(count as u64)));
    }
    !is_spent()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_that_is_spent_stays_so_until_its_work_ends() {
        limit(100, || {
            assert!(pay(9, 10));
            assert!(!pay(2, 10));
            assert!(!pay(0, 1) && is_spent());
        });
        assert!(pay(usize::MAX, u64::MAX) && !is_spent());
    }
}
