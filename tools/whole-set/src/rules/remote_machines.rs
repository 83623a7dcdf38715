//! The hosts that k0smotron reaches over SSH.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Object, quote};

use crate::Set;
use crate::set::Manifest;
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Update>; 1] = [MOVED_REMOTE_MACHINE];

/// An object, and what it was in the earlier revision.
pub(super) struct Update<'a> {
    new: Manifest<'a>,
    old: &'a Object<'a>,
}

impl Subject for Update<'static> {
    type View<'a> = Update<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Update<'a>> {
        let new = context.whole_set::<Set>().map(|(set, position)| set.manifest(position));
        new.zip(context.old).map(|(new, old)| Update { new, old })
    }
}

const MOVED_REMOTE_MACHINE: Rule<Update> = Rule {
    name: "moved-remote-machine",
    actions: Actions::WARN,
    about: "An update gives a RemoteMachine another address, as when machines are named by their place in a list. \
            k0smotron sets up no new host and resets no old one, and deleting the machine later resets the host at the \
            new address. The same host may have moved, so this only warns.",
    source: "https://github.com/k0rdent/kcm/issues/2445",
    check: moved_remote_machine,
};

fn moved_remote_machine(Update { new, old }: &Update<'_>, findings: &mut Findings) {
    if new.kind != "RemoteMachine" || new.at("spec.pool").exists() {
        return;
    }
    let address = new.at("spec.address");
    if let (Some(before), Some(after)) = (old.fields().text("address").filled(), address.known())
        && before != after
        && !is_unknown(before)
    {
        let message = format!(
            "k0smotron will not move this machine from {} to {}, and will reset the latter when it is deleted; give \
             each host a Machine and a RemoteMachine of its own name",
            quote(before),
            quote(after)
        );
        findings.add(&address.path(), message).subject(after);
    }
}
