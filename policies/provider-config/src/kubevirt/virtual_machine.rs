//! The VirtualMachine inside a machine, which KubeVirt sees only when the provider creates it.

use std::collections::BTreeSet;

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{List, Node, Text, has_placeholder, quote};

/// The volume and the disk that the provider adds.
const BOOTSTRAP_VOLUME: &str = "cloudinitvolume";

/// The fields of `domain` with which every instance type conflicts: pkg/instancetype/apply in KubeVirt.
const COUNTS: [&str; 3] = ["cpu.cores", "cpu.sockets", "cpu.threads"];
const AMOUNTS: [&str; 5] = [
    "memory.guest",
    "resources.limits.cpu",
    "resources.limits.memory",
    "resources.requests.cpu",
    "resources.requests.memory",
];

pub(super) struct VirtualMachine<'a> {
    fields: Node<'a>,
    pub(super) volumes: List<Node<'a>>,
    pub(super) disks: List<Node<'a>>,
    interfaces: List<Node<'a>>,
    networks: List<Node<'a>>,
}

impl Subject for VirtualMachine<'static> {
    type View<'a> = VirtualMachine<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = VirtualMachine<'a>> {
        [VirtualMachine::read(&context.object.fields())]
    }
}

impl<'a> VirtualMachine<'a> {
    pub(super) fn read(machine: &Node<'a>) -> Self {
        let fields = machine.descend("virtualMachineTemplate.spec");
        let instance = fields.descend("template.spec");
        let devices = instance.descend("domain.devices");
        let [volumes, networks] = ["volumes", "networks"].map(|key| instance.list(key, |item| item));
        let [disks, interfaces] = ["disks", "interfaces"].map(|key| devices.list(key, |item| item));
        Self { fields, volumes, disks, interfaces, networks }
    }

    /// The names of the data volumes of which each machine gets its own.
    pub(super) fn own_claims(&self) -> List<Text<'a>> {
        self.fields.list("dataVolumeTemplates", |template| template.child("metadata").text("name"))
    }
}

/// The claim or data volume that a volume uses.
pub(super) fn claim<'a>(volume: &Node<'a>) -> Text<'a> {
    let name = volume.child("dataVolume").text("name");
    if name.value.is_some() { name } else { volume.child("persistentVolumeClaim").text("claimName") }
}

