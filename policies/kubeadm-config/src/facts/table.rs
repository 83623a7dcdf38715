//! The form of the generated tables, and what they say of a name in a release.

use capi_model::kubeadm::Component;
use capi_model::{Release, is_same_text};

use super::generated::{API_SERVER, CONTROLLER_MANAGER, KUBELET, RELEASES, SCHEDULER};

/// The last release of a row whose name the newest release still has.
pub(crate) const NOW: u8 = u8::MAX;

/// How sure the tables are of a release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// Its programs for Linux were asked, so a name that the tables lack is certainly unknown.
    Programs,
    /// Its documentation was read, which leaves hidden names out.
    Documentation,
}

/// How a flag's value is parsed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueType {
    Bool,
    Int32,
    Int64,
    Float,
    Duration,
    Ip,
    /// A list whose items may start with a key and a colon, as in `kube:NodeSwap=true`.
    Multimap,
    /// Any text, or a form that the tables do not know.
    Text,
}

/// Whether a gate can still be set either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lock {
    Free,
    LockedOn,
    LockedOff,
}

/// A name, the first and the last minor release that have it, and a fact about it in those.
type Row<T> = (&'static str, u8, u8, T);

/// Rows in the order of their names, and then of their releases.
pub(crate) struct Table<T: 'static>(pub(super) &'static [Row<T>]);

/// What a table says of a name in a release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing<T> {
    /// The release has it. Where no release is known, this is the fact of the last one that has it.
    Present(T),
    /// An earlier release had it.
    Removed { since: u32, is_certain: bool },
    /// A later release has it. That is never certain to be a fault, since patch releases take names over.
    NotYet { since: u32 },
    /// No release has it.
    Unknown { is_certain: bool },
    /// No release of the tables has it, but this one is newer.
    PastNewest,
    /// The release is older than the tables.
    BeforeOldest,
}

impl<T: Copy> Table<T> {
    pub(crate) fn standing(&self, name: &str, release: Option<Release>) -> Standing<T> {
        let start = self.0.partition_point(|row| row.0 < name);
        let count = self.0.iter().skip(start).take_while(|row| is_same_text(row.0, name)).count();
        let rows = self.0.iter().skip(start).take(count);
        let Some(release) = release else {
            return rows.last().map_or(Standing::Unknown { is_certain: false }, |row| Standing::Present(row.3));
        };
        let has_begun = |minor: u8| Release::v1(minor.into()) <= release;
        if !RELEASES.first().is_some_and(|oldest| has_begun(oldest.0)) {
            return Standing::BeforeOldest;
        }
        match (rows.clone().filter(|row| has_begun(row.1)).last(), rows.clone().next()) {
            (Some(&(_, _, last, fact)), _) if last == NOW || !has_begun(last + 1) => Standing::Present(fact),
            (Some(&(_, _, last, _)), _) => {
                let mut since_then = RELEASES.iter().filter(|(minor, _)| *minor > last && has_begun(*minor));
                let is_certain = since_then.any(|(_, evidence)| *evidence == Evidence::Programs);
                Standing::Removed { since: u32::from(last) + 1, is_certain }
            }
            (None, Some(later)) => Standing::NotYet { since: later.1.into() },
            (None, None) if release > newest_release() => Standing::PastNewest,
            (None, None) => Standing::Unknown { is_certain: is_from_programs(release) },
        }
    }

    /// The name's fact, if the release has the name.
    pub(crate) fn get(&self, name: &str, release: Option<Release>) -> Option<T> {
        if let Standing::Present(fact) = self.standing(name, release) { Some(fact) } else { None }
    }

    /// The release's name that a misspelt one probably means.
    pub(crate) fn nearest(&self, name: &str, release: Option<Release>) -> Option<&'static str> {
        let minor = release.map_or(NOW, |release| release.minor.try_into().unwrap_or(NOW));
        let rows = self.0.iter().filter(|row| (row.1..=row.2).contains(&minor));
        capi_schema::nearest(name, rows.map(|row| row.0))
    }

    /// The release's name that differs from this one only in case, `-` and `_`.
    pub(crate) fn respelling(&self, name: &str, release: Option<Release>) -> Option<&'static str> {
        let mut names = self.0.iter().map(|row| row.0).filter(|known| capi_model::is_same_word(known, name));
        names.find(|known| *known != name && self.get(known, release).is_some())
    }
}

/// A program's flags. etcd has releases of its own, and no table.
pub(crate) fn flags_of(component: Component) -> Option<&'static Table<ValueType>> {
    match component {
        Component::Kubelet => Some(&KUBELET),
        Component::ApiServer => Some(&API_SERVER),
        Component::ControllerManager => Some(&CONTROLLER_MANAGER),
        Component::Scheduler => Some(&SCHEDULER),
        Component::Etcd => None,
    }
}

/// The last release that the tables of flags, gates and plugins cover.
pub fn newest_release() -> Release {
    Release::v1(RELEASES.last().map_or(0, |newest| newest.0.into()))
}

pub(crate) fn is_from_programs(release: Release) -> bool {
    RELEASES.iter().any(|&(minor, evidence)| Release::v1(minor.into()) == release && evidence == Evidence::Programs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::{CIPHER_SUITES, GATES, NOTED_GATE_REMOVALS, PLUGINS, REMOVED_FLAGS};

    #[test]
    fn every_table_can_be_searched_by_name() {
        fn is_in_order<T>(table: &Table<T>) -> bool {
            table.0.len() > 20 && table.0.is_sorted_by(|row, next| (row.0, row.2) < (next.0, next.1))
        }
        assert!([&KUBELET, &API_SERVER, &CONTROLLER_MANAGER, &SCHEDULER].into_iter().all(is_in_order));
        assert!(is_in_order(&GATES) && is_in_order(&PLUGINS) && is_in_order(&CIPHER_SUITES));
    }

    #[test]
    fn the_tables_agree_with_the_release_notes() {
        fn is_gone_from<T: Copy>(table: &Table<T>, name: &str, minor: u32) -> bool {
            matches!(table.standing(name, Some(Release::v1(minor))), Standing::Removed { since, .. } if since == minor)
        }
        for row in REMOVED_FLAGS.iter().filter(|row| row.since > 23) {
            for component in row.components {
                for name in row.names {
                    assert!(is_gone_from(flags_of(*component).unwrap(), name, row.since), "{component} {name}");
                }
            }
        }
        for (gate, since, _) in NOTED_GATE_REMOVALS {
            assert!(is_gone_from(&GATES, gate, *since), "{gate}");
        }
    }

    #[test]
    fn only_a_release_whose_programs_were_asked_makes_a_fault_certain() {
        let table = Table(&[("early", 23, 26, ()), ("late", 31, NOW, ())]);
        for (name, minor, expected) in [
            ("early", 22, Standing::BeforeOldest),
            ("early", 26, Standing::Present(())),
            ("early", 28, Standing::Removed { since: 27, is_certain: false }),
            ("early", 29, Standing::Removed { since: 27, is_certain: true }),
            ("early", 999, Standing::Removed { since: 27, is_certain: true }),
            ("late", 30, Standing::NotYet { since: 31 }),
            ("late", 999, Standing::Present(())),
            ("other", 27, Standing::Unknown { is_certain: false }),
            ("other", 34, Standing::Unknown { is_certain: true }),
            ("other", 999, Standing::PastNewest),
        ] {
            assert_eq!(table.standing(name, Some(Release::v1(minor))), expected, "{name} in 1.{minor}");
        }
    }
}
