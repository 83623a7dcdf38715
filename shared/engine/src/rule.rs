//! Rule declarations.

use std::borrow::Borrow;
use std::fmt;

use capi_model::budget;

use crate::{Context, Findings, Policy};

/// What becomes of a rule's findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Refuse the request.
    Deny,
    /// Repair the field, and say so in a warning.
    Fix,
    /// Accept with a warning.
    Warn,
    /// Do not run the rule.
    Off,
}

impl Action {
    /// The name in settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deny => "deny",
            Self::Fix => "fix",
            Self::Warn => "warn",
            Self::Off => "off",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A rule's default action, and those that settings may choose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Actions {
    /// The action when settings name none.
    pub default: Action,
    /// Every action that the rule has.
    pub allowed: &'static [Action],
}

impl Actions {
    /// For a fault with which a node surely fails, or surely loses what the user asked for.
    pub const DENY: Self = Self { default: Action::Deny, allowed: &[Action::Deny, Action::Warn, Action::Off] };
    /// For a fault that a working setup could resemble. A site may make it a denial.
    pub const WARN: Self = Self { default: Action::Warn, ..Self::DENY };
    /// For a rule that is added to a released policy and will deny in a later release. Until then it warns, and
    /// denies only under the setting `preview`.
    // The order of its actions is what tells it from `WARN`. A further field would break code that builds an `Actions`.
    pub const DENY_IN_PREVIEW: Self =
        Self { default: Action::Warn, allowed: &[Action::Warn, Action::Deny, Action::Off] };
    /// For a matter of site policy.
    pub const OFF: Self = Self { default: Action::Off, ..Self::DENY };
    /// For a remark that must never become a denial, such as one on a controller's write.
    pub const WARN_ONLY: Self = Self { default: Action::Warn, allowed: &[Action::Warn, Action::Off] };
    /// For a fault with one right repair.
    pub const FIX: Self = Self { default: Action::Fix, allowed: &[Action::Fix, Action::Warn, Action::Off] };
    /// For a repair that is right on some sites only.
    pub const FIX_ON_REQUEST: Self = Self { default: Action::Off, ..Self::FIX };

    /// The action under the setting `preview`, which a later release will make the default.
    pub fn preview(self) -> Action {
        if self == Self::DENY_IN_PREVIEW { Action::Deny } else { self.default }
    }
}

/// What a group of rules looks at. Implement it on the view's type with `'static` for its lifetime.
pub trait Subject: 'static {
    /// The view that the rules get.
    type View<'a>;

    /// The views in a request: none if its kind is of no interest, several if there are several things to judge.
    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Self::View<'a>>;
}

/// A rule's declaration. Its documentation and its part of the settings schema are generated from this.
pub struct Rule<S: Subject> {
    /// Kebab-case, and names the problem.
    pub name: &'static str,
    /// The default action and the alternatives.
    pub actions: Actions,
    /// Markdown. The first sentence says what is found and goes into tables; more may follow.
    pub about: &'static str,
    /// The address of the upstream code or report that shows the fault.
    pub source: &'static str,
    /// The rule itself.
    pub check: for<'a> fn(&S::View<'a>, &mut Findings),
}

/// A [`Rule`] without its function.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "the fields are those of `Rule`")]
pub struct RuleInfo {
    pub name: &'static str,
    pub actions: Actions,
    pub about: &'static str,
    pub source: &'static str,
}

impl RuleInfo {
    /// The first sentence of `about`.
    pub fn summary(&self) -> &'static str {
        self.about.split_inclusive(". ").next().unwrap_or_default().trim_end()
    }
}

/// Rules with one [`Subject`]: an array of [`Rule`]s.
pub trait RuleSet: Sync {
    /// Adds the declarations to a list.
    fn describe(&self, rules: &mut Vec<RuleInfo>);

    /// The policies whose rules it also runs, on objects that it renders.
    fn composes(&self) -> &'static [&'static Policy] {
        &[]
    }

    /// Runs the wanted rules. If there are none, no view is read and nothing is looked up.
    fn run<'a>(&self, context: &'a Context<'a>, is_wanted: &dyn Fn(&RuleInfo) -> bool, findings: &mut Findings);
}

impl<S: Subject> Rule<S> {
    /// The declaration without its function.
    pub fn info(&self) -> RuleInfo {
        RuleInfo { name: self.name, actions: self.actions, about: self.about, source: self.source }
    }

    /// Runs the wanted rules on some views, for a [`RuleSet`] whose lists of rules share them. If no rule is wanted,
    /// the views are not asked for.
    pub fn run_all<'a, V: IntoIterator<Item: Borrow<S::View<'a>>>>(
        rules: &[Self],
        views: impl FnOnce() -> V,
        is_wanted: &dyn Fn(&RuleInfo) -> bool,
        findings: &mut Findings,
    ) {
        let mut wanted = Vec::with_capacity(rules.len());
        wanted.extend(rules.iter().filter(|rule| is_wanted(&rule.info())));
        if wanted.is_empty() || budget::is_spent() {
            return;
        }
        let (first, mut later_starts) = (findings.count(), Vec::new());
        for (position, view) in views().into_iter().enumerate() {
            later_starts.extend((position > 0).then(|| findings.count()));
            for rule in wanted.iter().take_while(|_| !budget::is_spent()) {
                findings.start(&rule.info());
                (rule.check)(view.borrow(), findings);
            }
        }
        if !later_starts.is_empty() {
            findings.merge_views(first, &later_starts);
        }
    }
}

impl<S: Subject, const N: usize> RuleSet for [Rule<S>; N] {
    fn describe(&self, rules: &mut Vec<RuleInfo>) {
        rules.extend(self.iter().map(Rule::info));
    }

    fn run<'a>(&self, context: &'a Context<'a>, is_wanted: &dyn Fn(&RuleInfo) -> bool, findings: &mut Findings) {
        run_rules(self, context, is_wanted, findings);
    }
}

/// This takes a slice, so that a module holds it once for each subject, and not once for each length of array.
#[inline(never)]
fn run_rules<'a, S: Subject>(
    rules: &[Rule<S>],
    context: &'a Context<'a>,
    is_wanted: &dyn Fn(&RuleInfo) -> bool,
    findings: &mut Findings,
) {
    Rule::run_all(rules, || S::views(context), is_wanted, findings);
}
