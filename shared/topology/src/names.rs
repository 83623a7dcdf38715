//! The names of rendered objects.

use capi_gotemplate::Data;
use serde_json::json;

use crate::class::Section;
use crate::evaluate::template_failure;
use crate::work::Work;
use crate::{Failure, Origin, Place, WorkerKind};

/// Stands in for the random part of a generated name.
pub const RANDOM: &str = "xxxxx";
const MAX_LENGTH: usize = 63;

/// A name that begins with the Cluster's, followed for workers by their name in the topology.
pub(crate) fn generated(cluster: &str, workers: Option<&str>) -> String {
    shortened(match workers {
        Some(workers) => format!("{cluster}-{workers}-{RANDOM}"),
        None => format!("{cluster}-{RANDOM}"),
    })
}

/// The name that a section's naming template gives, or else the generated one.
pub(crate) fn from_template(
    section: &Section,
    cluster: &str,
    workers: Option<(WorkerKind, &str)>,
    work: &mut Work,
) -> Result<String, Box<Failure>> {
    let Some((template, path)) = &section.naming else { return Ok(generated(cluster, workers.map(|(_, name)| name))) };
    let mut data = Data::new();
    data.insert("cluster", &json!({"name": cluster}));
    data.insert("random", &RANDOM.into());
    if let Some((kind, name)) = workers {
        data.insert(kind.name(), &json!({"topologyName": name}));
    }
    let name = template.execute(&data, work).output.map(shortened);
    name.map_err(|error| template_failure(&error, Origin::at(Place::in_class(path.clone())), "naming").into())
}

fn shortened(name: String) -> String {
    if name.len() <= MAX_LENGTH {
        return name;
    }
    let kept = name.floor_char_boundary(MAX_LENGTH - RANDOM.len());
    [name.get(..kept).unwrap_or_default(), RANDOM].concat()
}
