//! For each cluster, what must change before it is upgraded.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use capi_engine::Severity;
use capi_model::{Release, Role, Version};
use kubeadm_config::facts::newest_release;
use serde::Serialize;
use serde_json::json;

use super::spelt;
use crate::check::Fault;
use crate::index::Index;
use crate::output::{Appendix, count};
use crate::place::Place;
use crate::render::cluster_of;
use crate::revision::{Object, ObjectId, Revision, Side};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Cluster {
    namespace: String,
    /// Empty where nothing tells which cluster an object belongs to.
    name: String,
    file: String,
    line: usize,
    /// The oldest version of its control plane and pools.
    from: Option<String>,
    /// The minor releases between that and the target.
    through: Vec<String>,
    /// Whether it references something that is not in the input, such as its class, and so was not judged in full.
    incomplete: bool,
    must_change: Vec<Item>,
    should_check: Vec<Item>,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    versions: BTreeSet<Version>,
}

#[derive(Serialize)]
struct Item {
    rule: &'static str,
    file: String,
    line: usize,
    column: usize,
    path: String,
    message: String,
    /// Whether the upgrade brings it. Otherwise it is denied at today's version too.
    new: bool,
}

/// A cluster's namespace and name, and the position of its Cluster or of the object that stands for it.
type Key<'a> = (&'a str, &'a str, Option<usize>);

struct Clusters<'a> {
    index: Index<'a>,
    found: BTreeMap<Key<'a>, Cluster>,
}

/// Each fault comes with whether it is new.
pub(super) fn appendix<'a>(
    target: Version,
    versions: &HashMap<usize, Option<Version>>,
    revision: &'a Revision,
    without_referent: &HashSet<ObjectId>,
    faults: Vec<(&Fault<'a>, bool)>,
) -> Appendix {
    let mut clusters = Clusters { index: Index::new(revision), found: BTreeMap::new() };
    for object in revision.objects.iter().filter(|object| versions.contains_key(&object.id.index)) {
        clusters.for_each_of([object], |cluster| {
            cluster.versions.extend(versions[&object.id.index]);
            cluster.incomplete |= without_referent.contains(&object.id);
        });
    }
    for (Fault { rule, severity, message, place, admission, .. }, new) in faults {
        // A removed object has no place in this revision.
        let judged = admission.iter().map(|line| line.object).chain(admission.is_empty().then_some(place.object));
        let judged = judged.filter(|object| object.id.side == Side::New);
        clusters.for_each_of(judged, |cluster| {
            let (file, path, message) = (place.file().into(), place.field.clone(), message.clone());
            let list = if *severity == Severity::Deny { &mut cluster.must_change } else { &mut cluster.should_check };
            list.push(Item { rule, file, line: place.line, column: place.column, path, message, new });
        });
    }

    let to = spelt(target);
    let mut clusters = Vec::from_iter(clusters.found.into_values());
    let mut lines = vec![format!("upgrade to {to}:")];
    for cluster in &mut clusters {
        cluster.finish(target);
        lines.extend(cluster.lines(target));
    }
    if clusters.is_empty() {
        lines.push("  the input has no control plane, pool or topology with a Kubernetes version".into());
    }
    let newest = newest_release();
    let warning = (target.release > newest).then(|| {
        format!("this capi-check knows Kubernetes up to {newest}, so it cannot tell what later releases remove")
    });
    let json = json!({"to": to, "newestKnown": newest.to_string(), "clusters": clusters});
    Appendix { key: "upgrade", json, lines, warnings: Vec::from_iter(warning) }
}

impl<'a> Clusters<'a> {
    /// Visits once each cluster that these objects belong to. A template belongs to those of its users.
    fn for_each_of(&mut self, objects: impl IntoIterator<Item = &'a Object>, mut visit: impl FnMut(&mut Cluster)) {
        let (mut open, mut seen, mut keys) = (Vec::from_iter(objects), HashSet::new(), HashSet::new());
        while let Some(object) = open.pop() {
            if !seen.insert(object.id) {
                continue;
            }
            let ((name, cluster), users) = (cluster_of(&self.index, object), self.index.users(object));
            let is_shared = object.kind.is_none_or(|kind| kind.is_template() || kind.role == Role::BootstrapConfig);
            if !users.is_empty() && (is_shared || name.is_empty()) {
                open.extend(users);
                continue;
            }
            let head = cluster.or(name.is_empty().then_some(object));
            let key = (object.namespace(), name, head.map(|head| head.id.index));
            if keys.insert(key) {
                visit(self.found.entry(key).or_insert_with(|| Cluster::new(name, head.unwrap_or(object))));
            }
        }
    }
}

impl Cluster {
    fn new(name: &str, object: &Object) -> Self {
        let (place, namespace) = (Place::of_object(object), object.namespace());
        let title = if name.is_empty() { object.label() } else { format!("Cluster {namespace}/{name}") };
        Self {
            namespace: namespace.into(),
            name: name.into(),
            file: place.file().into(),
            line: place.line,
            title,
            ..Self::default()
        }
    }

    fn finish(&mut self, target: Version) {
        /// Far more than any cluster is behind.
        const MOST_STEPS: usize = 32;
        let Some(oldest) = self.versions.first() else { return };
        self.from = Some(spelt(*oldest));
        let between = (oldest.release.minor..target.release.minor).skip(1).take(MOST_STEPS);
        self.through = between.map(|minor| Release::v1(minor).to_string()).collect();
    }

    fn lines(&self, target: Version) -> Vec<String> {
        let Self { title, file, line, .. } = self;
        let from = self.from.as_ref().map(|from| format!(", now at {from}")).unwrap_or_default();
        let verdict = match (self.must_change.len(), self.should_check.len()) {
            (0, 0) if self.versions.first().is_some_and(|oldest| *oldest >= target) => "needs no upgrade".into(),
            (0, 0) => "nothing was found that must change first".into(),
            (0, warnings) => format!("nothing is denied, but check {} first", count(warnings, "new warning")),
            (denials, _) => format!("{} must change first", count(denials, "thing")),
        };
        let mut lines = vec![format!("  {title} ({file}:{line}){from}: {verdict}")];
        for (verb, items) in [("change", &self.must_change), ("check", &self.should_check)] {
            lines.extend(items.iter().map(|Item { rule, file, line, message, new, .. }| {
                let age = if *new { "" } else { " (this is denied today too)" };
                format!("    {verb} {file}:{line} [{rule}]: {message}{age}")
            }));
        }
        if self.incomplete {
            lines.push(
                "    not all of it was checked, since its class or another object that it references is \
                not in the input"
                    .into(),
            );
        }
        if !self.through.is_empty() {
            lines.push(format!(
                "    Kubernetes upgrades by one minor release at a time, so go through {}",
                self.through.join(", ")
            ));
        }
        lines
    }
}
