//! Running a property that only some inputs put to the test.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

const INPUTS: u32 = 3000;

pub(crate) fn config() -> ProptestConfig {
    ProptestConfig { cases: INPUTS, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Checks a property, which says whether an input put it to the test. At least `minimum` of them must.
#[cfg(test)]
pub(crate) fn check<S: Strategy>(inputs: S, minimum: u32, property: impl Fn(S::Value) -> Result<bool, TestCaseError>) {
    let count = Cell::new(0);
    let counting = |input| property(input).map(|was_tested| count.set(count.get() + u32::from(was_tested)));
    if let Err(failure) = TestRunner::new(config()).run(&inputs, counting) {
        panic!("{failure}");
    }
    assert!(count.get() >= minimum, "only {} of {INPUTS} inputs put the property to the test", count.get());
}
