//! What a [`Context`] offers to a policy that renders objects.

use std::rc::Rc;

use capi_model::{Kind, Path, budget, quote};

use crate::context::is_name;
use crate::judgement::Channel;
use crate::{Address, Context, Gap, LookupError, Memo, Read};

impl<'a> Context<'a> {
    /// Whether the object is a manifest in a file. Cluster API's webhooks have not seen it, and nothing has stored it.
    pub fn is_offline(&self) -> bool {
        self.occasion.channel == Channel::Files
    }

    /// Whether the object exists already, and is only reported on.
    pub fn is_audit(&self) -> bool {
        self.occasion.is_audit
    }

    /// Whether the object is one of the two revisions of an update. The earlier one has no [`old`](Self::old).
    pub fn is_update(&self) -> bool {
        self.occasion.is_update
    }

    /// Reads an object in exactly this API version. A failure is shown at `cause`.
    pub fn read(&self, address: &Address<'_>, cause: &Path) -> Read {
        self.read_in(address, false, cause)
    }

    /// Reads an object in this API version, or else in another that is served.
    pub fn read_in_any_version(&self, address: &Address<'_>, cause: &Path) -> Read {
        self.read_in(address, true, cause)
    }

    fn read_in(&self, address: &Address<'_>, takes_any_version: bool, cause: &Path) -> Read {
        let &Address { api_version, namespace, name, .. } = address;
        let lookups = self.lookups;
        let (group, version) = api_version.split_once('/').unwrap_or_default();
        let granted = Kind::find_any(group, address.kind).filter(|kind| !lookups.policy.masks(*kind).is_empty());
        let answer = match granted {
            _ if !self.settings.lookups => return Read::Unread,
            _ if self.is_offline() => lookups.source.get_any(address).map(Rc::from),
            Some(kind) if is_name(name) && is_name(namespace) => {
                let mut versions = preferring(kind, version).filter(|known| takes_any_version || *known == version);
                let get = |version| lookups.documents.get(lookups.reader(), kind, version, [namespace, name]);
                let Some(first) = versions.next() else { return Read::Unread };
                let mut answers = [first].into_iter().chain(versions).map(get);
                answers.find(|answer| *answer != Err(LookupError::Unavailable)).unwrap_or(Err(LookupError::Unavailable))
            }
            _ => return Read::Unread,
        };
        lookups.count_read();
        match (answer, granted) {
            (Ok(json), _) if budget::pay_for_value(&json) => Read::Found(json),
            (Ok(_), _) => Read::Unread,
            (Err(LookupError::NotFound), _) => Read::Absent,
            (Err(error), Some(kind)) if !self.is_offline() => {
                lookups.record_failure(cause.clone(), &format!("{kind} {}", quote(name)), error, "get it");
                Read::Unread
            }
            (Err(_), _) => {
                self.note_missing_referent();
                Read::Unread
            }
        }
    }

    /// The JSON of every Cluster, in every namespace; none if the settings forbid the list, or if it fails.
    pub fn list_clusters(&self, cause: &Path) -> Vec<Rc<str>> {
        let lookups = self.lookups;
        if !self.settings.lookups || !self.settings.list_clusters || self.is_offline() {
            return Vec::new();
        }
        lookups.count_read();
        let versions = preferring(Kind::CLUSTER, self.object.api_version.unwrap_or_default());
        lookups.documents.list(lookups.reader(), Kind::CLUSTER, versions).unwrap_or_else(|error| {
            lookups.record_failure(cause.clone(), "the Clusters", error, "list and watch them");
            Vec::new()
        })
    }

    /// The names of the objects of a kind in a namespace, as far as the source knows them without asking.
    pub fn names(&self, kind: Kind, namespace: &str) -> Vec<String> {
        self.lookups.source.names(kind, namespace)
    }

    /// A place for what is worked out from the objects that were read. It is emptied when any of those changes.
    pub fn memo(&self) -> &'a Memo {
        self.lookups.source.memo().unwrap_or(&self.lookups.documents.memo)
    }

    /// Records that rules could not run because an object does not exist.
    pub fn note_missing_referent(&self) {
        self.lookups.gaps.borrow_mut().push(Gap::Referent);
    }

    /// Records that nothing is known of the [parts](crate::Trace::part) whose names begin like this, because they could
    /// not be rendered.
    pub fn cannot_tell(&self, part: String) {
        self.lookups.unknown_parts.borrow_mut().push(part);
    }
}

fn preferring(kind: Kind, version: &str) -> impl Iterator<Item = &'static str> {
    let versions = kind.versions().iter().copied();
    versions.clone().filter(move |known| *known == version).chain(versions.filter(move |known| *known != version))
}