/// The names in `wanted` that `offered` lacks. If one that is offered has a placeholder, that could be any.
pub(super) fn unmatched<'a>(wanted: &[Text<'a>], offered: &[Text<'_>]) -> Vec<Text<'a>> {
    let offered: BTreeSet<_> = offered.iter().map(Text::text).collect();
    let is_known = !offered.iter().any(|name| has_placeholder(name));
    wanted.iter().filter(|name| is_known && name.known().is_some_and(|name| !offered.contains(name))).cloned().collect()
}

pub(super) const RULES: [Rule<VirtualMachine>; 4] = [REFUSED_VM, STOPPED_VM, OWN_CLOUD_INIT, MASQUERADE];

const REFUSED_VM: Rule<VirtualMachine> = Rule {
    name: "kubevirt-refused-vm",
    actions: Actions::DENY,
    about: "KubeVirt refuses the VirtualMachine that the provider makes from a machine. A disk has no volume, an \
            interface has no network or the reverse, no volume uses a data volume template, a name is that of the \
            provider's own volume, both `running` and `runStrategy` are set, or CPUs or memory are set beside an \
            instance type. A volume without a disk passes, since \
            KubeVirt adds one, and so does an empty CD-ROM drive.",
    source: "https://github.com/kubevirt/kubevirt/tree/d923fdb815/pkg/virt-api/webhooks/validating-webhook/admitters",
    check: refused_vm,
};

fn refused_vm<'a>(vm: &VirtualMachine<'a>, findings: &mut Findings) {
    const REFUSED: &str = "so KubeVirt refuses the VM";
    let names = |items: &[Node<'a>]| items.iter().map(|item| item.text("name")).collect::<Vec<_>>();
    let [volumes, interfaces, networks] = [&vm.volumes, &vm.interfaces, &vm.networks].map(|items| names(items));
    let disks: Vec<_> =
        vm.disks.iter().filter(|disk| !disk.has("cdrom").is_true()).map(|disk| disk.text("name")).collect();
    let claims: Vec<_> = vm.volumes.iter().map(claim).collect();
    let (reserved, disks): (Vec<_>, Vec<_>) = disks.into_iter().partition(|name| name.text() == BOOTSTRAP_VOLUME);
    let faults = [
        (&vm.volumes, unmatched(&disks, &volumes), "no volume is called", "add it, or remove this disk"),
        (&vm.networks, unmatched(&interfaces, &networks), "no network is called", "add it, or remove this interface"),
        (&vm.interfaces, unmatched(&networks, &interfaces), "no interface is called", "add it, or remove this network"),
        (
            &vm.volumes,
            unmatched(&vm.own_claims(), &claims),
            "no volume uses the data volume",
            "name it in a volume's dataVolume",
        ),
        (&vm.disks, reserved, "the provider adds a disk of its own called", "remove this one"),
    ];
    // A variable may stand for the list in which a name is looked for.
    for (_, names, fault, advice) in faults.into_iter().filter(|(list, ..)| !list.path.is_mistyped()) {
        for name in names {
            findings
                .add(&name.path, format!("{fault} {}, {REFUSED}; {advice}", quote(name.text())))
                .subject(name.text());
        }
    }
    let running = vm.fields.has("running");
    if running.is_true() && vm.fields.has("runStrategy").is_true() {
        findings.add(&running.path, format!("runStrategy is set too, {REFUSED}; remove running"));
    }
    let instance_type = vm.fields.child("instancetype").text("name");
    if instance_type.filled().is_some() {
        let domain = vm.fields.descend("template.spec.domain");
        let counts =
            COUNTS.into_iter().filter(|key| domain.at(key, Node::integer).value.is_some_and(|count| count > 0));
        for key in counts.chain(AMOUNTS.into_iter().filter(|key| domain.at(key, Node::has).is_true())) {
            let message = format!("the instance type sets {key} too, {REFUSED}; remove this or instancetype");
            findings.add(&domain.at(key, Node::has).path, message).also_at(&instance_type.path);
        }
    }
}

const STOPPED_VM: Rule<VirtualMachine> = Rule {
    name: "kubevirt-stopped-vm",
    actions: Actions::WARN,
    about: "A KubeVirt machine's VM is never started, since the provider only creates it. Its `runStrategy` is \
            `Halted` or `Manual`, `running` is false, or it has neither field, which KubeVirt refuses. Something else \
            may start it, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-kubevirt/blob/0eadfed/pkg/kubevirt/utils.go",
    check: stopped_vm,
};

fn stopped_vm(vm: &VirtualMachine<'_>, findings: &mut Findings) {
    let (strategy, running) = (vm.fields.text("runStrategy"), vm.fields.flag("running"));
    let (path, advice) = match (strategy.value, running.value) {
        (None, Some(false)) => (&running.path, "write runStrategy: Always in its place"),
        (Some("Halted" | "Manual"), _) => (&strategy.path, "write Always"),
        (None, None) if !vm.disks.is_empty() => (&strategy.path, "set runStrategy: Always"),
        _ => return,
    };
    findings
        .add(path, format!("nothing starts this VM, so the machine never comes up; {advice}"))
        .also_at(&running.path);
}

const OWN_CLOUD_INIT: Rule<VirtualMachine> = Rule {
    name: "kubevirt-own-cloud-init",
    actions: Actions::WARN,
    about: "A KubeVirt machine has a cloud-init volume of its own. KubeVirt reads only the first, and the provider \
            puts the one with the bootstrap data last, so the machine joins no cluster. Your own data may join it, so \
            this only warns.",
    source: "https://github.com/kubevirt/kubevirt/blob/d923fdb815/pkg/cloud-init/cloud-init.go",
    check: own_cloud_init,
};

fn own_cloud_init(vm: &VirtualMachine<'_>, findings: &mut Findings) {
    let sources =
        vm.volumes.iter().flat_map(|volume| ["cloudInitNoCloud", "cloudInitConfigDrive"].map(|key| volume.has(key)));
    for source in sources.filter(|source| source.is_true()) {
        let message = "KubeVirt reads this in place of the bootstrap data, so the machine joins no cluster; remove it";
        findings.add(&source.path, message);
    }
}

const MASQUERADE: Rule<VirtualMachine> = Rule {
    name: "kubevirt-masquerade",
    actions: Actions::WARN,
    about: "A KubeVirt machine's only interface is bound by masquerade. Every guest then has the same private address, \
            and the nodes cannot reach each other. A machine with a second interface passes. A cluster of one node \
            works, so this only warns.",
    source: "https://github.com/openshift/hypershift/pull/1050",
    check: masquerade,
};

fn masquerade(vm: &VirtualMachine<'_>, findings: &mut Findings) {
    if let [interface] = &*vm.interfaces
        && let binding = interface.has("masquerade")
        && binding.is_true()
    {
        let message = "with masquerade every node has the same address, so the nodes cannot reach each other; write \
                       bridge: {} in its place";
        findings.add(&binding.path, message);
    }
}
