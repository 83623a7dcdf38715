//! Which cloud controller, if any, each distribution's Nodes wait for.

use capi_model::{Field, Path};

use crate::kubelets::config;
use crate::nodes::Nodes;

/// What a distribution's own settings say of cloud controllers. A kubelet's flags come on top.
pub(crate) enum CloudController {
    /// They ask for none.
    None,
    /// This field makes the kubelets wait for one that the user installs.
    External(Path),
    /// The distribution runs its own, which this field would turn off.
    BuiltIn(Path),
}

impl CloudController {
    /// `None` if the settings are in a control plane that cannot be had.
    pub(crate) fn of(nodes: &Nodes<'_>) -> Option<Self> {
        let own = config(nodes.context.object);
        let external_if = |is_asked: bool, path| if is_asked { Self::External(path) } else { Self::None };
        Some(match nodes.distribution() {
            "rke2" => {
                let server = nodes.control_plane()?.fields().child("serverConfig");
                let name = server.text("cloudProviderName");
                let disabled = server.child("disableComponents").texts("kubernetesComponents");
                // `aws` has come to stand for a way of naming Nodes, and what it means depends on the release.
                match name.text() {
                    "aws" => return None,
                    "" if disabled.iter().all(|component| component.text() != "cloudController") => {
                        Self::BuiltIn(disabled.path.clone())
                    }
                    text => external_if(!text.is_empty(), name.path),
                }
            }
            "k3s" => {
                let control_plane = nodes.control_plane()?;
                let server = config(control_plane).child("serverConfig");
                let (disabled, own_server) = (server.flag("disableCloudController"), own.child("serverConfig"));
                // v1beta1 has one switch in place of two fields.
                let old_switch = server.flag("disableExternalCloudProvider");
                if disabled.value == Some(false) {
                    Self::BuiltIn(disabled.path)
                } else if control_plane.api_version == Some("v1beta1") && old_switch.is_true() {
                    Self::BuiltIn(old_switch.path)
                } else if nodes.context.object.api_version == Some("v1beta1") {
                    let Field { value, path } = own_server.flag("disableExternalCloudProvider");
                    external_if(value != Some(true), path)
                } else {
                    // The webhook's default is `external`.
                    let Field { value, path } = own_server.text("cloudProviderName");
                    external_if(value != Some(""), path)
                }
            }
            "ck8s" => {
                let name = config(nodes.control_plane()?).child("controlPlane").text("cloudProvider");
                external_if(name.filled().is_some(), name.path)
            }
            "k0smotron" => {
                let arguments = own.texts("args");
                let asks = |text| matches!(text, "--enable-cloud-provider" | "--enable-cloud-provider=true");
                let argument = arguments.iter().find(|argument| asks(argument.text()));
                argument.map_or(Self::None, |argument| Self::External(argument.path.clone()))
            }
            _ => Self::None,
        })
    }
}

/// What a Metal3Cluster says of cloud controllers.
pub(crate) struct Metal3Mode {
    /// Whether the provider leaves provider IDs to one. If the cluster does not say, the default depends on the release.
    pub(crate) expects_one: Option<bool>,
    /// Whether it is in the API version of the releases that expect one by default.
    pub(crate) has_old_default: bool,
    pub(crate) path: Path,
}

impl Metal3Mode {
    pub(crate) fn of(nodes: &Nodes<'_>) -> Option<Self> {
        let cluster = nodes.infrastructure_cluster("Metal3Cluster")?;
        let (fields, has_old_default) = (cluster.fields(), cluster.api_version == Some("v1beta1"));
        let (enabled, old) = (fields.flag("cloudProviderEnabled"), fields.flag("noCloudProvider"));
        Some(match (enabled.value, old.value) {
            (None, Some(has_none)) => Self { expects_one: Some(!has_none), has_old_default, path: old.path },
            (expects_one, _) => Self { expects_one, has_old_default, path: enabled.path },
        })
    }
}
