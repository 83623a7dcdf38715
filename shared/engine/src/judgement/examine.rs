//! Running a policy's rules on one revision of an object.

use std::cell::Cell;
use std::collections::BTreeSet;

use capi_model::{Object, Role, budget};

use super::{Change, Channel, Event, Revision};
use crate::builtin::{self, IGNORE_ANNOTATION, WRONG_TYPE};
use crate::context::Occasion;
use crate::{Action, Context, Finding, Findings, Policy, RuleInfo, Settings};

/// How many findings a request may hold in memory. Its answer shows only the first few.
const MAX_FINDINGS: usize = 10_000;

/// Examines the revisions of one change, all by the same standard.
pub(super) struct Examiner<'a> {
    policy: &'a Policy,
    settings: &'a Settings,
    change: &'a Change<'a>,
    is_initialized_control_plane: bool,
    /// Whether the revision that was examined last had more findings than are kept, or was over the budget.
    pub(super) has_lost_findings: Cell<bool>,
}

/// The rules from which an object's annotation exempts it.
pub(super) struct Exemptions<'a>(BTreeSet<&'a str>);

impl<'a> Exemptions<'a> {
    fn parse(list: &'a str) -> Self {
        let mut names = BTreeSet::new();
        names.extend(list.split_terminator(',').map(str::trim));
        Self(names)
    }

    pub(super) fn cover(&self, rule: &str) -> bool {
        self.0.contains(rule)
    }
}

impl<'a> Examiner<'a> {
    pub(super) fn new(policy: &'a Policy, settings: &'a Settings, change: &'a Change<'a>) -> Self {
        let is_initialized_control_plane = change.is_running_control_plane();
        Self { policy, settings, change, is_initialized_control_plane, has_lost_findings: Cell::new(false) }
    }

    /// The findings of all rules that are on, and from which the object is not exempt.
    pub(super) fn examine_new(&self) -> Vec<Finding> {
        let Change { new, event, .. } = *self.change;
        let exemptions = self.exemptions(new.object);
        let context = Context {
            old: if let Event::Update(old) = event { Some(old.object) } else { None },
            is_new: self.change.is_authors_creation(),
            is_foreground_deletion: matches!(event, Event::Delete { is_foreground: true }),
            ..self.context(new)
        };
        let is_exempt =
            |exemptions: &Exemptions<'_>, rule| exemptions.cover(rule) && self.settings.allows_exemption(rule);
        let is_on =
            |rule: &RuleInfo| self.settings.action_of(rule) != Action::Off && !is_exempt(&exemptions, rule.name);
        let mut findings = self.examine(&context, &is_on);
        findings.retain(|finding| {
            let mut lists = finding.trace.iter().flat_map(|trace| &trace.exemptions);
            !lists.any(|list| is_exempt(&Exemptions::parse(list), finding.rule()))
        });
        findings
    }

    /// What some rules find in an earlier revision, at its own version and among its own neighbours. Its exemptions do
    /// not apply, since an exempt fault was a fault too.
    pub(super) fn examine_old(&self, old: Revision<'a>, rules: &[&str]) -> (Vec<Finding>, Exemptions<'a>) {
        let exemptions = self.exemptions(old.object);
        // A wrong type comes to light when its field is read, which any rule may do.
        let wants_all = rules.contains(&WRONG_TYPE.name);
        (self.examine(&self.context(old), &|rule| wants_all || rules.contains(&rule.name)), exemptions)
    }

    fn exemptions(&self, object: &'a Object<'a>) -> Exemptions<'a> {
        let annotation = object.metadata().annotation(IGNORE_ANNOTATION);
        Exemptions::parse(if self.settings.allow_exemptions { annotation.text() } else { "" })
    }

    fn context(&self, Revision { object, lookups }: Revision<'a>) -> Context<'a> {
        Context {
            object,
            old: None,
            settings: self.settings,
            is_new: false,
            is_foreground_deletion: false,
            is_initialized_control_plane: self.is_initialized_control_plane,
            lookups,
            occasion: Occasion {
                channel: self.change.channel,
                is_audit: matches!(self.change.event, Event::Audit),
                is_update: matches!(self.change.event, Event::Update(_) | Event::UpdateOfOneOf(_)),
            },
        }
    }

    fn examine(&self, context: &Context<'_>, is_wanted: &dyn Fn(&RuleInfo) -> bool) -> Vec<Finding> {
        let Context { object, lookups, .. } = *context;
        let mut findings = Findings::new(if self.change.channel == Channel::Files { usize::MAX } else { MAX_FINDINGS });
        if object.is_in_unreadable_version() {
            builtin::find_unknown_api_version(object, &mut findings);
        } else {
            for set in self.policy.rule_sets {
                let (first, reads_before) = (findings.count(), lookups.read_count());
                set.run(context, is_wanted, &mut findings);
                if lookups.read_count() > reads_before {
                    findings.since(first).iter_mut().for_each(|finding| finding.rests_on_neighbours = true);
                }
            }
            builtin::find_wrong_types(self.policy, object, &mut findings);
            lookups.find_failures(&mut findings);
        }

        self.has_lost_findings.set(findings.has_lost_some || budget::is_spent());
        let mut findings = findings.finish();
        findings.retain(|finding| is_wanted(&finding.declaration));
        let may_be_patched = !findings.is_empty()
            && lookups.source.may_be_patched(object.kind, object.name()).unwrap_or_else(|| may_be_patched(object));
        for finding in &mut findings {
            let may_go_unread =
                finding.path.is_maybe_unused() || (self.is_initialized_control_plane && finding.path.is_init_only());
            // The API server checks the types of a template, whatever patches would make of it.
            let may_be_mended = may_be_patched && finding.rule() != WRONG_TYPE.name;
            finding.is_certain &= !may_be_mended && !may_go_unread;
            finding.action = self.settings.action_of(&finding.declaration);
        }
        findings
    }
}

/// What a policy's rules find in an object that was rendered from the one in `outer`. Exemptions, and the comparison
/// with the earlier revision, are left to the judgement of that one.
pub(crate) fn examine_rendered(
    policy: &Policy,
    settings: &Settings,
    outer: &Context<'_>,
    new: Revision<'_>,
    is_initialized: bool,
    is_wanted: &dyn Fn(&RuleInfo) -> bool,
) -> Vec<Finding> {
    let change = Change { new, event: Event::Create, channel: outer.occasion.channel, can_repair: false };
    let is_initialized_control_plane = is_initialized && new.object.kind.role == Role::ControlPlane;
    let examiner = Examiner { is_initialized_control_plane, ..Examiner::new(policy, settings, &change) };
    let context = Context { is_new: outer.is_new, ..examiner.context(new) };
    let mut findings = examiner.examine(&context, &|rule| rule.name != WRONG_TYPE.name && is_wanted(rule));
    if settings.trial && !outer.is_audit() {
        findings.iter_mut().for_each(|finding| finding.is_certain = false);
    }
    findings
}

/// Whether the object is a template of a ClusterClass, whose patches may change it before it is used.
fn may_be_patched(object: &Object<'_>) -> bool {
    object.kind.role == Role::ControlPlaneTemplate
        || (object.kind.is_template() && object.metadata().is_owned_by_class())
}
