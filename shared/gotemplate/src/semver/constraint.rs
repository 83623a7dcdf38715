//! Constraints such as `>= 1.30, < 1.34 || ~2`.

use super::version::{Parts, Version};
use crate::error::Fault;

const SPACES: [char; 5] = [' ', '\t', '\n', '\x0c', '\r'];
const UNUSUAL_CONSTRAINT: Fault = Fault::Unknown("is given a constraint with a stray bar or dash");

#[derive(Clone, Copy)]
enum Operator {
    Equal,
    NotEqual,
    Above,
    AtLeast,
    Below,
    AtMost,
    Tilde,
    Caret,
}

/// Longer spellings come before their prefixes.
const OPERATORS: [(&str, Operator); 11] = [
    (">=", Operator::AtLeast),
    ("=>", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("=<", Operator::AtMost),
    ("!=", Operator::NotEqual),
    ("~>", Operator::Tilde),
    ("=", Operator::Equal),
    (">", Operator::Above),
    ("<", Operator::Below),
    ("~", Operator::Tilde),
    ("^", Operator::Caret),
];

struct Comparison {
    operator: Operator,
    /// Zeros stand for the numbers that were left out or are wildcards.
    bound: Version,
    /// How many numbers come before the first wildcard.
    given: usize,
}

/// Whether the version meets all comparisons of one of the alternatives.
pub(crate) fn satisfies(version: &Version, constraint: &str) -> Result<bool, Fault> {
    let has_range = constraint.split(SPACES).any(|word| word == "-");
    // The library finds ranges before it splits at bars, and can take a bar for part of a version.
    let has_joined_bar = |word: &str| word != "||" && word.contains('|');
    if has_range && constraint.split(SPACES).any(has_joined_bar)
        || constraint.split("||").any(|text| text.contains('|'))
    {
        return Err(UNUSUAL_CONSTRAINT);
    }
    let mut is_satisfied = false;
    for text in constraint.split("||") {
        let comparisons = match if has_range { range(text).or_else(|| comparisons(text)) } else { comparisons(text) } {
            Some(comparisons) => comparisons,
            None if has_range => return Err(UNUSUAL_CONSTRAINT),
            None => {
                return Err(Fault::fails(
                    "is given an invalid constraint; its first argument must be like \">= 1.33\"",
                ));
            }
        };
        let admits_prereleases = comparisons.iter().any(|comparison| !comparison.bound.prerelease.is_empty());
        is_satisfied |= (admits_prereleases || version.prerelease.is_empty())
            && comparisons.iter().all(|comparison| comparison.holds(version));
    }
    Ok(is_satisfied)
}

/// Reads an alternative that is just `1.2 - 1.4`.
fn range(text: &str) -> Option<Vec<Comparison>> {
    let words: Vec<_> = text.split(SPACES).filter(|word| !word.is_empty()).collect();
    let [low, "-", high] = words.as_slice() else { return None };
    Some(vec![Comparison::new(Operator::AtLeast, low)?, Comparison::new(Operator::AtMost, high)?])
}

/// Reads comparisons that spaces or commas separate.
fn comparisons(text: &str) -> Option<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for group in text.split(',') {
        let mut rest = group.trim_start_matches(SPACES);
        loop {
            let spelled =
                OPERATORS.iter().find_map(|(spelling, operator)| Some((*operator, rest.strip_prefix(spelling)?)));
            let (operator, after) = spelled.unwrap_or((Operator::Equal, rest));
            let after = after.trim_start_matches(SPACES);
            let (pattern, after) = after.split_once(SPACES).unwrap_or((after, ""));
            comparisons.push(Comparison::new(operator, pattern)?);
            rest = after.trim_start_matches(SPACES);
            if rest.is_empty() {
                break;
            }
        }
    }
    Some(comparisons)
}

impl Comparison {
    fn new(operator: Operator, pattern: &str) -> Option<Self> {
        let parts = Parts::of(pattern)?;
        let is_well_formed =
            |text: &&str| !text.is_empty() && text.bytes().all(|byte| b"0123456789xX*".contains(&byte));
        if !parts.numbers.iter().all(is_well_formed) {
            return None;
        }
        let given = parts.numbers.iter().take_while(|text| !matches!(**text, "x" | "X" | "*")).count();
        Some(Self { operator, bound: parts.version(given)?, given })
    }

    /// A lone wildcard acts much like the exact version 0.0.0, so `> *` and `!= *` hold for nearly everything.
    fn holds(&self, version: &Version) -> bool {
        let (bound, given) = (&self.bound, self.given);
        let order = version.compare(bound);
        let leading = |count: usize| version.numbers().iter().take(count).cmp(bound.numbers().iter().take(count));
        let is_partial = matches!(given, 1 | 2);
        match self.operator {
            Operator::Below => order.is_lt(),
            Operator::AtLeast => order.is_ge(),
            Operator::Above if is_partial => leading(given).is_gt(),
            Operator::Above => order.is_gt(),
            Operator::AtMost if given == 3 => order.is_le(),
            Operator::AtMost => leading(if given == 1 { 1 } else { 2 }).is_le(),
            Operator::NotEqual if is_partial => {
                leading(given).is_ne() || given == 2 && version.prerelease != bound.prerelease
            }
            Operator::NotEqual => order.is_ne(),
            Operator::Equal if given == 3 => order.is_eq(),
            Operator::Equal | Operator::Tilde if !is_partial && bound.numbers() == [0; 3] => order.is_ge(),
            Operator::Equal | Operator::Tilde => order.is_ge() && leading(given.min(2)).is_eq(),
            Operator::Caret if bound.major > 0 || given == 1 => order.is_ge() && leading(1).is_eq(),
            Operator::Caret if bound.minor > 0 || given == 2 => order.is_ge() && leading(2).is_eq(),
            Operator::Caret => order.is_ge() && leading(3).is_eq(),
        }
    }
}
