//! What rules find.

use std::borrow::Cow;

use capi_model::Path;

use crate::{Action, RuleInfo};

/// A fault in a field.
#[derive(Debug, Clone)]
pub struct Finding {
    pub(crate) rule: &'static str,
    pub(crate) default_action: Action,
    pub(crate) path: Path,
    pub(crate) related: Vec<Path>,
    pub(crate) message: Cow<'static, str>,
    pub(crate) subject: String,
    pub(crate) is_certain: bool,
    pub(crate) fix: Option<Box<Fix>>,
}

/// A change to the finding's field.
#[derive(Debug, Clone)]
pub(crate) struct Fix {
    /// `None` removes the field.
    pub(crate) value: Option<String>,
    /// Said in place of the finding's message once the change is made.
    pub(crate) message: Cow<'static, str>,
}

impl Finding {
    /// Names what is at fault, such as a flag or a file's path, so that an update can tell a new fault from an old one.
    /// It is never shown.
    pub fn about(&mut self, subject: impl Into<String>) -> &mut Self {
        self.subject = subject.into();
        self
    }

    /// Makes this a warning, whatever the rule's action, when a working setup could look the same.
    pub fn only_warn_if(&mut self, is_in_doubt: bool) -> &mut Self {
        self.is_certain &= !is_in_doubt;
        self
    }

    /// Adds a field that shares in the fault. If the first field is in another object, the finding is shown here.
    pub fn also_at(&mut self, path: &Path) -> &mut Self {
        self.related.push(path.clone());
        self
    }

    /// Offers to set the field, and to say `message` instead.
    pub fn fix_by_setting(&mut self, value: String, message: impl Into<Cow<'static, str>>) -> &mut Self {
        self.fix = Some(Box::new(Fix { value: Some(value), message: message.into() }));
        self
    }

    /// Offers to remove the field, and to say `message` instead.
    pub fn fix_by_removing(&mut self, message: impl Into<Cow<'static, str>>) -> &mut Self {
        self.fix = Some(Box::new(Fix { value: None, message: message.into() }));
        self
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.path).chain(&self.related)
    }

    /// The field of the request's object at which to show the finding. A finding without one is not about the object.
    pub(crate) fn anchor(&self) -> Option<&Path> {
        self.paths().find(|path| path.referent().is_none()).or_else(|| self.paths().find_map(Path::anchor))
    }

    /// Two faults are the same when this is.
    pub(crate) fn identity(&self) -> String {
        let mut identity = [self.rule, self.subject.as_str()].join("\0");
        self.anchor().into_iter().flat_map(Path::outline).for_each(|key| identity.extend(["\0", key]));
        identity
    }
}

/// Where a rule puts what it finds.
#[derive(Debug)]
pub struct Findings {
    rule: &'static str,
    default_action: Action,
    found: Vec<Finding>,
}

impl Findings {
    /// Adds a finding. The message says what will happen and what to do, on one line. It quotes names and values with
    /// [`capi_model::quote`], and never repeats file content, a command or a credential.
    pub fn add(&mut self, path: &Path, message: impl Into<Cow<'static, str>>) -> &mut Finding {
        self.found.push_mut(Finding {
            rule: self.rule,
            default_action: self.default_action,
            path: path.clone(),
            related: Vec::new(),
            message: message.into(),
            subject: String::new(),
            is_certain: !path.is_maybe_unused(),
            fix: None,
        })
    }

    pub(crate) fn new() -> Self {
        Self { rule: "", default_action: Action::Off, found: Vec::new() }
    }

    pub(crate) fn start(&mut self, rule: &RuleInfo) {
        (self.rule, self.default_action) = (rule.name, rule.actions.default);
    }

    /// The findings that are about the request's object, less those that rest on a field which could not be read.
    pub(crate) fn finish(mut self) -> Vec<Finding> {
        self.found.retain(|finding| !finding.paths().any(Path::is_mistyped) && finding.anchor().is_some());
        self.found
    }
}
