//! The type of a cloud server.

use capi_engine::{Actions, Findings, Rule};

use crate::resource::Resource;

/// The types that can no longer be ordered anywhere, and the current type nearest to each.
const RETIRED: &[(&[&str], &str)] = &[
    (&["cx11", "cx21", "cx22"], "cx23"),
    (&["cx31", "cx32"], "cx33"),
    (&["cx41", "cx42"], "cx43"),
    (&["cx51", "cx52"], "cx53"),
];

pub(super) const RULES: [Rule<Resource>; 1] = [RETIRED_SERVER_TYPE];

const RETIRED_SERVER_TYPE: Rule<Resource> = Rule {
    name: "hetzner-retired-server-type",
    actions: Actions::WARN,
    about: "A Hetzner machine template has a server type that can no longer be ordered. Existing servers keep running, \
            but none is added or replaced. Types that are retired only in some locations pass.",
    source: "https://github.com/apricote/hcloud-upload-image/pull/129",
    check: retired_server_type,
};

fn retired_server_type(template: &Resource<'_>, findings: &mut Findings) {
    let field = template.fields.text("type");
    if let Some((_, successor)) = RETIRED.iter().find(|(types, _)| types.contains(&field.text())) {
        let message = format!("{} can no longer be ordered, so no server is created; write {successor}", field.text());
        findings.add(&field.path, message).subject(field.text());
    }
}
