//! An instance's shape and sizes.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Field, Kind, Node, Text, quote};

/// Each kind, and where it keeps the shape, the shape's config and the boot volume's size.
const LAYOUTS: [(&str, [&str; 3]); 4] = [
    ("OCIMachine", ["shape", "shapeConfig", "bootVolumeSizeInGBs"]),
    ("OCIMachineTemplate", ["shape", "shapeConfig", "bootVolumeSizeInGBs"]),
    (
        "OCIMachinePool",
        [
            "instanceConfiguration.shape",
            "instanceConfiguration.shapeConfig",
            "instanceConfiguration.instanceSourceViaImageConfig.bootVolumeSizeInGBs",
        ],
    ),
    ("OCIManagedMachinePool", ["nodeShape", "nodeShapeConfig", "nodeSourceViaImage.bootVolumeSizeInGBs"]),
];

/// The series whose names end in a count of GPUs, and their OCPUs for each GPU. Other names end in their OCPUs.
const OCPUS_PER_GPU: [(&str, u32); 3] = [("VM.GPU2", 12), ("VM.GPU3", 6), ("VM.GPU.A10", 15)];
const SMALLEST_BOOT_VOLUME: f64 = 50.0;

pub(super) const RULES: [Rule<Instance>; 3] = [SHAPE_CONFIG, INVALID_NUMBER, INVALID_BOOT_VOLUME];

pub(super) struct Instance<'a> {
    fields: Node<'a>,
    shape: Text<'a>,
    config: Node<'a>,
    boot_volume: Field<f64>,
}

pub(super) fn fits(kind: Kind) -> bool {
    LAYOUTS.iter().any(|(name, _)| *name == kind.name)
}

impl Subject for Instance<'static> {
    type View<'a> = Instance<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Instance<'a>> {
        let fields = context.object.fields();
        let layout = LAYOUTS.iter().find(|(name, _)| *name == context.object.kind.name);
        layout.map(|(_, [shape, config, boot_volume])| Instance {
            shape: fields.at(shape, Node::text),
            config: fields.descend(config),
            boot_volume: fields.at(boot_volume, Node::number),
            fields,
        })
    }
}

const SHAPE_CONFIG: Rule<Instance> = Rule {
    name: "oci-shape-config",
    actions: Actions::WARN,
    about: "An Oracle Cloud machine asks for OCPUs or memory that its shape cannot have. A fixed shape has only its \
            own count of OCPUs, which passes. A flexible shape needs a count, and at least 1 GB for each. The provider \
            passes the values on, and the count is told from the shape's name, so this only warns.",
    source: "https://github.com/oracle-cne/ocne/issues/55",
    check: shape_config,
};

fn shape_config(Instance { shape, config, .. }: &Instance<'_>, findings: &mut Findings) {
    let Some(name) = shape.known() else { return };
    let (ocpus, memory) = (config.number("ocpus"), config.number("memoryInGBs"));
    let (path, problem) = match (ocpus.value, name.ends_with(".Flex")) {
        (None, true) if !config.exists() => (&ocpus.path, "needs a count of OCPUs; set one".into()),
        (Some(count), true) if memory.value.is_some_and(|size| size < count) => {
            (&memory.path, "needs at least 1 GB for each OCPU; raise this".into())
        }
        (Some(count), false) => match fixed_ocpus(name).filter(|fixed| f64::from(*fixed) != count) {
            Some(fixed) => (&ocpus.path, format!("always has {fixed} OCPUs; remove this, or use a Flex shape")),
            None => return,
        },
        _ => return,
    };
    findings.add(path, format!("no instance will be created, since {} {problem}", quote(name))).also_at(&shape.path);
}

fn fixed_ocpus(shape: &str) -> Option<u32> {
    let (series, count) = shape.rsplit_once('.')?;
    let count: u32 = count.parse().ok()?;
    match OCPUS_PER_GPU.iter().find(|(name, _)| *name == series) {
        Some((_, ocpus)) => count.checked_mul(*ocpus),
        None => (!series.contains("GPU")).then_some(count),
    }
}

const INVALID_NUMBER: Rule<Instance> = Rule {
    name: "oci-invalid-number",
    actions: Actions::DENY,
    about: "An Oracle Cloud machine's OCPUs, memory or boot volume is not a plain number, such as `16Gi`. The CRD \
            takes any string, and the provider fails to parse it.",
    source: "https://github.com/oracle/cluster-api-provider-oci/blob/f917d3c5/cloud/scope/machine.go",
    check: invalid_number,
};

fn invalid_number(Instance { fields, config, .. }: &Instance<'_>, findings: &mut Findings) {
    for field in [config.text("ocpus"), config.text("memoryInGBs"), fields.text("bootVolumeSizeInGBs")] {
        if field.known().is_some_and(|text| text.parse::<f64>().is_err()) {
            let message =
                "the provider cannot parse this, so no instance is created; write a number without a unit, in quotes";
            findings.add(&field.path, message);
        }
    }
}

const INVALID_BOOT_VOLUME: Rule<Instance> = Rule {
    name: "oci-invalid-boot-volume",
    actions: Actions::WARN,
    about: "An Oracle Cloud machine's boot volume is under 50 GB, or is encrypted in transit on bare metal. The \
            provider passes both on, and Oracle Cloud refuses them.",
    source: "https://github.com/oracle/cluster-api-provider-oci/blob/f917d3c5/docs/src/gs/create-gpu-workload-cluster.md",
    check: invalid_boot_volume,
};

fn invalid_boot_volume(Instance { fields, shape, boot_volume, .. }: &Instance<'_>, findings: &mut Findings) {
    if boot_volume.value.is_some_and(|size| size < SMALLEST_BOOT_VOLUME) {
        findings.add(
            &boot_volume.path,
            "Oracle Cloud refuses so small a boot volume, and creates no instance; write at least 50",
        );
    }
    let encryption = fields.flag("isPvEncryptionInTransitEnabled");
    if encryption.is_true() && shape.text().starts_with("BM.") {
        let message =
            "a bare metal shape has no paravirtualized volumes to encrypt, so no instance is created; write false";
        findings.add(&encryption.path, message).also_at(&shape.path);
    }
}
