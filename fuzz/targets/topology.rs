//! The renderer, and cluster-topology on its result. The input is a YAML merge patch on a class, its templates and a
//! Cluster.
#![no_main]

use capi_cases::{Case, Cluster, Host, Native, Outcome, parse_documents};
use capi_topology::{Class, FieldPath, Loaded, Rendered, Step, Topology};
use serde_json::Value;

const BASE: &str = include_str!("../../shared/topology/tests/render/base.yaml");

thread_local! {
    static OBJECTS: Value = parse_documents(BASE).unwrap()[0]["objects"].take();
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(change) = parse_documents(text).ok().and_then(|mut documents| documents.pop()) else { return };
    let mut objects = OBJECTS.with(Value::clone);
    json_patch::merge(&mut objects, &change);
    let Some(topology) = Topology::read(objects["Cluster"].clone(), "default") else { return };
    let mut class = Class::read(objects["ClusterClass"].clone(), "default");
    class.load(|template| objects.get(&template.kind).cloned().map_or(Loaded::Missing, Loaded::Found));
    class.never_enabled();

    let rendering = class.render(&topology);
    assert!(rendering.missing.is_empty() || !rendering.is_complete());
    assert!(rendering.failures.iter().all(|failure| !failure.to_string().contains('\n')));
    for rendered in &rendering.objects {
        trace_fields(rendered, &rendered.object, &mut FieldPath::default());
    }

    let response = Native.answer(&Case {
        policy: "cluster-topology".into(),
        object: Some(topology.cluster().clone()),
        cluster: Cluster::Objects(objects.as_object().unwrap().values().cloned().collect()),
        ..Case::default()
    });
    let response = response.unwrap();
    capi_fuzz::assert_in_form(&response);
    assert_ne!(response.outcome(), Outcome::Error);
});

fn trace_fields(rendered: &Rendered, value: &Value, path: &mut FieldPath) {
    rendered.origin(path);
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (Step::Index(index), item));
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (Step::Key(key.clone()), member));
    for (step, inner) in items.chain(members).take(8) {
        path.0.push(step);
        trace_fields(rendered, inner, path);
        path.0.pop();
    }
}
