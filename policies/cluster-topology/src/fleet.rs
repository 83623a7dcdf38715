//! The Clusters that use a class which is being updated.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use capi_engine::{Context, IGNORE_ANNOTATION};
use capi_topology::{Class, Topology};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::class::Prepared;
use crate::outcome::{Outcome, RenderedCluster};
use crate::trace;

/// What one update of a class may spend on its Clusters, in the renderer's measure of work.
const BUDGET: usize = 768 << 10;
/// What reading and judging a Cluster counts for, however small it is.
const WORK_PER_CLUSTER: usize = 4 << 10;

/// As much of a listed Cluster as it takes to find its class. A fleet is too large to parse whole.
#[derive(Deserialize)]
struct Listed<'a> {
    #[serde(borrow)]
    metadata: Metadata<'a>,
    #[serde(borrow)]
    spec: &'a RawValue,
    #[serde(default)]
    status: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata<'a> {
    #[serde(borrow)]
    name: Cow<'a, str>,
    #[serde(default = "default_namespace")]
    namespace: String,
    #[serde(default)]
    annotations: Option<BTreeMap<String, Value>>,
    deletion_timestamp: Option<String>,
}

fn default_namespace() -> String {
    "default".into()
}

#[derive(Deserialize)]
struct Spec {
    topology: ClassFields,
}

/// The class, as v1beta2 and as v1beta1 name it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ClassFields {
    class_ref: Option<ClassRef>,
    class: Option<String>,
    class_namespace: Option<String>,
}

#[derive(Deserialize)]
struct ClassRef {
    name: Option<String>,
    namespace: Option<String>,
}

impl Listed<'_> {
    fn uses(&self, class: &Class) -> bool {
        let Ok(Spec { topology }) = serde_json::from_str(self.spec.get()) else { return false };
        let ClassRef { name, namespace } =
            topology.class_ref.unwrap_or(ClassRef { name: topology.class, namespace: topology.class_namespace });
        let namespace =
            namespace.as_ref().filter(|namespace| !namespace.is_empty()).unwrap_or(&self.metadata.namespace);
        name.as_ref() == Some(&class.name) && *namespace == class.namespace
    }

    fn is_initialized(&self) -> bool {
        self.status["initialization"]["controlPlaneInitialized"] == true || self.status["controlPlaneReady"] == true
    }

    fn exemptions(&self) -> Option<&str> {
        self.metadata.annotations.as_ref()?.get(IGNORE_ANNOTATION)?.as_str()
    }
}

/// Renders one Cluster for each set of equal inputs, until the budget is spent.
pub(crate) fn outcomes<'a>(context: &'a Context<'a>) -> Vec<Outcome<'a>> {
    let cause = context.object.spec_path();
    let listed = if context.is_update() { context.list_clusters(&cause) } else { Vec::new() };
    let name = context.object.name();
    let candidates = listed.iter().filter(|json| json.contains(name));
    let mut clusters: Vec<(Listed<'_>, &str)> =
        candidates.filter_map(|json| Some((serde_json::from_str(json).ok()?, &**json))).collect();
    if clusters.is_empty() {
        return Vec::new();
    }
    let prepared = Prepared::judged(context);
    clusters.retain(|(cluster, _)| cluster.metadata.deletion_timestamp.is_none() && cluster.uses(&prepared.class));
    if clusters.is_empty() {
        return Vec::new();
    }
    // The list has no order, and the same Clusters must be checked for both revisions of the class.
    clusters.sort_by(|(a, _), (b, _)| {
        (&a.metadata.namespace, &a.metadata.name).cmp(&(&b.metadata.namespace, &b.metadata.name))
    });
    let prepared = Rc::new(prepared.with_templates(context, &cause));
    // The new revision is examined first, and decides for both, so that both render the same Clusters.
    let tells_apart = *context.memo().get_or_make("tells apart".into(), || prepared.class.tells_clusters_apart());

    let (mut rendered, mut positions) = (Vec::<RenderedCluster<'a>>::new(), BTreeMap::new());
    let (mut spent, mut unchecked) = (0, 0);
    for (cluster, json) in &clusters {
        let Metadata { namespace, name, .. } = &cluster.metadata;
        let inputs = (cluster.spec.get(), cluster.is_initialized(), cluster.exemptions(), tells_apart.then_some(*json));
        match positions.get(&inputs).and_then(|position: &usize| rendered.get_mut(*position)) {
            Some(first) => first.alike += 1,
            None if spent >= BUDGET => {
                unchecked += 1;
                context.cannot_tell(trace::whole(namespace, name));
            }
            None => {
                let topology = serde_json::from_str(json).ok().and_then(|json| Topology::read(json, namespace));
                let Some(topology) = topology else { continue };
                positions.insert(inputs, rendered.len());
                let first =
                    rendered.push_mut(RenderedCluster::new(context, &prepared, topology, cluster.is_initialized()));
                spent += WORK_PER_CLUSTER + json.len() + first.rendering.work;
            }
        }
    }
    let unchecked = (unchecked > 0).then_some(Outcome::Unchecked(context, unchecked));
    rendered.into_iter().map(Outcome::from).chain(unchecked).collect()
}
