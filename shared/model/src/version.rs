//! Kubernetes and Talos versions.

use std::fmt;

use crate::split_at_each;

/// A minor release, such as 1.33.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release {
    /// The first number.
    pub major: u32,
    /// The second number.
    pub minor: u32,
}

impl Release {
    /// Release 1.`minor`.
    pub const fn v1(minor: u32) -> Self {
        Self { major: 1, minor }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

/// A version without its pre-release and build suffixes, which Cluster API ignores too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// The first two numbers.
    pub release: Release,
    /// The third number, or 0.
    pub patch: u32,
}

impl Version {
    /// Reads `1.33.0`, `v1.33.0-rc.1`, `v1.33.1+rke2r1` or `v1.12`. Strict semantic versioning refuses most of them.
    pub fn parse(text: &str) -> Option<Self> {
        let core = text.trim().split(['-', '+']).next()?;
        let mut numbers = split_at_each(core.strip_prefix('v').unwrap_or(core), b'.').map(|number| number.parse().ok());
        let release = Release { major: numbers.next()??, minor: numbers.next()?? };
        let patch = numbers.next().unwrap_or(Some(0))?;
        numbers.next().is_none().then_some(Self { release, patch })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefixes_and_suffixes_are_ignored() {
        for text in ["1.33.0", "v1.33.0-rc.1", "v1.33.1+rke2r1", "v1.33", "v1.33.2-eks-1-33-7"] {
            assert_eq!(Version::parse(text).map(|version| version.release), Some(Release::v1(33)), "{text}");
        }
        for text in ["", "v1", "latest", "${KUBERNETES_VERSION}", "1.33.x", "1.2.3.4", "1.99999999999.0"] {
            assert_eq!(Version::parse(text), None, "{text}");
        }
    }
}
