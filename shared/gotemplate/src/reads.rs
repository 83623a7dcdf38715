//! The places in the data that a template reads.

use std::collections::BTreeSet;

/// Places in the data. Two executions of a template give the same result if their data are equal at these places.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reads {
    variables: BTreeSet<String>,
    builtins: BTreeSet<String>,
    absent: BTreeSet<String>,
    everything: bool,
}

impl Reads {
    /// The top-level names other than `builtin`, whether they are set or not, in order.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }

    /// Paths such as `builtin.cluster.name`, in order. A path stands for everything below it too.
    pub fn builtins(&self) -> impl Iterator<Item = &str> {
        self.builtins.iter().map(String::as_str)
    }

    /// Whether the top-level map is used as a whole, as in `toJson .`, so that any name may matter.
    pub fn everything(&self) -> bool {
        self.everything
    }

    /// Those of the variables and builtins that an execution found not to be set.
    pub fn absent(&self) -> impl Iterator<Item = &str> {
        self.absent.iter().map(String::as_str)
    }

    pub(crate) fn add_everything(&mut self) {
        self.everything = true;
    }

    /// Adds a key of the top-level map, which may contain dots.
    pub(crate) fn add_name(&mut self, name: &str) {
        add(if name == "builtin" { &mut self.builtins } else { &mut self.variables }, name);
    }

    /// Adds a chain of fields such as `network.name`, and returns the part of it that was kept.
    pub(crate) fn add_path<'a>(&mut self, path: &'a str) -> &'a str {
        let name = path.bytes().position(|byte| byte == b'.').and_then(|end| path.get(..end)).unwrap_or(path);
        let (places, place) = if name == "builtin" { (&mut self.builtins, path) } else { (&mut self.variables, name) };
        add(places, place);
        place
    }

    pub(crate) fn add_absent(&mut self, place: &str) {
        add(&mut self.absent, place);
    }
}

fn add(places: &mut BTreeSet<String>, place: &str) {
    if !places.contains(place) {
        places.insert(place.to_owned());
    }
}
