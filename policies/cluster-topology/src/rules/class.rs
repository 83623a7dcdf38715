//! What a class shows without any Cluster.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::Kind;
use capi_topology::{Class, Remark};

use crate::class::Prepared;
use crate::trace;

pub(crate) const RULES: [Rule<JudgedClass>; 4] =
    [NEVER_ENABLED_PATCH, UNDEFINED_VARIABLE, super::unused::UNMATCHED_SELECTOR, super::unused::UNPARSABLE_PATCH];

const NEVER_ENABLED_PATCH: Rule<JudgedClass> = Rule {
    name: "never-enabled-patch",
    actions: Actions::WARN,
    about: "A patch's `enabledIf` is true for no Cluster. It reads only a variable that the class does not define or a \
            builtin that the selected templates do not see, or it never prints a bare `true`. A plain `false` is taken \
            to be meant.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/inline/json_patch_generator.go",
    check: never_enabled_patch,
};

const UNDEFINED_VARIABLE: Rule<JudgedClass> = Rule {
    name: "undefined-variable",
    actions: Actions::WARN,
    about: "A value's Go template reads a variable that the class does not define, so no Cluster can set it. Under \
            `if` or `default` that is no error, and the setting is simply never made. A class whose extension \
            discovers variables passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/inline/json_patch_generator.go",
    check: |judged, findings| judged.report(judged.class.undefined_variables(), findings),
};

pub(crate) struct JudgedClass<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) class: Class,
}

impl Subject for JudgedClass<'static> {
    type View<'a> = JudgedClass<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = JudgedClass<'a>> {
        (context.object.kind == Kind::CLUSTER_CLASS)
            .then(|| JudgedClass { context, class: Prepared::judged(context).class })
    }
}

impl JudgedClass<'_> {
    pub(super) fn report(&self, remarks: Vec<Remark>, findings: &mut Findings) {
        for remark in remarks {
            let trace = trace::in_judged(self.context, &remark.origin.place.path);
            let subject = remark.origin.patch.as_deref().unwrap_or_default();
            findings.add_traced(trace, subject, format!("{}: {}", remark.origin, remark.message));
        }
    }
}

fn never_enabled_patch(judged: &JudgedClass<'_>, findings: &mut Findings) {
    judged.report(judged.class.never_enabled(), findings);
}
