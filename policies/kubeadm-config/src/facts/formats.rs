//! The versions of the files that configure the API server and the scheduler.

/// A version of a file's format, which the releases from 1.`first` to just before 1.`end` read.
struct Format {
    kind: &'static str,
    /// The part of `apiVersion` after the group.
    version: &'static str,
    first: u32,
    end: u32,
}

const fn format(kind: &'static str, version: &'static str, first: u32, end: u32) -> Format {
    Format { kind, version, first, end }
}

const OPEN: u32 = u32::MAX;

/// The newest version of each kind comes first.
const FORMATS: [Format; 15] = [
    format("Policy", "v1", 0, OPEN),
    format("Policy", "v1beta1", 0, 24),
    format("Policy", "v1alpha1", 0, 24),
    format("KubeSchedulerConfiguration", "v1", 25, OPEN),
    format("KubeSchedulerConfiguration", "v1beta3", 23, 29),
    format("KubeSchedulerConfiguration", "v1beta2", 22, 28),
    format("KubeSchedulerConfiguration", "v1beta1", 0, 23),
    format("AuthenticationConfiguration", "v1", 34, OPEN),
    format("AuthenticationConfiguration", "v1beta1", 30, OPEN),
    format("AuthenticationConfiguration", "v1alpha1", 29, OPEN),
    format("AuthorizationConfiguration", "v1", 32, OPEN),
    format("AuthorizationConfiguration", "v1beta1", 30, OPEN),
    format("AuthorizationConfiguration", "v1alpha1", 29, OPEN),
    format("PodSecurityConfiguration", "v1", 25, OPEN),
    format("PodSecurityConfiguration", "v1beta1", 23, OPEN),
];

/// The newest version of a kind that 1.`minor` reads, if it is known not to read the given one.
pub(crate) fn replacement(kind: &str, version: &str, minor: u32) -> Option<&'static str> {
    let of_kind = || FORMATS.iter().filter(|format| format.kind == kind);
    let is_read = |format: &&Format| (format.first..format.end).contains(&minor);
    of_kind().find(|format| format.version == version).filter(|format| !is_read(format))?;
    of_kind().find(is_read).map(|format| format.version)
}
