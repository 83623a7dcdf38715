//! The rendered objects as the other policies see them, and their findings on the way back.

use capi_engine::{RenderedField, RenderedObject, Renders, Trace};
use capi_model::{Kind, Path, Segment, quote};
use capi_topology::{FieldPath, Origin, Place, RANDOM, Rendered, Role, Step, Topology};
use serde_json::json;

use crate::outcome::{Outcome, RenderedCluster};
use crate::redact;
use crate::trace::holds_generated_name;

impl Renders for Outcome<'static> {
    fn objects(outcome: &Outcome<'_>) -> Vec<RenderedObject> {
        let Some(cluster) = outcome.rendered() else { return Vec::new() };
        let known = cluster
            .known
            .iter()
            .filter_map(|(kind, position)| Some((*kind, cluster.rendering.objects.get(*position)?)));
        let objects = known.map(|(kind, Rendered { role, object, .. })| RenderedObject {
            kind,
            name: cluster.aliases.apply(role, object["metadata"]["name"].as_str().unwrap_or_default().into()),
            json: cluster.aliases.apply(role, object.to_string()),
            json_before: None,
        });
        objects.chain([cluster.cluster_object()]).collect()
    }

    fn is_initialized(outcome: &Outcome<'_>) -> bool {
        outcome.rendered().is_some_and(|cluster| cluster.is_initialized)
    }

    fn trace(outcome: &Outcome<'_>, fields: &[RenderedField<'_>], message: &str) -> Option<(Trace, String)> {
        let cluster = outcome.rendered()?;
        // The Cluster comes after the known objects.
        let fields: Vec<_> =
            fields.iter().map(|field| (cluster.known_object(field.object), field_path(field.path))).collect();
        let origin = |(rendered, path): &(Option<&Rendered>, FieldPath)| match rendered {
            Some(rendered) => origin_of(rendered, path),
            None => Origin::at(Place::in_cluster(path.clone())),
        };
        let origins: Vec<_> = fields.iter().map(origin).collect();
        let in_objects = || fields.iter().filter_map(|(rendered, path)| Some(((*rendered)?, path)));
        let role = in_objects().next().map_or(&Role::ControlPlane, |(rendered, _)| &rendered.role);
        let is_in_doubt = in_objects().next().is_some_and(|(rendered, path)| holds_generated_name(rendered, path));

        // A message about one field of a file or a flag may name the others.
        let item =
            |path: &FieldPath| path.iter().rposition(|step| step.key().is_none()).map_or(path.len(), |index| index + 1);
        let hidden: Vec<_> =
            in_objects().flat_map(|(rendered, path)| from_variables(rendered, &path[..item(path)])).collect();
        let involved: Vec<_> = in_objects().map(|(rendered, _)| rendered).collect();
        let message = involved.iter().fold(message.into(), |text, rendered| cluster.aliases.undo(&rendered.role, text));
        let (message, templates) = cluster.with_template_names(message, &involved);
        let mut message = redact::without_texts(&message, &hidden, &templates);
        if origins.first().is_some_and(is_go_template) {
            message = with_escapes_for_go(&message);
        }
        Some((Trace { is_in_doubt, ..cluster.trace(&origins, Some(role)) }, message))
    }
}

/// The strings of the variables that have a share in a field, and those that a Go template made of them.
fn from_variables<'r>(rendered: &'r Rendered, path: &[Step]) -> Vec<&'r str> {
    let mut texts = redact::texts_in(rendered.variable_values(path));
    if !texts.is_empty() && is_go_template(&rendered.origin(path)) {
        let results = redact::texts_in(FieldPath(path.into()).find(&rendered.object));
        texts.extend(results.into_iter().filter(|text| rendered.may_be_computed(path, text)));
    }
    texts
}

fn is_go_template(origin: &Origin) -> bool {
    let mut places = [&origin.place].into_iter().chain(&origin.related);
    origin.patch.is_some() && places.any(|place| place.path.last().and_then(Step::key) == Some("template"))
}

/// Go would consume the Jinja escapes that a rule advises, unless they stand in a raw string.
fn with_escapes_for_go(message: &str) -> String {
    let escapes = [r#"{{ "{#" }}"#, r#"{{ "{{" }}"#];
    escapes
        .iter()
        .fold(message.into(), |message: String, escape| message.replace(escape, &format!("{{{{`{escape}`}}}}")))
}

/// A flag that a patch adds whole is shown at its name, which says more than the key `value`.
fn origin_of(rendered: &Rendered, path: &FieldPath) -> Origin {
    let mut origin = rendered.origin(path);
    let is_whole_value = origin.variable.is_none() && origin.place.path.last().and_then(Step::key) == Some("value");
    if is_whole_value && path.find(&rendered.object).is_some_and(|value| value["name"].is_string()) {
        origin.place.path.0.push(Step::Key("name".into()));
    }
    origin
}

fn field_path(path: &Path) -> FieldPath {
    let steps = path.segments().into_iter().map(|segment| match segment {
        Segment::Key(key) => Step::Key(key.into()),
        Segment::Index(index) => Step::Index(index),
    });
    FieldPath(steps.collect())
}

impl RenderedCluster<'_> {
    /// An object that does not exist yet is known to its author by its template's name. Gives the message with those
    /// names, and the names. The objects that are `involved` in the fault go first, since others may have their names.
    fn with_template_names<'r>(&'r self, mut message: String, involved: &[&'r Rendered]) -> (String, Vec<&'r str>) {
        let mut names = Vec::new();
        if !message.contains(RANDOM) {
            return (message, names);
        }
        for Rendered { object, template, .. } in involved.iter().copied().chain(&self.rendering.objects) {
            let [kind, name] =
                [&object["kind"], &object["metadata"]["name"]].map(|text| text.as_str().unwrap_or_default());
            if let Some(template) = template.as_ref().filter(|_| message.contains(name)) {
                message = message.replace(&format!("{kind} {}", quote(name)), &template.to_string());
                names.push(template.name.as_str());
            }
        }
        (message, names)
    }

    /// The object at this position among the known ones.
    fn known_object(&self, position: usize) -> Option<&Rendered> {
        self.rendering.objects.get(self.known.get(position)?.1)
    }

    /// The Cluster, before and after the topology controller gives it its references.
    fn cluster_object(&self) -> RenderedObject {
        let Topology { name, namespace, .. } = &self.topology;
        let given = &self.topology.cluster()["spec"];
        let mut cluster = json!({
            "apiVersion": "cluster.x-k8s.io/v1beta2",
            "metadata": {"name": name, "namespace": namespace},
            "spec": {"topology": {"version": given["topology"]["version"]}},
        });
        for key in ["clusterNetwork", "controlPlaneEndpoint", "controlPlaneRef", "infrastructureRef"] {
            cluster["spec"][key] = given[key].clone();
        }
        let json_before = Some(cluster.to_string());
        for Rendered { role, object, .. } in &self.rendering.objects {
            let key = match role {
                Role::ControlPlane => "controlPlaneRef",
                Role::InfrastructureCluster => "infrastructureRef",
                _ => continue,
            };
            cluster["spec"][key] =
                json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "name": object["metadata"]["name"]});
        }
        RenderedObject { kind: Kind::CLUSTER, name: name.clone(), json: cluster.to_string(), json_before }
    }
}
