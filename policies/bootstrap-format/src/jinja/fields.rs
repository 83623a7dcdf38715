//! The fields that a bootstrap provider writes into a cloud-config, in its order.

use capi_model::kubeadm::{Settings, UserData};
use capi_model::{Bootstrap, Segment, Text};

/// How a field is written into the cloud-config. That decides how a brace in it can be escaped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place<'a> {
    /// As the content of the file with this path.
    File(&'a str),
    /// As a value in the configuration of kubeadm, RKE2 or the like.
    Setting,
    /// In double quotes, with Go's escapes.
    Command,
    /// As it is.
    Bare,
}

/// The fields that can open or close a tag.
pub(super) fn with_braces<'a>(config: &Bootstrap<'a>) -> Vec<(Text<'a>, Place<'a>)> {
    let has_brace = |text: &str| text.contains(['{', '}']);
    let mut fields = Vec::new();
    for file in config.files().iter().filter(|file| !file.is_go_template) {
        fields.extend(file.plain_content().map(|content| (content.clone(), Place::File(file.path.text()))));
    }
    let settings = match Settings::of(config.object) {
        Some(kubeadm) => kubeadm.find_texts(has_brace),
        None => {
            let flags = config.kubelet_flags().into_iter().flatten();
            flags.map(|flag| Text { value: Some(flag.value), path: flag.path }).collect()
        }
    };
    fields.extend(settings.into_iter().map(|field| (field, Place::Setting)));
    let commands = config.early_commands().into_iter().chain(config.late_commands());
    fields.extend(commands.map(|field| (field, Place::Command)));
    if let Some(data) = UserData::of(config.object) {
        let users = data.users.iter().flat_map(|user| {
            [&user.name, &user.gecos, &user.groups, &user.sudo].into_iter().chain(user.ssh_authorized_keys.iter())
        });
        fields.extend(data.ntp.servers.iter().chain(users).map(|field| (field.clone(), Place::Bare)));
    }
    fields.retain(|(field, _)| has_brace(field.text()));
    fields
}

/// Whether only the first machine's cloud-config has the field. Later machines get `clusterConfiguration` from the
/// cluster.
pub(super) fn is_only_on_first_machine(field: &Text<'_>) -> bool {
    field.path.is_init_only() || field.path.segments().contains(&Segment::Key("clusterConfiguration"))
}
