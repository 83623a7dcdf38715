//! A version. Its `v`, its minor and its patch are optional, and its numbers may have leading zeros.

use std::cmp::Ordering;
use std::fmt;

pub(crate) struct Version {
    pub(crate) major: u64,
    pub(crate) minor: u64,
    pub(crate) patch: u64,
    pub(crate) prerelease: String,
    pub(crate) metadata: String,
    pub(crate) original: String,
}

/// A version or a constraint's pattern, cut into its parts.
pub(super) struct Parts<'a> {
    /// One to three texts, which are not checked yet.
    pub(super) numbers: Vec<&'a str>,
    pub(super) prerelease: &'a str,
    metadata: &'a str,
}

impl<'a> Parts<'a> {
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let (text, metadata) = suffix(text.strip_prefix('v').unwrap_or(text), '+')?;
        let (text, prerelease) = suffix(text, '-')?;
        let numbers: Vec<_> = text.split('.').take(4).collect();
        (numbers.len() <= 3).then_some(Self { numbers, prerelease, metadata })
    }

    /// The version with only the first `count` numbers, and zeros for the rest.
    pub(super) fn version(&self, count: usize) -> Option<Version> {
        let mut numbers = [0; 3];
        for (number, text) in numbers.iter_mut().zip(&self.numbers).take(count) {
            *number = text.parse().ok()?;
        }
        let has_leading_zero =
            |part: &str| part.len() > 1 && part.starts_with('0') && part.bytes().all(|byte| byte.is_ascii_digit());
        if self.prerelease.split('.').any(has_leading_zero) {
            return None;
        }
        let [major, minor, patch] = numbers;
        let (prerelease, metadata) = (self.prerelease.to_owned(), self.metadata.to_owned());
        Some(Version { major, minor, patch, prerelease, metadata, original: String::new() })
    }
}

/// Cuts off the identifiers after `mark`, or gives `None` if they are malformed.
fn suffix(text: &str, mark: char) -> Option<(&str, &str)> {
    let Some((before, after)) = text.split_once(mark) else { return Some((text, "")) };
    let is_identifier =
        |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    after.split('.').all(is_identifier).then_some((before, after))
}

impl Version {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Some(Self { original: text.to_owned(), ..Parts::of(text)?.version(3)? })
    }

    pub(super) fn numbers(&self) -> [u64; 3] {
        [self.major, self.minor, self.patch]
    }

    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        // A release follows its pre-releases, and among their identifiers a number comes before a word.
        fn identifiers(version: &Version) -> impl Iterator<Item = Result<u64, &str>> {
            version.prerelease.split('.').map(|part| part.parse().map_err(|_| part))
        }
        self.numbers()
            .cmp(&other.numbers())
            .then(self.prerelease.is_empty().cmp(&other.prerelease.is_empty()))
            .then_with(|| identifiers(self).cmp(identifiers(other)))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.major, self.minor, self.patch)?;
        for (mark, text) in [('-', &self.prerelease), ('+', &self.metadata)] {
            if !text.is_empty() {
                write!(formatter, "{mark}{text}")?;
            }
        }
        Ok(())
    }
}
