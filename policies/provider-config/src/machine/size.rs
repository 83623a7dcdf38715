//! The size of a control plane's machines, against what kubeadm demands.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Field, Kind, Node, Object, Role, masks_of};

use crate::neighbours::Machines;
use crate::quantity::{MEBIBYTE, bytes};

const MIN_PROCESSORS: i64 = 2;
const MIN_MEBIBYTES: f64 = 1700.0;

/// Where a provider's machine template has its size.
struct Size {
    provider: &'static str,
    /// Their product is the number of processors. One that is absent is unknown.
    processors: &'static [&'static str],
    memory: &'static str,
    /// The bytes in one unit of `memory`.
    unit: f64,
}

const SIZES: &[Size] = &[
    Size {
        provider: "kubevirt",
        processors: &[],
        memory: "virtualMachineTemplate.spec.template.spec.domain.memory.guest",
        unit: 1.0,
    },
    Size { provider: "nutanix", processors: &["vcpuSockets", "vcpusPerSocket"], memory: "memorySize", unit: 1.0 },
    Size { provider: "proxmox", processors: &["numCores", "numSockets"], memory: "memoryMiB", unit: MEBIBYTE },
    // The provider raises fewer than two processors to two.
    Size { provider: "vsphere", processors: &[], memory: "memoryMiB", unit: MEBIBYTE },
];

fn size_of(kind: Kind) -> Option<&'static Size> {
    SIZES.iter().find(|size| kind.role == Role::InfraMachineTemplate && size.provider == kind.provider())
}

pub(super) fn knows(kind: Kind) -> bool {
    size_of(kind).is_some()
}

pub(super) fn masks(kind: Kind) -> Vec<String> {
    let own = masks_of(kind, |object| match size_of(kind) {
        Some(size) => _ = (processors(object, size), object.fields().at(size.memory, Node::text_or_integer)),
        None if kind.role == Role::ControlPlane && kind.is_kubeadm() => _ = ignored_checks(object),
        None => {}
    });
    [own, Machines::masks(kind, &[])].concat()
}

pub(super) const RULES: [Rule<Machines>; 1] = [CONTROL_PLANE_TOO_SMALL];

const CONTROL_PLANE_TOO_SMALL: Rule<Machines> = Rule {
    name: "control-plane-too-small",
    actions: Actions::WARN,
    about: "A kubeadm control plane's machines have one processor, or less than 1700 MiB of memory. kubeadm's \
            preflight checks refuse both. The rule knows KubeVirt, Nutanix, Proxmox and vSphere. It passes if \
            `ignorePreflightErrors` names the check. A command may add that to kubeadm's config, so this only warns.",
    source: "https://github.com/aws/eks-anywhere/issues/5518",
    check: control_plane_too_small,
};

fn control_plane_too_small(machines: &Machines<'_>, findings: &mut Findings) {
    let control_plane = machines.group.object;
    let Some(reference) = machines.group.infrastructure_ref.as_ref() else { return };
    let is_kubeadm = control_plane.kind.role == Role::ControlPlane && control_plane.kind.is_kubeadm();
    let Some(size) = reference.known_kind().and_then(size_of).filter(|_| is_kubeadm) else { return };
    let Some(template) = machines.context.follow(reference) else { return };
    let is_checked = |check: &str| {
        !ignored_checks(control_plane)
            .iter()
            .any(|name| name.eq_ignore_ascii_case(check) || name.eq_ignore_ascii_case("all"))
    };
    if let Some(Field { value: Some(1..MIN_PROCESSORS), path }) = processors(template, size)
        && is_checked("NumCPU")
    {
        let message = "kubeadm refuses a control plane machine with one processor; give it at least 2";
        findings.add(&path, message).subject("processors");
    }
    let memory = template.fields().at(size.memory, Node::text_or_integer);
    if bytes(&memory).is_some_and(|amount| amount > 0.0 && amount * size.unit < MIN_MEBIBYTES * MEBIBYTE)
        && is_checked("Mem")
    {
        let message = "kubeadm refuses a control plane machine with less than 1700 MiB; give it at least 2048";
        findings.add(&memory.path, message).subject("memory");
    }
}

fn processors(template: &Object<'_>, size: &Size) -> Option<Field<i64>> {
    let mut factors: Vec<_> = size.processors.iter().map(|key| template.fields().integer(key)).collect();
    if size.provider == "kubevirt" {
        // Here an absent factor is 1, provided that one is set.
        let cpu = template.fields().descend("virtualMachineTemplate.spec.template.spec.domain.cpu");
        factors = ["cores", "sockets", "threads"].map(|key| cpu.integer(key)).into();
        factors.retain(|factor| factor.value.is_some());
    }
    let value = factors.iter().try_fold(1_i64, |product, factor| product.checked_mul(factor.value?));
    Some(Field { value, path: factors.first()?.path.clone() })
}

fn ignored_checks(control_plane: &Object<'_>) -> Vec<String> {
    let lists = [
        "kubeadmConfigSpec.initConfiguration.nodeRegistration.ignorePreflightErrors",
        "kubeadmConfigSpec.joinConfiguration.nodeRegistration.ignorePreflightErrors",
    ];
    control_plane.fields().first_scalars(&[&lists]).into_iter().filter_map(|field| field.value).collect()
}
