//! From a rendered field back to the place where its author can change it.

use capi_engine::{Context, Finding, Findings, Source, SourceStep, Trace};
use capi_model::{Kind, Path, Segment, budget, quote_id};
use capi_topology::{Class, Document, Failure, FieldPath, Origin, Place, RANDOM, Rendered, Role, Step, Topology};
use serde_json::Value;

use crate::class::exemptions;
use crate::outcome::RenderedCluster;

/// The longest name of an object.
const MAX_NAME: usize = 253;
/// What tracing one finding takes of the request's budget.
const TRACE_PRICE: u64 = 100_000;

/// How the names of all parts of a Cluster's rendering begin.
pub(crate) fn whole(namespace: &str, name: &str) -> String {
    format!("{namespace}/{name}/")
}

pub(crate) fn judged_path(path: &[Step]) -> Path {
    Path::in_judged(path.iter().map(|step| match step {
        Step::Key(key) => Segment::Key(key),
        Step::Index(index) => Segment::Index(*index),
    }))
}

fn source([group, kind, namespace, name]: [&str; 4], path: &[Step]) -> Source {
    let steps = path.iter().map(|step| match step {
        Step::Key(key) => SourceStep::Key(key.clone()),
        Step::Index(index) => SourceStep::Index(*index),
    });
    Source {
        group: group.into(),
        kind: kind.into(),
        namespace: namespace.into(),
        name: name.into(),
        path: steps.collect(),
    }
}

fn source_of(place: &Place, class: &Class, topology: &Topology) -> Source {
    let core = Kind::CLUSTER.group();
    let object = match &place.document {
        Document::Cluster => [core, Kind::CLUSTER.name, &topology.namespace, &topology.name],
        Document::Class => [core, Kind::CLUSTER_CLASS.name, &class.namespace, &class.name],
        Document::Template(template) => [template.group(), &template.kind, &class.namespace, &template.name],
    };
    source(object, &place.path)
}

/// Whether the field holds a generated name, of which only the form is known.
pub(crate) fn holds_generated_name(rendered: &Rendered, path: &FieldPath) -> bool {
    let text = path.find(&rendered.object).and_then(Value::as_str);
    text.is_some_and(|text| text.len() <= MAX_NAME && text.contains(RANDOM) && !text.contains(char::is_whitespace))
}

impl RenderedCluster<'_> {
    /// The trace of a fault in the object of this role. `origins` begins with the one to change.
    pub(crate) fn trace(&self, origins: &[Origin], role: Option<&Role>) -> Trace {
        budget::pay(1, TRACE_PRICE);
        let (class, topology) = (&self.prepared.class, &self.topology);
        let entry =
            Place::in_cluster(role.map_or_else(|| FieldPath::of("spec.topology"), |role| topology.path_of(role)));
        let mut places: Vec<&Place> = Vec::new();
        for place in origins.iter().flat_map(|origin| [&origin.place].into_iter().chain(&origin.related)) {
            if !places.contains(&place) {
                places.push(place);
            }
        }
        let anchor = self.anchor(&places, &entry);
        if places.iter().all(|place| place.document != Document::Cluster) {
            places.push(&entry);
        }

        Trace {
            anchor,
            sources: places.iter().map(|place| source_of(place, class, topology)).collect(),
            victim: self.is_for_class().then(|| self.victim()),
            alike: self.alike,
            origin: origins
                .first()
                .filter(|origin| origin.patch.is_some() || origin.place.document != Document::Cluster)
                .map(Origin::to_string),
            part: self.part(role),
            exemptions: self.exemptions(&places, role),
            is_in_doubt: false,
        }
    }

    /// Reports a failure. Its message names its patch.
    pub(crate) fn report<'f>(&self, failure: &Failure, message: String, findings: &'f mut Findings) -> &'f mut Finding {
        let trace = Trace { origin: None, ..self.trace(std::slice::from_ref(&failure.origin), failure.role.as_ref()) };
        // A value fails whatever came before it, so it can be compared with an old rendering that failed elsewhere.
        let part = if failure.kind.depends_on_template() { trace.part.clone() } else { self.part(None) };
        findings.add_traced(Trace { part, ..trace }, &failure.subject, message)
    }

    /// The field of the judged object at which admission shows a fault. `entry` is what asks for the faulty object.
    fn anchor(&self, places: &[&Place], entry: &Place) -> Path {
        if self.is_for_class() {
            let in_class = places.iter().find_map(|place| match &place.document {
                Document::Class => Some(&place.path[..]),
                Document::Template(template) => Some(&template.path[..]),
                Document::Cluster => None,
            });
            // `spec.patches[3]` is enough, and leaves room for the message.
            let is_index = |step: &Step| step.key().is_none();
            let shortened = in_class.and_then(|path| path.split_inclusive(is_index).next());
            shortened.map_or_else(|| self.context.object.spec_path(), judged_path)
        } else {
            let in_spec = |place: &&&Place| {
                place.document == Document::Cluster && place.path.first().and_then(Step::key) == Some("spec")
            };
            judged_path(&places.first().filter(in_spec).unwrap_or(&entry).path)
        }
    }

    /// The exemptions of the Cluster, the class, the faulty object and the templates that have a share in the fault.
    fn exemptions(&self, places: &[&Place], role: Option<&Role>) -> Vec<String> {
        let class = &self.prepared.class;
        let templates = places.iter().filter_map(|place| match &place.document {
            Document::Template(template) => class.template(template),
            _ => None,
        });
        let rendered = self.rendering.objects.iter().find(|rendered| Some(&rendered.role) == role);
        let own_template = rendered.and_then(|rendered| class.template(rendered.template.as_ref()?));
        let annotated = templates.chain(own_template).chain(rendered.map(|rendered| &rendered.object));
        annotated
            .chain([self.topology.cluster()])
            .filter_map(exemptions)
            .chain(self.prepared.exemptions.clone())
            .collect()
    }

    fn victim(&self) -> String {
        let Topology { namespace, name, class_namespace, .. } = &self.topology;
        let name = if namespace == class_namespace { name.clone() } else { format!("{namespace}/{name}") };
        format!("Cluster {}", quote_id(&name))
    }
}

/// The trace of a fault that lies in the judged object alone.
pub(crate) fn in_judged(context: &Context<'_>, path: &FieldPath) -> Trace {
    let (kind, name) = (context.object.kind, context.object.name());
    Trace {
        anchor: judged_path(path),
        sources: vec![source([kind.group(), kind.name, context.namespace(), name], path)],
        victim: None,
        alike: 0,
        origin: None,
        part: String::new(),
        exemptions: Vec::new(),
        is_in_doubt: false,
    }
}
