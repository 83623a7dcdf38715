//! What rules find.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use capi_model::{Origin, Path, budget};

use crate::edit::{Details, READS_FILES};
use crate::{Action, Edit, RuleInfo, Token, Trace, builtin};

/// A subject is cut to twice this length, since many findings can share a long one.
const SUBJECT_END_BYTES: usize = 128;
/// What it takes of the budget to word a finding, and to compare it with the old ones.
const FINDING_PRICE: u64 = 8_000;

/// What is wrong, apart from where. It tells a new fault from an old one, and one fault from another in the same field.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fault {
    pub(crate) rule: &'static str,
    /// The flag, file or key at fault. It is not fit to be shown.
    pub(crate) subject: String,
}

/// A fault in a field.
#[derive(Debug, Clone)]
pub struct Finding {
    pub(crate) fault: Fault,
    pub(crate) declaration: RuleInfo,
    /// The action that the settings give the rule.
    pub(crate) action: Action,
    pub(crate) path: Path,
    pub(crate) related: Vec<Path>,
    /// Fields of other manifests, each with its object's position in the whole set.
    pub(crate) elsewhere: Vec<(usize, Path)>,
    pub(crate) message: Cow<'static, str>,
    pub(crate) message_for_files: Option<Cow<'static, str>>,
    pub(crate) is_certain: bool,
    /// Whether other objects were read to find it.
    pub(crate) rests_on_neighbours: bool,
    pub(crate) fix: Option<Box<Fix>>,
    pub(crate) details: Option<Box<Details>>,
    /// Where it comes from, if it was found in a rendering.
    pub(crate) trace: Option<Box<Trace>>,
    /// The policy whose rule found it, if that is not the one that is judging.
    pub(crate) policy: Option<&'static str>,
}

/// The change that admission makes to the finding's field.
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
    pub fn subject(&mut self, subject: impl AsRef<str>) -> &mut Self {
        let subject = subject.as_ref();
        self.fault.subject = if subject.len() <= 2 * SUBJECT_END_BYTES {
            subject.into()
        } else {
            let start = subject.split_at(subject.floor_char_boundary(SUBJECT_END_BYTES)).0;
            let end = subject.split_at(subject.ceil_char_boundary(subject.len() - SUBJECT_END_BYTES)).1;
            [start, &subject.len().to_string(), end].concat()
        };
        self
    }

    /// The earlier name of [`subject`](Self::subject).
    #[deprecated(since = "0.2.0", note = "use `subject`")]
    pub fn about(&mut self, subject: impl Into<String>) -> &mut Self {
        self.subject(subject.into())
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

    /// Adds a field that shares in the fault, in the object at this position of the
    /// [whole set](crate::Context::whole_set).
    pub fn also_in(&mut self, position: usize, path: &Path) -> &mut Self {
        self.elsewhere.push((position, path.clone()));
        self
    }

    /// Gives other advice where the object is a manifest in a file, and not a request to a cluster.
    pub fn in_files(&mut self, message: impl Into<Cow<'static, str>>) -> &mut Self {
        self.message_for_files = Some(message.into());
        self
    }

    /// Offers to set the field, at admission and in files, and to say `message` instead.
    pub fn fix_by_setting(&mut self, value: String, message: impl Into<Cow<'static, str>>) -> &mut Self {
        if READS_FILES {
            self.fix_in_files([Edit::set(&self.path, value.as_str())]);
        }
        self.fix = Some(Box::new(Fix { value: Some(value), message: message.into() }));
        self
    }

    /// Offers to remove the field, at admission and in files, and to say `message` instead.
    pub fn fix_by_removing(&mut self, message: impl Into<Cow<'static, str>>) -> &mut Self {
        if READS_FILES {
            self.fix_in_files([Edit::remove(&self.path)]);
        }
        self.fix = Some(Box::new(Fix { value: None, message: message.into() }));
        self
    }

    /// Offers edits to `capi-check --fix`, which makes all of them or none. Admission is not affected. Offer them only
    /// where one repair is right. They are withdrawn if the rule is [in doubt](Self::only_warn_if).
    #[inline]
    pub fn fix_in_files(&mut self, edits: impl IntoIterator<Item = Edit>) -> &mut Self {
        if READS_FILES {
            self.details.get_or_insert_default().edits.extend(edits);
        }
        self
    }

    /// Lets a snippet point at the first place where the field has this word, and show it. It must be no secret.
    #[inline]
    pub fn token(&mut self, word: &str) -> &mut Self {
        self.set_token(word, None)
    }

    /// The same for some bytes of `text`, which is the field's string. An empty range gives the place and shows nothing.
    #[inline]
    pub fn token_at(&mut self, text: &str, range: Range<usize>) -> &mut Self {
        self.set_token(text.get(range.clone()).unwrap_or_default(), Some(range.start))
    }

    /// The same for a line of `text`, counted from 1. If that has the word just once, the word is shown.
    #[inline]
    pub fn token_on_line(&mut self, text: &str, line: usize, word: &str) -> &mut Self {
        if !READS_FILES {
            return self;
        }
        let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let line = text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        match line.find(word).filter(|at| line.rfind(word) == Some(*at)) {
            Some(at) => self.set_token(word, Some(start + at)),
            None => self.set_token("", Some(start)),
        }
    }

    #[inline]
    fn set_token(&mut self, text: &str, offset: Option<usize>) -> &mut Self {
        if READS_FILES {
            self.details.get_or_insert_default().token = Some(Token { text: text.into(), offset });
        }
        self
    }

    /// Withdraws the edits, unless all of them pass the test.
    #[inline]
    pub(crate) fn keep_edits_if(&mut self, test: impl Fn(&Edit) -> bool) {
        if READS_FILES && let Some(details) = self.details.as_mut().filter(|details| !details.edits.iter().all(test)) {
            details.edits.clear();
        }
    }

    pub(crate) fn rule(&self) -> &'static str {
        self.fault.rule
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.path).chain(&self.related)
    }

    /// The field of the judged object at which to show the finding: one that is at fault, or else one that leads to
    /// the fault. There is none if the fault lies wholly in an object that uses the judged one.
    pub(crate) fn anchor(&self) -> Option<&Path> {
        let own = self.paths().find(|path| matches!(path.origin(), Origin::Judged));
        own.or_else(|| self.paths().find_map(Path::anchor))
    }

    /// What stays the same from one revision to the next, even when list items move.
    pub(crate) fn identity(&self) -> (&Fault, Vec<&str>) {
        // A fault in a rendering stays the same when it moves from a template to a patch or a variable.
        let anchor = self.anchor().filter(|_| self.trace.is_none());
        (&self.fault, anchor.into_iter().flat_map(Path::outline).collect())
    }

    /// The fault with its exact fields.
    fn occurrence(&self) -> (Fault, Vec<String>) {
        let field = |path: &Path| match path.origin().other_object() {
            Some((kind, name)) => format!("{kind}/{name} {path}"),
            None => path.to_string(),
        };
        (self.fault.clone(), self.paths().map(field).collect())
    }
}

