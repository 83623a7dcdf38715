//! Go's `text/template` and Sprig 3.3.0, as Cluster API runs them on a ClusterClass.
//!
//! A policy denies a Cluster whose template fails, so this crate needs Go's errors as well as its output. Those come
//! from Go's value model: every number in the data is a `float64`, and an absent field differs from a null one. Where
//! the crate cannot be sure of Go's answer, it gives [`Error::Unknown`].
//!
//! ```
//! use capi_gotemplate::{Budget, Data, Template};
//!
//! let mut data = Data::new();
//! data.insert("zones", &serde_json::json!(["b", "a"]));
//! let template = Template::parse(r#"{{ .zones | sortAlpha | join "," }}"#)?;
//! let execution = template.execute(&data, &mut Budget::default());
//! assert_eq!(execution.output?, "a,b");
//! assert!(execution.reads.variables().eq(["zones"]));
//! # Ok::<(), capi_gotemplate::Error>(())
//! ```

mod analysis;
mod context;
mod data;
mod error;
mod execute;
mod format;
mod functions;
mod limits;
mod number;
mod reads;
mod regex;
mod semver;
mod syntax;
mod unicode;
mod value;

pub use data::Data;
pub use error::{Error, Phase, Problem};
pub use limits::Budget;
pub use reads::Reads;

use syntax::{Dialect, Tree};

/// A parsed template, which can be executed many times.
pub struct Template(Tree);

/// The result of [`Template::execute`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Execution {
    /// The text that the template printed.
    pub output: Result<String, Error>,
    /// What the template read from the data before it ended or stopped.
    pub reads: Reads,
}

impl Template {
    /// Parses a patch's `enabledIf` or `valueFrom.template`, which may use Sprig's hermetic functions.
    pub fn parse(source: &str) -> Result<Self, Error> {
        syntax::parse(source, Dialect::Patch).map(Self)
    }

    /// Parses a naming template. It has only Go's own functions, and reading an absent field is an error.
    pub fn parse_without_sprig(source: &str) -> Result<Self, Error> {
        syntax::parse(source, Dialect::Naming).map(Self)
    }

    /// Executes the template, and takes its steps from `budget`. What it changes in `data` is undone afterwards.
    pub fn execute(&self, data: &Data, budget: &mut Budget) -> Execution {
        execute::execute(&self.0, data, budget)
    }

    /// Everything that some execution could read, whatever the data.
    pub fn may_read(&self) -> Reads {
        analysis::may_read(&self.0)
    }

    /// Whether it is evident that no output is the YAML 1.1 boolean true, which alone enables a patch.
    pub fn never_prints_true(&self) -> bool {
        analysis::never_prints_true(&self.0)
    }
}

impl std::fmt::Debug for Template {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Template").finish_non_exhaustive()
    }
}
