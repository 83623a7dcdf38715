//! The crate's cases as data, for its tests and for the examples on its page. The README describes their format.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use capi_engine::{Report, Settings};
use capi_packed::Packed;
use capi_yaml::{Documents, Limits, Node};
use serde::Deserialize;

use crate::{Entry, Input, POLICY, Past, Set, is_judged, judge, outline};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// A healthy cluster, which many cases start from.
const CLUSTER: &str = include_str!("../cases/cluster.txt");

/// A set of manifests, and what the rules must find in it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Case {
    /// What the case shows.
    #[serde(default)]
    pub name: String,
    /// The rule of which this is the documented example.
    pub rule: Option<String>,
    /// Whether the healthy cluster is in the set too.
    #[serde(default)]
    with_cluster: bool,
    #[serde(default)]
    manifests: String,
    #[serde(default)]
    edits: BTreeMap<String, String>,
    passes_with: Option<BTreeMap<String, String>>,
    /// Each finding's severity under `preview`, and its rule, such as `deny unknown-field`.
    #[serde(default)]
    pub finds: Vec<String>,
    /// Text that the findings must hold.
    #[serde(default)]
    pub says: Vec<String>,
}

impl Case {
    /// The manifests.
    pub fn text(&self) -> Result<String> {
        let base = [self.with_cluster.then_some(CLUSTER), Some(&*self.manifests).filter(|text| !text.is_empty())];
        edit(Vec::from_iter(base.into_iter().flatten()).join("---\n"), &self.edits)
    }

    /// The manifests once they are repaired, if the case says how.
    pub fn repaired_text(&self) -> Result<Option<String>> {
        self.passes_with.as_ref().map(|edits| edit(self.text()?, edits)).transpose()
    }
}

fn edit(text: String, edits: &BTreeMap<String, String>) -> Result<String> {
    edits.iter().try_fold(text, |text, (from, to)| match text.contains(from) {
        true => Ok(text.replace(from, to)),
        false => Err(format!("the manifests do not have {from:?}").into()),
    })
}

/// Every case in the crate's folder `cases`.
pub fn all() -> Result<Vec<Case>> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").read_dir()?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let mut cases = Vec::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "yaml")) {
        for document in
            parse(&std::fs::read_to_string(file)?).map_err(|error| format!("{}: {error}", file.display()))?
        {
            cases.extend(Vec::<Case>::deserialize(serde_json::to_value(&*document)?)?);
        }
    }
    Ok(cases)
}

/// What the rules find in some manifests under `preview`. A line `# File: NAME` starts a new file. What stands
/// before a line `# Updated to:` is the earlier revision of the same objects, in the same order.
pub fn reports(text: &str) -> Result<Vec<Report>> {
    let (before, after) = text.split_once("# Updated to:\n").unwrap_or(("", text));
    let (old_set, set) = (load(before)?, load(after)?);
    let settings = Settings::parse(&POLICY, r#"{"preview": true}"#)?;
    let verdicts = set.judged().map(|it| it.position).map(|position| {
        let old = (position < old_set.count()).then_some(Entry { set: &old_set, position });
        judge(&settings, Entry { set: &set, position }, old.map_or(Past::Nothing, Past::Known))
    });
    Ok(verdicts.flat_map(|verdict| verdict.reports).collect())
}

fn load(text: &str) -> Result<Set> {
    let mut inputs = Vec::new();
    for (number, part) in text.split("# File: ").enumerate() {
        let (name, part) = part.split_once('\n').filter(|_| number > 0).unwrap_or(("cluster.yaml", part));
        let source = Arc::new(part.to_owned());
        for node in parse(part)? {
            let node = if is_judged(node.text("apiVersion"), node.text("kind")) { node } else { outline(&node) };
            let node = Packed::new(&node, &source);
            inputs.push(Input { node, file: Path::new(name), gets_namespace: false, may_be_patched: false });
        }
    }
    Ok(Set::new(inputs, &[]))
}

fn parse(text: &str) -> Result<Vec<Rc<Node>>> {
    let documents = Documents::new(text, Limits { depth: 100, alias_bytes: 1 << 20 }).map(|document| {
        document.map_err(|error| format!("line {}: {}", capi_yaml::line_of(text, error.offset), error.problem).into())
    });
    documents.filter(|document| !matches!(document, Ok(node) if node.is_null())).collect()
}
