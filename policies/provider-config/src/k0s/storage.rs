//! Where a control plane that runs in pods keeps its data.

use capi_engine::{Actions, Findings, Rule};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [UNUSED_DATA_SOURCE];

const UNUSED_DATA_SOURCE: Rule<Resource> = Rule {
    name: "k0s-unused-data-source",
    actions: Actions::WARN,
    about: "A K0smotronControlPlane names a database under `storage.kine`, while `storage.type` is etcd or left out. The \
            cluster then keeps its data in etcd, and does not see what is in that database. In v1beta1 the data source \
            chooses kine by itself, so that version passes.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/k0smotron.io/k0smotroncluster_configmap.go",
    check: unused_data_source,
};

fn unused_data_source(control_plane: &Resource<'_>, findings: &mut Findings) {
    let storage = control_plane.fields.child("storage");
    let kind = storage.text("type");
    let sources = ["dataSourceSecretName", "dataSourceURL"].map(|key| storage.child("kine").text(key));
    if matches!(kind.text(), "" | "etcd") && sources.iter().any(|source| source.filled().is_some()) {
        findings.add(&kind.path, "k0smotron will use etcd, and not the database under kine; set type: kine");
    }
}
