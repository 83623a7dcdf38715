//! The version that machines ask for, against the one in their image. kubeadm installs no kubelet.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::infrastructure::has_image;
use capi_model::{
    Bootstrap, Field, MachineGroup, Object, Reference, Role, Version, has_placeholder, quote, references,
};

use crate::images::short_name;
use crate::versions::{Named, image_fields, names_image, versions_in};

/// The fields with which a provider looks for an image that fits the version, or for the newest with some tags.
const LOOK_UPS: [&str; 7] =
    ["imageLookupBaseOS", "imageLookupFormat", "eksLookupType", "imageLookup", "imageRef", "sourceRef", "marketplace"];

pub(crate) const RULES: [Rule<Imaged>; 2] = [IMAGE_VERSION, KEPT_IMAGE];

/// Machines that kubeadm bootstraps, with their image.
pub(crate) struct Imaged<'a> {
    context: &'a Context<'a>,
    machines: MachineGroup<'a>,
    version: Version,
    infrastructure: &'a Object<'a>,
    fields: Vec<Field<String>>,
    /// The versions in those fields, each with the position of its field.
    named: Vec<(usize, Named)>,
}

impl Subject for Imaged<'static> {
    type View<'a> = Imaged<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Imaged<'a>> {
        // A template is judged through its machines alone, since a look-up does not bring a control plane's commands.
        MachineGroup::of(context.object).and_then(|machines| Imaged::read(context, machines))
    }
}

impl<'a> Imaged<'a> {
    fn read(context: &'a Context<'a>, machines: MachineGroup<'a>) -> Option<Self> {
        let has_kubeadm = machines.object.kind.is_kubeadm() || machines.config_ref.iter().any(Reference::is_kubeadm);
        let version = machines.parsed_version().filter(|_| has_kubeadm && !machines.bypasses_config())?;
        let reference = machines.infrastructure_ref.as_ref().filter(|it| it.known_kind().is_some_and(names_image))?;
        let infrastructure = context.follow(reference)?;
        let fields = image_fields(infrastructure);
        // Azure's gallery of Cluster API images has the version in a field of its own.
        let is_capi_gallery = fields.iter().any(|field| short_name(field).starts_with("capi-"));
        let mut named = Vec::new();
        for (position, field) in fields.iter().enumerate().filter(|(_, field)| !has_placeholder(short_name(field))) {
            let is_bare = is_capi_gallery && field.path.outline().any(|key| key.ends_with("version"));
            let name = [if is_bare { "v" } else { "" }, short_name(field)].concat();
            named.extend(versions_in(&name).into_iter().map(|version| (position, version)));
        }
        Some(Self { context, machines, version, infrastructure, fields, named })
    }

    /// Whether commands or files may bring another kubelet. Those of a worker's config are in sight only in files.
    fn installs_kubelet(&self) -> bool {
        let signs =
            ["kubelet=", "kubelet-1", "dl.k8s.io", "pkgs.k8s.io", "KUBERNETES_VERSION", "CI_VERSION", "/kubernetes-v"];
        let of_workers = || Bootstrap::of(self.context.follow(self.machines.config_ref.as_ref()?)?);
        Bootstrap::of(self.machines.object).or_else(of_workers).is_some_and(|config| {
            config.runs_unseen_script() || config.any_text(|text| signs.iter().any(|sign| text.contains(sign)))
        })
    }

    /// The first version in the image's name, if none there is of the machines' minor version.
    fn other_release(&self) -> Option<(&Field<String>, Named)> {
        let (position, named) = self.named.first()?;
        let fits = self.named.iter().any(|(_, named)| named.release == self.version.release);
        (!fits).then_some((self.fields.get(*position)?, *named))
    }
}

const IMAGE_VERSION: Rule<Imaged> = Rule {
    name: "image-version",
    actions: Actions::WARN,
    about: "The name of the machines' image holds another minor version of Kubernetes than they ask for. Under kubeadm \
            the kubelet and kubeadm come from the image. Other bootstrap providers pass, since they install their own, \
            and so do machines whose commands install a kubelet. At admission a worker's commands cannot be seen, so \
            there workers that replace the image's kubelet need an exemption.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/issues/1366",
    check: image_version,
};

fn image_version(imaged: &Imaged<'_>, findings: &mut Findings) {
    let Some((image, named)) = imaged.other_release().filter(|_| !imaged.installs_kubelet()) else { return };
    let (has, wants) = (named.release, imaged.version.release);
    let message = format!(
        "image {} brings Kubernetes {has}, so the nodes will not run {wants} unless their commands install a kubelet; \
         use an image of {wants}",
        quote(short_name(image))
    );
    findings.add(&imaged.machines.version.path, message).also_at(&image.path).subject(wants.to_string());
}

const KEPT_IMAGE: Rule<Imaged> = Rule {
    name: "kept-image",
    actions: Actions::WARN,
    about: "An update changes the version of kubeadm machines and keeps their fixed image, so the rollout upgrades no \
            kubelet. It passes if the provider looks the image up, if its name holds the new version, if the machines \
            get another bootstrap config, and if a control plane's commands install a kubelet. An image that you \
            replace under its old name needs an exemption.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/issues/1366",
    check: kept_image,
};

fn kept_image(imaged: &Imaged<'_>, findings: &mut Findings) {
    let Imaged { context, machines, version, infrastructure, fields, named } = imaged;
    let Some(old) = context.old.and_then(MachineGroup::of) else { return };
    let (before, after) = (references(old.object), references(machines.object));
    let keeps_templates = before.iter().zip(&after).all(|(before, after)| before.has_same_referent(after));
    if !keeps_templates || old.parsed_version().is_none_or(|old| old == *version) || imaged.other_release().is_some() {
        return;
    }
    let is_looked_up = |field: &Field<String>| {
        field.path.outline().flat_map(|keys| keys.split('.')).any(|key| LOOK_UPS.contains(&key))
    };
    let is_stale = if named.is_empty() {
        // A pool is edited in place, and the other providers mostly boot a plain system and install Kubernetes on it.
        let kind = infrastructure.kind;
        kind.role == Role::InfraMachineTemplate && has_image(kind) && !fields.iter().any(is_looked_up)
    } else {
        named.iter().all(|(_, named)| named.patch.is_some_and(|patch| patch != version.patch))
    };
    if let Some(image) = fields.first().filter(|_| is_stale && !imaged.installs_kubelet()) {
        let message = format!(
            "image {} stays, so the new machines will run its old kubelet; switch to a template with an image of the \
             new version",
            quote(short_name(image))
        );
        findings.add(&machines.version.path, message).also_at(&image.path);
    }
}
