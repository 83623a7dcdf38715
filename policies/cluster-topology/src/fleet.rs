//! The Clusters that use a class which is being updated.

use std::collections::BTreeMap;
use std::rc::Rc;

use capi_engine::Context;
use capi_model::{budget, contains};
use capi_topology::{Class, Topology};

use crate::class::Prepared;
use crate::listed::Listed;
use crate::outcome::{Outcome, RenderedCluster};
use crate::trace;

/// How much of the remaining budget each revision of the class may spend on its Clusters. The rest is for the Cluster
/// that passes this mark, and for reading again what a denial rests on.
const SHARE_IN_PERCENT: u64 = 42;
/// What it takes of the budget to find a Cluster's class, for the Cluster and for each of its bytes.
const CLUSTER_PRICE: u64 = 30_000;
const BYTE_PRICE: u64 = 60;

/// The Clusters of a class. The new revision is examined first, and works this out for both, so that both render the
/// same Clusters.
struct Fleet {
    groups: Vec<Group>,
    share_of_budget: u64,
}

/// Clusters with equal inputs. The first is rendered for all.
struct Group {
    json: Rc<str>,
    namespace: String,
    is_initialized: bool,
    /// How the names of each Cluster's parts begin.
    members: Vec<String>,
}

/// Renders one Cluster of each group, until the share of the budget is spent. Each is judged before the next is
/// rendered, so that judging counts too.
pub(crate) fn outcomes<'a>(context: &'a Context<'a>) -> Option<impl Iterator<Item = Outcome<'a>>> {
    let cause = context.object.spec_path();
    let listed = if context.is_update() { context.list_clusters(&cause) } else { Vec::new() };
    let name = context.object.name();
    let prepared = listed.iter().any(|json| contains(json, name)).then(|| Prepared::judged(context))?;
    let fleet = context.memo().get_or_make("fleet".into(), || Fleet::of(&prepared.class, &listed));
    let reserve = budget::left().saturating_sub(fleet.share_of_budget);
    let prepared = Rc::new((!fleet.groups.is_empty()).then(|| prepared.with_templates(context, &cause))?);

    let mut positions = 0..fleet.groups.len();
    Some(std::iter::from_fn(move || {
        while budget::left() > reserve {
            if let Some(cluster) = fleet.groups.get(positions.next()?)?.render(context, &prepared) {
                return Some(cluster.into());
            }
        }
        let unchecked = fleet.groups.get(std::mem::take(&mut positions))?.iter().flat_map(|group| &group.members);
        let count = unchecked.inspect(|whole| context.cannot_tell(whole.to_string())).count();
        (count > 0).then_some(Outcome::Unchecked(context, count))
    }))
}

impl Fleet {
    fn of(class: &Class, listed: &[Rc<str>]) -> Self {
        let pay = |json: &str| budget::pay(1, CLUSTER_PRICE) && budget::pay(json.len(), BYTE_PRICE);
        let candidates = listed.iter().filter(|json| contains(json, &class.name) && pay(json));
        let mut clusters: Vec<_> = candidates.filter_map(|json| Some((Listed::using(class, json)?, json))).collect();
        // The list has no order.
        clusters.sort_by(|(a, _), (b, _)| (&a.namespace, &a.name).cmp(&(&b.namespace, &b.name)));

        let tells_apart = class.tells_clusters_apart();
        let (mut groups, mut positions) = (Vec::new(), BTreeMap::new());
        for (index, (Listed { namespace, name, inputs }, json)) in clusters.into_iter().enumerate() {
            let whole = trace::whole(&namespace, &name);
            let position = *positions.entry((tells_apart.then_some(index), inputs)).or_insert(groups.len());
            match groups.get_mut(position) {
                Some(Group { members, .. }) => members.push(whole),
                None => groups.push(Group {
                    json: Rc::clone(json),
                    namespace,
                    is_initialized: inputs.is_initialized,
                    members: vec![whole],
                }),
            }
        }
        Self { groups, share_of_budget: budget::left() / 100 * SHARE_IN_PERCENT }
    }
}

impl Group {
    fn render<'a>(&self, context: &'a Context<'a>, prepared: &Rc<Prepared>) -> Option<RenderedCluster<'a>> {
        let json = budget::pay_for_value(&self.json).then(|| serde_json::from_str(&self.json).ok())??;
        let first =
            RenderedCluster::new(context, prepared, Topology::read(json, &self.namespace)?, self.is_initialized);
        Some(RenderedCluster { alike: self.members.len() - 1, ..first })
    }
}
