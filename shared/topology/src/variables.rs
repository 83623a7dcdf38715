//! Variables: their definitions, their defaults, and the paths with which patches read them.

use std::collections::BTreeMap;
use std::rc::Rc;

use capi_model::quote;
use serde_json::Value;

use crate::cluster::Entry;
use crate::work::{Spent, Work};
use crate::{
    Class, Failure, FailureKind, FieldPath, Origin, Place, Remark, RemarkKind, Step, Topology, json, path, validation,
};

/// Up to here a float holds every integer.
const MAX_EXACT: u64 = 1 << 53;

/// A variable as the class defines it.
pub(crate) struct Definition {
    pub(crate) name: String,
    index: usize,
    is_required: bool,
    pub(crate) schema: Value,
}

impl Definition {
    pub(crate) fn read((index, mut variable): (usize, Value)) -> Self {
        Self {
            name: json::name(&variable, "name").into(),
            index,
            is_required: variable.get("required") == Some(&Value::Bool(true)),
            schema: json::take(&mut variable, "schema.openAPIV3Schema"),
        }
    }

    pub(crate) fn path(&self) -> FieldPath {
        FieldPath::of("spec.variables").index(self.index)
    }
}

/// A variable that has a value.
pub(crate) struct Variable {
    /// With its defaults filled in.
    pub(crate) value: Value,
    /// What the Cluster wrote, and where.
    given: Option<(Value, FieldPath)>,
    definition: Rc<Definition>,
}

pub(crate) type Variables = BTreeMap<String, Variable>;

impl Variable {
    fn new(definition: &Rc<Definition>, given: Option<(Value, FieldPath)>, work: &mut Work) -> Result<Self, Spent> {
        let mut value = given.as_ref().map(|(value, _)| value.clone()).unwrap_or_default();
        work.spend_on(&value, 0)?;
        fill_defaults(&mut value, &definition.schema, work)?;
        round_numbers(&mut value);
        Ok(Self { value, given, definition: Rc::clone(definition) })
    }

    /// Where a part of the value was written: in the Cluster, or in the default that stood in for it.
    pub(crate) fn place_of(&self, steps: &[Step]) -> Place {
        let mut schema = (&self.definition.schema, self.definition.path().keys("schema.openAPIV3Schema"));
        let mut given = self.given.as_ref().map(|(value, _)| value);
        let mut rest = steps;
        loop {
            if given.is_none_or(Value::is_null) && json::get(schema.0, "default").is_some() {
                return Place::in_class(schema.1.key("default").join(rest));
            }
            let Some((step, below)) = rest.split_first() else { break };
            let Some((inner, keys)) = schema_below(schema.0, step) else { break };
            (schema, given, rest) = ((inner, schema.1.join(&keys)), given.and_then(|value| step.below(value)), below);
        }
        match &self.given {
            Some((_, path)) => Place::in_cluster(path.join(steps)),
            None => Place::in_class(self.definition.path()),
        }
    }
}

/// Remarks on the variables that a Cluster sets, and that do not fit their schemas.
pub(crate) fn invalid<'v>(variables: &'v Variables, topology: &'v Topology) -> impl Iterator<Item = Remark> + 'v {
    let is_unknown = |text: &str| topology.is_unknown.is_some_and(|is_unknown| is_unknown(text));
    variables.iter().filter(|(_, variable)| variable.given.is_some()).filter_map(move |(name, variable)| {
        let (path, fault) = validation::first_fault(&variable.value, &variable.definition.schema, &is_unknown)?;
        let origin = Origin::at(variable.place_of(&path)).and(Place::in_class(variable.definition.path()));
        let message = format!("the variable {} {fault}", FieldPath(vec![Step::Key(name.clone())]).join(&path));
        Some(Remark::new(RemarkKind::InvalidVariable, origin, name, message))
    })
}

/// The schema of a member or an item, and the keys that lead to it.
fn schema_below<'s>(schema: &'s Value, step: &Step) -> Option<(&'s Value, FieldPath)> {
    let spellings = match step {
        Step::Key(key) => vec![FieldPath::of("properties").key(key), FieldPath::of("additionalProperties")],
        Step::Index(_) => vec![FieldPath::of("items")],
    };
    spellings.into_iter().find_map(|keys| Some((keys.find(schema)?, keys)))
}