/// Where a rule puts what it finds.
#[derive(Debug)]
pub struct Findings {
    /// The rule that is running.
    rule: RuleInfo,
    found: Vec<Finding>,
    /// How many findings are kept. Those that a rule may repair are all kept.
    limit: usize,
    /// How many of them are from rules that ended before the budget was spent.
    trusted: usize,
    pub(crate) has_lost_some: bool,
}

impl Findings {
    /// Adds a finding. The message says what will happen and what to do, on one line. It quotes names and values with
    /// [`capi_model::quote`], and never repeats file content, a command or a credential.
    pub fn add(&mut self, path: &Path, message: impl Into<Cow<'static, str>>) -> &mut Finding {
        budget::pay(1, FINDING_PRICE);
        let may_repair = |rule: &RuleInfo| rule.actions.allowed.contains(&Action::Fix);
        if self.found.len() >= self.limit && self.found.pop_if(|last| !may_repair(&last.declaration)).is_some() {
            self.has_lost_some = true;
        }
        self.found.push_mut(Finding {
            fault: Fault { rule: self.rule.name, subject: String::new() },
            declaration: self.rule,
            action: self.rule.actions.default,
            path: path.clone(),
            related: Vec::new(),
            elsewhere: Vec::new(),
            message: message.into(),
            message_for_files: None,
            is_certain: true,
            rests_on_neighbours: false,
            fix: None,
            details: None,
            trace: None,
            policy: None,
        })
    }

    /// Adds a finding in a rendering. `subject` is as in [`Finding::subject`].
    pub fn add_traced(&mut self, trace: Trace, subject: &str, message: String) -> &mut Finding {
        let finding = self.add(&trace.anchor, message).subject([&trace.part, subject].join("\0"));
        finding.is_certain = !trace.is_in_doubt;
        finding.trace = Some(trace.into());
        finding
    }

    pub(crate) fn new(limit: usize) -> Self {
        Self { rule: builtin::WRONG_TYPE, found: Vec::new(), limit, trusted: 0, has_lost_some: false }
    }

    pub(crate) fn start(&mut self, rule: &RuleInfo) {
        self.end_rule();
        self.rule = *rule;
    }

    /// Drops the rule's findings if the budget was spent meanwhile. Fields then read as absent, which may have misled it.
    #[inline]
    pub(crate) fn end_rule(&mut self) {
        if budget::is_spent() {
            self.found.truncate(self.trusted);
        }
        self.trusted = self.found.len();
    }

    pub(crate) fn count(&self) -> usize {
        self.found.len()
    }

    /// The findings that were added after there were `count`.
    pub(crate) fn since(&mut self, count: usize) -> &mut [Finding] {
        self.found.get_mut(count..).unwrap_or_default()
    }

    /// Reports once what several views have found in the same fields, as each user of a template does. The numbers
    /// are the [`count`](Self::count) before the first view, and before each later one.
    pub(crate) fn merge_views(&mut self, first: usize, starts: &[usize]) {
        self.end_rule();
        let mut seen = BTreeMap::new();
        for (index, finding) in (first..).zip(self.found.split_off(first.min(self.trusted))) {
            let view = starts.partition_point(|start| *start <= index);
            let &mut (first_view, kept) = seen.entry(finding.occurrence()).or_insert((view, self.found.len()));
            match self.found.get_mut(kept).filter(|_| first_view != view) {
                Some(kept) => kept.is_certain |= finding.is_certain,
                None => self.found.push(finding),
            }
        }
        self.trusted = self.found.len();
    }

    /// The findings that concern the judged object, less those that rest on a field of the wrong type.
    pub(crate) fn finish(mut self) -> Vec<Finding> {
        self.end_rule();
        // A finding with no anchor is the fault of an object that uses this one, and is reported when that is judged.
        self.found.retain(|finding| !finding.paths().any(Path::is_mistyped) && finding.anchor().is_some());
        for finding in &mut self.found {
            // If a working setup could look the same, an edit could break it.
            let is_certain = finding.is_certain;
            finding.keep_edits_if(|_| is_certain);
        }
        self.found
    }
}
