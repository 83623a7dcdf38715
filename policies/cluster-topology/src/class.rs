//! A ClusterClass with its templates, ready to render Clusters.

use std::rc::Rc;

use capi_engine::{Address, Context, IGNORE_ANNOTATION, Read};
use capi_model::{Kind, Path};
use capi_topology::{Class, Loaded, Topology};
use serde_json::Value;

pub(crate) struct Prepared {
    pub(crate) class: Class,
    /// The rules from which the class's annotation exempts its Clusters.
    pub(crate) exemptions: Option<String>,
}

/// What came of looking for a Cluster's class.
pub(crate) enum Search {
    Found(Rc<Prepared>),
    Absent,
    Unread,
}

impl Prepared {
    /// The class that is being judged, without its templates.
    pub(crate) fn judged(context: &Context<'_>) -> Self {
        Self::new(context.object.to_json(), context.namespace())
    }

    fn new(class: Value, namespace: &str) -> Self {
        Self { exemptions: exemptions(&class), class: Class::read(class, namespace) }
    }

    /// Reads the templates. A failure to do so is shown at `cause`.
    pub(crate) fn with_templates(mut self, context: &Context<'_>, cause: &Path) -> Self {
        let namespace = &self.class.namespace.clone();
        self.class.load(|template| {
            let address =
                Address { api_version: &template.api_version, kind: &template.kind, namespace, name: &template.name };
            match context.read(&address, cause) {
                Read::Found(json) => match serde_json::from_str::<Value>(&json) {
                    // A manifest may be in another version. Only the API server knows what that converts to.
                    Ok(json) if json["apiVersion"] == *template.api_version => Loaded::Found(json),
                    _ => Loaded::Unread,
                },
                Read::Absent => Loaded::Missing,
                Read::Unread => Loaded::Unread,
            }
        });
        self
    }

    /// The class of a Cluster. It is prepared once, however many Clusters use it.
    pub(crate) fn of(topology: &Topology, context: &Context<'_>, cause: &Path) -> Rc<Search> {
        let (kind, namespace, name) = (Kind::CLUSTER_CLASS, &topology.class_namespace, &topology.class_name);
        context.memo().get_or_make(format!("{kind} {namespace}/{name}"), || {
            let api_version = &format!("{}/{}", kind.group(), context.object.api_version.unwrap_or_default());
            match context.read_in_any_version(&Address { api_version, kind: kind.name, namespace, name }, cause) {
                Read::Found(json) => serde_json::from_str(&json).map_or(Search::Unread, |class| {
                    Search::Found(Rc::new(Self::new(class, namespace).with_templates(context, cause)))
                }),
                Read::Absent => Search::Absent,
                Read::Unread => Search::Unread,
            }
        })
    }
}

/// The value of an object's exemption annotation. Each finding gets a copy, so only 4 KiB of it count.
pub(crate) fn exemptions(object: &Value) -> Option<String> {
    let list = object["metadata"]["annotations"][IGNORE_ANNOTATION].as_str()?;
    list.get(..list.floor_char_boundary(4 << 10)).map(str::to_owned)
}