/// Kubernetes' structural defaulting: a default fills what is absent or null, in parents that exist.
fn fill_defaults(value: &mut Value, schema: &Value, work: &mut Work) -> Result<(), Spent> {
    if let Some(default) = schema.get("default").filter(|_| value.is_null()) {
        work.spend_on(default, 0)?;
        value.clone_from(default);
    }
    match value {
        Value::Object(members) => {
            for (key, property) in json::entries(schema, "properties") {
                work.spend(1)?;
                if !members.contains_key(key) && json::get(property, "default").is_some() {
                    members.insert(key.clone(), Value::Null);
                }
            }
            members.iter_mut().try_for_each(|(key, member)| {
                let property = schema.get("properties").and_then(|properties| properties.get(key));
                let inner = property.or_else(|| schema.get("additionalProperties"));
                inner.map_or(Ok(()), |inner| fill_defaults(member, inner, work))
            })
        }
        Value::Array(items) => match schema.get("items") {
            Some(inner) => items.iter_mut().try_for_each(|item| fill_defaults(item, inner, work)),
            None => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Defaulting reads every number as a float, and writes a whole one without its fraction.
fn round_numbers(value: &mut Value) {
    match value {
        Value::Number(number) if number.as_i64().is_none_or(|integer| integer.unsigned_abs() > MAX_EXACT) => {
            let Some(float) = number.as_f64() else { return };
            *value = float.to_string().parse::<i64>().map_or_else(|_| float.into(), Value::from);
        }
        Value::Array(items) => items.iter_mut().for_each(round_numbers),
        Value::Object(members) => members.values_mut().for_each(round_numbers),
        _ => {}
    }
}

/// The Cluster's variables, and those that the class has a default for.
pub(crate) fn of_cluster(
    class: &Class,
    topology: &Topology,
    work: &mut Work,
    failures: &mut Vec<Failure>,
) -> Result<Variables, Spent> {
    let list = "spec.topology.variables";
    let mut variables = given(class, json::items(topology.cluster(), list), &FieldPath::of(list), work, failures)?;
    for (name, definition) in &class.variables {
        if variables.contains_key(name) {
            continue;
        }
        if json::get(&definition.schema, "default").is_some() {
            variables.insert(name.clone(), Variable::new(definition, None, work)?);
        } else if definition.is_required {
            let origin = Origin::at(Place::in_cluster(FieldPath::of(list))).and(Place::in_class(definition.path()));
            let message = format!("the class requires the variable {}, which is not set", quote(name));
            failures.push(Failure::new(FailureKind::MissingVariable, origin, name, message));
        }
    }
    Ok(variables)
}

/// The variables that a control plane or a group of workers overrides. They get nested defaults only.
pub(crate) fn overrides(
    class: &Class,
    entry: &Entry<'_>,
    work: &mut Work,
    failures: &mut Vec<Failure>,
) -> Result<Variables, Spent> {
    let list = "variables.overrides";
    given(class, json::items(entry.json, list), &entry.path.keys(list), work, failures)
}

fn given(
    class: &Class,
    list: &[Value],
    path: &FieldPath,
    work: &mut Work,
    failures: &mut Vec<Failure>,
) -> Result<Variables, Spent> {
    let mut variables = Variables::new();
    for (index, variable) in list.iter().enumerate() {
        let name = json::name(variable, "name");
        match class.variables.get(name) {
            Some(definition) => {
                let value = variable.get("value").cloned().unwrap_or_default();
                let given = Some((value, path.index(index).key("value")));
                variables.insert(name.into(), Variable::new(definition, given, work)?);
            }
            // Inline patches do not see an extension's variables.
            None if class.patches.iter().any(|patch| patch.discovers_variables) => {}
            None => {
                let origin = Origin::at(Place::in_cluster(path.index(index).key("name")));
                let message = format!("the class does not define the variable {}", quote(name));
                failures.push(Failure::new(FailureKind::UnknownVariable, origin, name, message));
            }
        }
    }
    Ok(variables)
}

/// The steps of a path such as `a.b[0].c`. As in Cluster API, only the first index of a segment counts.
pub(crate) fn parse_path(text: &str) -> Option<FieldPath> {
    let mut steps = Vec::new();
    for segment in text.split('.') {
        match (segment.find('['), segment.find(']')) {
            (None, None) => steps.push(Step::Key(segment.into())),
            (Some(open), Some(close)) => {
                let index = segment.get(open + 1..close)?.parse().ok()?;
                steps.extend([Step::Key(segment.get(..open)?.into()), Step::Index(index)]);
            }
            _ => return None,
        }
    }
    Some(FieldPath(steps))
}

/// Follows a variable's path, and gives the steps that were really taken. Cluster API's JSON library also takes a key
/// that is a number as an index, so `disks.0` is `disks[0]`.
pub(crate) fn follow<'v>(mut value: &'v Value, steps: &[Step]) -> Option<(&'v Value, FieldPath)> {
    let mut taken = Vec::with_capacity(steps.len());
    for step in steps {
        let step = match (step, value) {
            (Step::Key(key), Value::Array(_)) => Step::Index(key.parse().ok()?),
            _ => step.clone(),
        };
        value = path::find(value, std::slice::from_ref(&step))?;
        taken.push(step);
    }
    Some((value, FieldPath(taken)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_takes_keys_and_one_index_for_each_segment() {
        assert_eq!(parse_path("a.b[1].c").unwrap().to_string(), "a.b[1].c");
        assert_eq!(parse_path("a[1][2]").unwrap().to_string(), "a[1]");
        for invalid in ["a[", "a]", "a]1[", "a[-1]", "a[x]"] {
            assert_eq!(parse_path(invalid), None, "{invalid}");
        }
    }

    #[test]
    fn a_numeric_key_picks_an_item() {
        let value = json!({"disks": [{"size": 5}]});
        let (found, steps) = follow(&value, &parse_path("disks.0.size").unwrap()).unwrap();
        assert_eq!((found, steps.to_string().as_str()), (&json!(5), "disks[0].size"));
    }
}
