//! Short ways to single settings of a config.

use capi_model::kubeadm::{Arg, Component};
use capi_model::{MachineGroup, Node, Object, Reference, Role};

use super::{OwnConfig, is_placeholder};

/// The `KubeadmConfigSpec` of a kubeadm kind.
fn config_spec<'a>(object: &'a Object<'a>) -> Node<'a> {
    let fields = object.fields();
    if capi_model::kubeadm::is_control_plane(object.kind) { fields.child("kubeadmConfigSpec") } else { fields }
}

impl<'a> OwnConfig<'a> {
    /// The `KubeadmConfigSpec`, for the fields that few rules read.
    pub(crate) fn spec(&self) -> Node<'a> {
        config_spec(self.bootstrap.object)
    }

    /// The same before an update.
    pub(crate) fn old_spec(&self) -> Option<Node<'a>> {
        self.setup.context.old.map(config_spec)
    }

    /// The arguments of one of the control plane's programs.
    pub(crate) fn args(&self, component: Component) -> &[Arg<'a>] {
        let program = self.setup.kubeadm.cluster.as_ref().and_then(|cluster| cluster.component(component));
        program.map_or(&[], |program| &program.args)
    }

    /// One of those arguments, whatever its value.
    pub(crate) fn arg(&self, component: Component, name: &str) -> Option<&Arg<'a>> {
        self.args(component).iter().rfind(|arg| arg.name == name)
    }

    /// The same, if the program gets its value as it is written.
    pub(crate) fn final_arg(&self, component: Component, name: &str) -> Option<&Arg<'a>> {
        self.arg(component, name).filter(|arg| self.is_final(arg))
    }

    /// Whether an argument has no placeholder, and no script or patch names it.
    pub(crate) fn is_final(&self, arg: &Arg<'_>) -> bool {
        !is_placeholder(arg.value) && !self.scripts().mention(arg.name)
    }

    /// Whether kubeadm applies patches on any node.
    pub(crate) fn has_patches(&self) -> bool {
        self.setup.kubeadm.nodes.iter().any(|node| node.patches_directory.filled().is_some())
    }

    /// A control plane's machine template. Without one it is a class's template or a fragment, to which more may be added.
    pub(crate) fn machine_template(&self) -> Option<Reference<'a>> {
        MachineGroup::of(self.bootstrap.object)?.infrastructure_ref
    }

    /// Whether more than one machine is known to read the config.
    pub(crate) fn has_several_machines(&self) -> bool {
        let object = self.bootstrap.object;
        match object.kind.role {
            Role::ControlPlane => object.fields().integer("replicas").value > Some(1),
            Role::ControlPlaneTemplate => false,
            _ => self.setup.context.users().iter().any(|machines| machines.replicas().value > Some(1)),
        }
    }
}
