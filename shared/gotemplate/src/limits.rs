//! The bounds on one template, and the budget that executions share. `docs/limits.md` lists them.

use std::fmt;

use crate::error::Fault;

/// What a step, and parsing a byte, take of the [request's budget](capi_budget).
const STEP_PRICE: u64 = 600;
pub(crate) const SOURCE_BYTE_PRICE: u64 = 1_600;

/// The steps that executions may still take. A step is about as much work as reading one field.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Budget {
    remaining: u64,
}

impl Budget {
    /// The steps of [`Budget::default`].
    pub const DEFAULT_STEPS: u64 = 1_000_000;

    /// A budget of so many steps.
    pub fn new(steps: u64) -> Self {
        Self { remaining: steps }
    }

    /// The steps that are left.
    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    /// Whether no step is left, so that every further execution is unknown.
    pub fn is_spent(&self) -> bool {
        self.remaining == 0
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        let left = self.remaining.checked_sub(steps as u64).filter(|_| capi_budget::pay(steps, STEP_PRICE));
        self.remaining = left.unwrap_or(0);
        left.map(drop).ok_or(Fault::Limit(Limit::Steps))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_STEPS)
    }
}

/// A bound past which the result is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Limit {
    Source,
    Nesting,
    Names,
    Steps,
    CallDepth,
    ValueDepth,
    Text,
    Memory,
    Regex,
}

impl Limit {
    pub(crate) const fn most(self) -> usize {
        match self {
            Self::Source => 64 << 10,
            Self::Nesting => 50,
            Self::Names => 200,
            Self::Steps => usize::MAX,
            Self::CallDepth => 200,
            Self::ValueDepth => 64,
            Self::Text => 1 << 20,
            Self::Memory => 16 << 20,
            Self::Regex => 4000,
        }
    }

    pub(crate) fn check(self, amount: usize) -> Result<(), Fault> {
        if amount > self.most() { Err(Fault::Limit(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        match self {
            Self::Source => write!(formatter, "the template is longer than {} KiB", most >> 10),
            Self::Nesting => write!(formatter, "blocks or parentheses are nested more than {most} deep"),
            Self::Names => write!(formatter, "the template has more than {most} variables or definitions"),
            Self::Steps => formatter.write_str("the budget of steps is spent"),
            Self::CallDepth => write!(formatter, "template calls and their blocks are nested more than {most} deep"),
            Self::ValueDepth => write!(formatter, "a value is nested more than {most} deep"),
            Self::Text => write!(formatter, "the output or a string is longer than {} MiB", most >> 20),
            Self::Memory => write!(formatter, "the template makes more than {} MiB of values", most >> 20),
            Self::Regex => write!(formatter, "a regular expression has more than {most} parts"),
        }
    }
}
