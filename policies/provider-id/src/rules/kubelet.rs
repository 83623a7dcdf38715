//! The kubelet's `provider-id` flag. Admission never rewrites it: in v1beta2 its value is part of a list key, so the
//! next server-side apply would be refused as a duplicate.

use capi_engine::{Actions, Context, Edit, Findings, Rule, Subject};
use capi_model::kubeadm::{Arg, Format};
use capi_model::{Bootstrap, Role, quote_id};

use crate::flag::{self, Mismatch};

pub(crate) const RULES: [Rule<Flags>; 2] = [KUBELET_PROVIDER_ID, UNCLOSED_PROVIDER_ID];

/// The flag in each block of a config that sets it.
pub(crate) struct Flags<'a> {
    config: Bootstrap<'a>,
    flags: Vec<Arg<'a>>,
}

impl Subject for Flags<'static> {
    type View<'a> = Flags<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Flags<'a>> {
        let flags = Some(flag::flags_in(context.object)).filter(|flags| !flags.is_empty());
        Bootstrap::of(context.object).zip(flags).map(|(config, flags)| Flags { config, flags })
    }
}

impl Flags<'_> {
    /// Controllers write such configs, and a denial there would stop scaling unseen.
    fn is_for_one_machine(&self) -> bool {
        self.config.object.kind.role == Role::BootstrapConfig
    }

    fn has_unexpanded_jinja(&self, value: &str) -> bool {
        let config = &self.config;
        config.format() == Some(Format::Ignition)
            && value.contains("{{")
            && !config.early_texts().into_iter().any(|text| config.names_config_file(text))
    }
}

const KUBELET_PROVIDER_ID: Rule<Flags> = Rule {
    name: "kubelet-provider-id",
    actions: Actions::WARN,
    about: "The kubelet's `provider-id` has a form that will not match the machine's id. The warning gives the \
            value to write. It also covers a control plane whose init and join values differ, and Jinja under \
            Ignition. Changing the flag of an existing control plane replaces its machines.",
    source: "https://github.com/outscale/cluster-api-provider-outscale/blob/503aa57/docs/src/topics/change-providerid.md",
    check: kubelet_provider_id,
};

fn kubelet_provider_id(view: &Flags<'_>, findings: &mut Findings) {
    for Arg { value, path, .. } in &view.flags {
        let (message, is_in_doubt) = match flag::mismatch(value) {
            Some(Mismatch::Spelling(right)) => {
                (format!("the Node's provider ID will not match its Machine's; write {}", quote_id(&right)), false)
            }
            Some(Mismatch::Shape(shape)) => {
                (format!("the Node's provider ID will not match its Machine's; give it the form {shape}"), false)
            }
            Some(Mismatch::MaybeSlash(shape)) => (
                format!(
                    "the Node's provider ID may not match its Machine's; \
                     check that it expands to {shape}, with three slashes"
                ),
                true,
            ),
            None if view.has_unexpanded_jinja(value) => (
                "Ignition does not expand the Jinja in this provider ID; use a variable, and fill it in with envsubst"
                    .into(),
                false,
            ),
            None => continue,
        };
        let finding =
            findings.add(path, message).subject(*value).only_warn_if(is_in_doubt || view.is_for_one_machine());
        if let Some(Mismatch::Spelling(right)) = flag::mismatch(value) {
            finding.fix_in_files([Edit::respell(path, *value, right)]);
        }
    }
    let right_value = |value: &str| match flag::mismatch(value) {
        Some(Mismatch::Spelling(right)) => right.replace([' ', '\''], ""),
        _ => value.replace([' ', '\''], ""),
    };
    if let [init, join] = view.flags.as_slice()
        && right_value(init.value) != right_value(join.value)
    {
        findings
            .add(
                &join.path,
                "this provider-id differs from the first machine's, so some Nodes may not match their \
                Machines; use one form",
            )
            .only_warn_if(true);
    }
}

const UNCLOSED_PROVIDER_ID: Rule<Flags> = Rule {
    name: "unclosed-provider-id",
    actions: Actions::DENY,
    about: "The kubelet's `provider-id` opens a Jinja expression that it does not close.",
    source: "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/handlers/jinja_template.py",
    check: unclosed_provider_id,
};

fn unclosed_provider_id(view: &Flags<'_>, findings: &mut Findings) {
    for Arg { value, path, .. } in &view.flags {
        // A quoted `{{` is a string, as in the escape `{{ '{{' }}`.
        let openings =
            value.matches("{{").count().saturating_sub(value.matches("'{{'").chain(value.matches("\"{{\"")).count());
        if view.config.is_jinja_template() && openings > value.matches("}}").count() {
            findings
                .add(path, "a {{ in this provider ID is never closed, so cloud-init drops the whole config; close it")
                .only_warn_if(view.is_for_one_machine());
        }
    }
}
