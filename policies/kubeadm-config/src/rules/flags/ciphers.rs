//! A list of cipher suites with which a server does not start.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::{ApiServer, ControllerManager, Scheduler};

use crate::go_values::boolean;
use crate::programs::Programs;
use crate::setup::is_templated;

const FLAG: &str = "tls-cipher-suites";
const REQUIRED: [&str; 2] = ["TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"];

pub(super) const MISSING_CIPHER: Rule<Programs> = Rule {
    name: "missing-cipher",
    actions: Actions::WARN,
    about: "A control plane program's `tls-cipher-suites` has neither of the two suites that HTTP/2 requires, so it \
            exits. It passes with `tls-min-version: VersionTLS13`, with `disable-http2-serving`, and if a script edits \
            the flag.",
    source: "https://github.com/openshift/kubernetes/pull/1022",
    check: missing_cipher,
};

fn missing_cipher(programs: &Programs<'_>, findings: &mut Findings) {
    let servers = [ApiServer, ControllerManager, Scheduler];
    for program in programs.all.iter().filter(|program| servers.contains(&program.component)) {
        let Some(flag) = program.flag(FLAG).filter(|flag| flag.text().starts_with("TLS_")) else { continue };
        let mut lists = program.flags.iter().filter(|flag| flag.name == FLAG).map(|flag| flag.text());
        let may_start = lists.any(|list| is_templated(list) || REQUIRED.iter().any(|suite| list.contains(suite)))
            || program.flag("tls-min-version").is_some_and(|it| it.text() == "VersionTLS13" || is_templated(it.text()))
            || program.flag("disable-http2-serving").is_some_and(|it| boolean(it.text()) != Some(false))
            || programs.may_change_on_node(program.component, FLAG);
        if !may_start {
            let [suite, _] = REQUIRED;
            let message =
                format!("{} exits, since HTTP/2 needs a suite that is missing; add {suite}", program.component);
            findings.add(&flag.path, message).subject(program.component.to_string());
        }
    }
}
