//! Which objects are in use, which Cluster each belongs to, and whether that cluster is all there.

use std::collections::{HashMap, HashSet};

use crate::Set;
use crate::field::Field;
use crate::kinds::INFRASTRUCTURE;
use crate::links::{Bond, Target};
use crate::set::{By, Manifest};

#[derive(Default)]
pub(crate) struct Graph {
    /// The identities that some reference names.
    used: HashSet<String>,
    /// For an object's position, that of its Cluster or of the first object that has it as a part.
    parents: HashMap<usize, usize>,
    /// The positions of the Clusters that are whole.
    whole: HashSet<usize>,
}

/// How many of a cluster's references to its parts lead somewhere.
#[derive(Default)]
struct Tally {
    found: usize,
    missing: usize,
    has_infrastructure: bool,
}

impl Graph {
    fn new(set: &Set) -> Self {
        let (mut graph, mut parts) = (Self::default(), Vec::new());
        for manifest in set.judged() {
            for link in manifest.links() {
                let target = link.target();
                graph.used.insert(link.identity().key());
                if let Target::Found(found) = target {
                    graph.used.insert(found.identity().key());
                    match link.bond {
                        Bond::Cluster => _ = graph.parents.insert(manifest.position, found.position),
                        Bond::Part => _ = graph.parents.entry(found.position).or_insert(manifest.position),
                        Bond::Shared | Bond::ClassTemplate => {}
                    }
                }
                if link.bond == Bond::Part {
                    parts.push((manifest, target));
                }
            }
        }
        let mut tallies = HashMap::<_, Tally>::new();
        for (manifest, target) in parts {
            let Some(cluster) = graph.cluster_of(manifest) else { continue };
            let tally = tallies.entry(cluster.position).or_default();
            match target {
                Target::Found(found) => {
                    tally.found += 1;
                    tally.has_infrastructure |= found.group.ends_with(INFRASTRUCTURE);
                }
                Target::Missing => tally.missing += 1,
                Target::Unclear => {}
            }
        }
        tallies.retain(|_, tally| tally.has_infrastructure && tally.found > tally.missing.max(2));
        graph.whole = tallies.into_keys().collect();
        graph
    }

    fn cluster_of<'a>(&self, manifest: Manifest<'a>) -> Option<Manifest<'a>> {
        let parent = |child: &Manifest<'a>| Some(manifest.set.manifest(*self.parents.get(&child.position)?));
        // A template is two steps from its Cluster. The limit is for references that go round in a circle.
        std::iter::successors(Some(manifest), parent).take(3).find(|it| it.is_core(&["Cluster"]))
    }
}

impl Set {
    pub(crate) fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self))
    }
}

impl<'a> Manifest<'a> {
    /// Whether some reference names this object.
    pub(crate) fn is_used(self) -> bool {
        self.set.graph().used.contains(&self.identity().key())
    }

    /// The Cluster that it is, or belongs to.
    pub(crate) fn cluster(self) -> Option<Self> {
        self.set.graph().cluster_of(self)
    }

    /// Whether its Cluster is in the set with most of its parts, so that what is absent is probably forgotten.
    pub(crate) fn is_in_whole_cluster(self) -> bool {
        self.cluster().is_some_and(|cluster| self.set.graph().whole.contains(&cluster.position))
    }

    /// A Cluster's infrastructure cluster.
    pub(crate) fn infrastructure(self) -> Option<Self> {
        self.parts().iter().find(|link| link.field.key() == "infrastructureRef")?.found()
    }

    /// A Cluster's `controlPlaneEndpoint`, and the object that has it.
    pub(crate) fn endpoint(self) -> Option<(Self, Field<'a>)> {
        let holders = [self].into_iter().chain(self.infrastructure());
        holders.map(|it| (it, it.at("spec.controlPlaneEndpoint"))).find(|(_, it)| !it.at("host").text().is_empty())
    }

    /// The Clusters in its file that are whole.
    pub(crate) fn whole_clusters_in_file(self) -> impl Iterator<Item = Self> {
        self.nearby(By::Kind("Cluster"))
            .filter(move |cluster| cluster.file == self.file && cluster.is_in_whole_cluster())
    }
}
