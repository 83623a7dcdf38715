//! The taints with which a node registers.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Taint;
use capi_model::{Text, quote};

use crate::own::{OwnConfig, Refusal, is_placeholder};
use crate::syntax::same_word;
use crate::syntax::{is_label_key, is_label_value};

const EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

pub(super) const INVALID_TAINT: Rule<OwnConfig> = Rule {
    name: "invalid-taint",
    actions: Actions::DENY_IN_PREVIEW,
    about: "An item of `nodeRegistration.taints` has a bad key, value or effect, or repeats a key with its effect. A \
            worker's kubelet then exits, and on a control plane kubeadm cannot mark the Node.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/util/taints/taints.go",
    check: invalid_taint,
};

fn invalid_taint(config: &OwnConfig<'_>, findings: &mut Findings) {
    let result = if config.is_for_workers() { "the kubelet exits" } else { "kubeadm fails" };
    for (node, values) in config.setup.kubeadm.nodes.iter().zip(&config.nodes) {
        // The flag replaces a worker's list, and a phase that is skipped never applies a control plane's.
        let skips = |phase: &Text<'_>| phase.text().ends_with("mark-control-plane") || phase.text().ends_with("-join");
        let is_in_doubt = node.kubelet.arg("register-with-taints").is_some() || node.skip_phases.iter().any(skips);
        let mut seen = BTreeSet::new();
        for taint in values.taints.iter() {
            let is_repeated = !seen.insert((taint.key.text(), taint.effect.text()));
            if let Some((field, fault)) = fault(taint, is_repeated) {
                let message = format!("{result} on this taint; {fault}");
                // The kubelet takes `NoSchedule-` for a removal, which it ignores.
                let is_in_doubt = is_in_doubt || taint.effect.text().ends_with('-');
                let meant = same_word(field.text(), &EFFECTS).filter(|_| std::ptr::eq(field, &taint.effect));
                config.refuse_for(findings, field, Refusal { message, subject: taint.key.text(), is_in_doubt }, meant);
            }
        }
    }
}

fn fault<'t, 'a>(taint: &'t Taint<'a>, is_repeated: bool) -> Option<(&'t Text<'a>, String)> {
    let Taint { key, value, effect } = taint;
    let is_value = |text: &str| text.is_empty() || is_label_value(text);
    // kubeadm joins a worker's taints into one flag, so a field may hold a part of its neighbour, or several taints.
    let joined = format!("{}{}{}:{}", key.text(), value.filled().map_or("", |_| "="), value.text(), effect.text());
    let is_taint = |text: &str| {
        text.split_once(':').is_some_and(|(pair, effect)| {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            is_label_key(key) && is_value(value) && EFFECTS.contains(&effect)
        })
    };
    let joined = if value.filled().or(effect.filled()).is_some() { &joined } else { key.text() };
    if joined.split(',').all(is_taint) {
        is_repeated
            .then(|| (key, format!("remove it, since an earlier one has {} with this effect", quote(key.text()))))
    } else if is_placeholder(key.text()) && effect.filled().is_none() {
        None
    } else if !EFFECTS.contains(&effect.text()) {
        Some((effect, "write the effect as NoSchedule, PreferNoSchedule or NoExecute".into()))
    } else {
        let field = if is_label_key(key.text()) { value } else { key };
        Some((field, format!("in place of {}, use only letters, digits and - _ . as in a label", quote(field.text()))))
    }
}
