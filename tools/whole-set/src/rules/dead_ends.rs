//! Which of an object's references find nothing, and why.

use capi_engine::{Context, Subject};
use capi_model::CLUSTER_NAME_LABEL;
use capi_schema::is_slip;

use crate::kinds::{self, CORE};
use crate::links::{Bond, Link};
use crate::set::{By, Manifest};

/// The kinds from which a controller makes a Secret of the same name.
const SECRET_MAKERS: &[&str] = &["ExternalSecret", "SealedSecret"];

/// An object's references that find nothing.
pub(super) struct DeadEnds<'a> {
    pub(super) object: Manifest<'a>,
    pub(super) links: Vec<(Link<'a>, Cause<'a>)>,
    /// Whether some other reference to its Cluster or to a part does find it.
    pub(super) has_live_link: bool,
}

/// Why a reference finds nothing.
#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
    /// No API server has this group and kind. These were meant.
    Impossible(&'a str, &'a str),
    /// This object differs only in its group or its kind.
    OtherType(Manifest<'a>),
    /// This object differs only in its namespace.
    OtherNamespace(Manifest<'a>),
    Name,
}

impl Subject for DeadEnds<'static> {
    type View<'a> = DeadEnds<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = DeadEnds<'a>> {
        // What a controller made may outlive what it was made from.
        let objects = Manifest::views(context).into_iter().filter(|it| !it.has_owner());
        objects.map(|object| {
            let links = object.links().into_iter().chain(labelled_cluster(object));
            let links = links.filter(|link| link.bond != Bond::ClassTemplate);
            let (dead, live): (Vec<_>, Vec<_>) = links.partition(Link::is_missing);
            let links = dead.into_iter().filter_map(|link| Some((link.clone(), cause(object, &link)?))).collect();
            DeadEnds { object, links, has_live_link: live.iter().any(|link| link.bond != Bond::Shared) }
        })
    }
}

/// The Cluster that a label names, on an object whose label no webhook overwrites.
fn labelled_cluster(object: Manifest<'_>) -> Option<Link<'_>> {
    let label = object.at("metadata.labels").entry(CLUSTER_NAME_LABEL);
    let is_read = object.group != CORE && !object.kind.ends_with("Template") && !object.namespace.is_empty();
    (is_read && !label.text().is_empty()).then(|| Link::new(object, Bond::Shared, [CORE, "Cluster"], label))
}

/// `None` if the reference is another rule's, or if its referent will be made from something in the set.
fn cause<'a>(object: Manifest<'a>, link: &Link<'a>) -> Option<Cause<'a>> {
    let (group, kind, name) = (link.group, link.kind, link.name.text());
    let wants_template = !object.is_core(&["Cluster", "Machine", "MachinePool"]);
    let is_misspelt = !kinds::is_known(group, kind) && kinds::meant_kind(group, kind).is_some();
    let is_for_reference_kind = link.bond == Bond::Part && wants_template != kind.ends_with("Template") && !is_misspelt;
    let is_made = || SECRET_MAKERS.iter().any(|maker| !object.set.all(By::KindAndName(maker, name)).is_empty());
    if is_for_reference_kind || (kind == "Secret" && is_made()) {
        return None;
    }
    let is_free = |other: &Manifest<'_>| !other.is_used();
    let same_name = object.nearby(By::NamespaceAndName(link.namespace, name));
    let other_group = same_name.clone().find(|other| other.kind == kind && kinds::is_of_cluster_api(&other.group));
    let other_kind = || same_name.filter(is_free).find(|other| other.group == group && link.bond != Bond::Cluster);
    if let Some(other) = other_group.or_else(other_kind).filter(|_| kind != "Cluster") {
        // If it is the object's own header that is wrong, that is reported there.
        let is_misspelt = !kinds::is_known(&other.group, &other.kind)
            && (kinds::groups_of(&other.kind).next().is_some()
                || kinds::meant_kind(&other.group, &other.kind).is_some());
        return (!is_misspelt).then_some(Cause::OtherType(other));
    }
    if link.bond == Bond::Part && !kinds::is_known(group, kind) && object.set.schemas.served(group, kind).is_none() {
        let is_wrong_group =
            |meant: &&str| kinds::is_known_group(group) || group.contains('/') || is_slip(group, meant);
        let meant = kinds::groups_of(kind).find(is_wrong_group).map(|group| (group, kind));
        if let Some((group, kind)) = meant.or_else(|| Some((group, kinds::meant_kind(group, kind)?))) {
            return Some(Cause::Impossible(group, kind));
        }
    }
    let mut namesakes = object.nearby(By::KindAndName(kind, name)).filter(|other| other.group == group);
    // A Secret or a ConfigMap in kube-system is meant for a workload cluster.
    let elsewhere = namesakes.find(|other| match link.bond {
        Bond::Shared => is_free(other) && other.namespace != "kube-system",
        _ => true,
    });
    Some(elsewhere.map_or(Cause::Name, Cause::OtherNamespace))
}
