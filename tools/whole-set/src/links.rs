//! The references from one object to others.

use crate::field::Field;
use crate::kinds::{ADD_ONS, CONTROL_PLANE, CORE, INFRASTRUCTURE, IPAM, METAL3_IPAM};
use crate::set::{By, Manifest, NEARBY, namespace_for};
use crate::unknown::is_unknown;

/// The kinds that name their Cluster in `spec.clusterName`.
pub(crate) const CLUSTER_MEMBERS: &[&str] =
    &["Machine", "MachineDeployment", "MachineHealthCheck", "MachinePool", "MachineSet"];

const MACHINE_TEMPLATE_FIELDS: &[&str] = &[
    "machineTemplate.spec.infrastructureRef",
    "machineTemplate.infrastructureRef",
    "machineTemplate.infrastructureTemplate",
    "infrastructureRef",
    "infrastructureTemplate",
];

/// The keys under which providers reference address pools.
#[rustfmt::skip]
const POOL_KEYS: &[&str] = &[
    "addressesFromPools", "floatingIPPoolRef", "fromPoolRef", "ipAddressesFromIPPool", "ipAddressesFromPool",
    "ipPoolRef", "ipv4PoolRef", "ipv6PoolRef",
];
/// The keys under which a Metal3DataTemplate gives just the name of an IPPool.
const METAL3_POOL_KEYS: &[&str] = &["dnsFromIPPool", "fromIPPool", "ipAddressFromIPPool"];
/// The keys under which providers name a Secret with credentials.
const SECRET_KEYS: &[&str] =
    &["clientSecret", "credentialRef", "credentialsName", "credentialsRef", "hetznerSecretRef"];
/// The other keys that are looked for at any depth.
const OTHER_KEYS: &[&str] = &["contentFrom", "dataTemplate", "identityRef", "passwdFrom", "sourceIdentityRef"];

/// What a referent is to the object that names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bond {
    /// Its Cluster.
    Cluster,
    /// A part of the same cluster, which is normally kept with it.
    Part,
    /// Something that is often kept elsewhere, such as a Secret, an identity or an address pool.
    Shared,
    /// A class's template, which `cluster-topology` looks after.
    ClassTemplate,
}

#[derive(Clone)]
pub(crate) struct Link<'a> {
    pub(crate) bond: Bond,
    /// The reference as a whole.
    pub(crate) field: Field<'a>,
    pub(crate) group: &'a str,
    pub(crate) kind: &'a str,
    pub(crate) namespace: &'a str,
    pub(crate) name: Field<'a>,
    from: Manifest<'a>,
}

/// Where a link leads.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Found(Manifest<'a>),
    /// There may be such an object, but variables or namesakes hide which.
    Unclear,
    Missing,
}

impl<'a> Link<'a> {
    /// A reference that gives its referent's kind.
    fn typed(from: Manifest<'a>, bond: Bond, field: Field<'a>) -> Self {
        let group = match field.at("apiGroup").text() {
            "" => field.at("apiVersion").text().split('/').next().unwrap_or_default(),
            group => group,
        };
        Self::new(from, bond, [group, field.at("kind").text()], field)
    }

    /// A reference to a given group and kind. It is either a mapping with a `name`, or the name alone.
    pub(crate) fn new(from: Manifest<'a>, bond: Bond, [group, kind]: [&'a str; 2], field: Field<'a>) -> Self {
        let name = if field.text().is_empty() { field.at("name") } else { field.clone() };
        let written = Some(field.at("namespace").text()).filter(|namespace| !namespace.is_empty());
        let namespace = namespace_for(kind, written.unwrap_or(&from.member().namespace));
        Self { bond, field, group, kind, namespace, name, from }
    }

    pub(crate) fn identity(&self) -> By<'a> {
        By::Identity([self.group, self.kind, self.namespace, self.name.text()])
    }

    pub(crate) fn target(&self) -> Target<'a> {
        let (from, name) = (self.from, self.name.text());
        match (from.alongside(self.identity()), from.set.all(self.identity())) {
            ([.., last], _) => return Target::Found(from.set.manifest(*last)),
            (_, all @ [_, ..]) if self.bond == Bond::Part && self.are_all_for_namesakes(all) => return Target::Missing,
            (_, [only]) => return Target::Found(from.set.manifest(*only)),
            (_, [_, ..]) => return Target::Unclear,
            _ => {}
        }
        let is_open = from.is_namespace_open || is_unknown(self.field.at("namespace").text());
        let may_be_meant = |other: &Manifest<'_>| other.group == self.group && (is_open || other.is_namespace_open);
        let by = By::KindAndName(self.kind, name);
        if let Some(found) = from.nearby(by).filter(may_be_meant).min_by_key(|it| it.position.abs_diff(from.position)) {
            return Target::Found(found);
        }
        let is_unclear = is_unknown(self.kind)
            || is_unknown(self.group)
            || from.set.may_come_to_have(self.kind, name)
            || from.set.all(by).first().is_some_and(|other| may_be_meant(&from.set.manifest(*other)));
        if is_unclear { Target::Unclear } else { Target::Missing }
    }

    /// Whether each of these objects is in an environment that has a referrer of its own under this one's name. It is
    /// then a part of that environment, and not of a base that several share.
    fn are_all_for_namesakes(&self, positions: &[usize]) -> bool {
        let has_namesake =
            |position: &usize| !self.from.set.manifest(*position).alongside(self.from.identity()).is_empty();
        !self.from.may_be_patched && positions.iter().take(NEARBY).all(has_namesake)
    }

    pub(crate) fn found(&self) -> Option<Manifest<'a>> {
        if let Target::Found(found) = self.target() { Some(found) } else { None }
    }

    pub(crate) fn is_missing(&self) -> bool {
        matches!(self.target(), Target::Missing)
    }
}

impl<'a> Manifest<'a> {
    /// All of the object's references that name something.
    pub(crate) fn links(self) -> Vec<Link<'a>> {
        self.cluster_link().into_iter().chain(self.parts()).chain(self.shared_links()).collect()
    }

    pub(crate) fn cluster_link(self) -> Option<Link<'a>> {
        let name = self.is_core(CLUSTER_MEMBERS).then(|| self.at("spec.clusterName"))?;
        (!name.text().is_empty()).then(|| Link::new(self, Bond::Cluster, [CORE, "Cluster"], name))
    }

    /// The references to a control plane, to infrastructure, to bootstrap configs and to a class's templates.
    pub(crate) fn parts(self) -> Vec<Link<'a>> {
        let spec = self.at("spec");
        let of_machine = |spec: Field<'a>| vec![spec.at("bootstrap.configRef"), spec.at("infrastructureRef")];
        let fields = match (&*self.group, &*self.kind) {
            (CORE, "Cluster") if spec.at("topology").exists() => Vec::new(),
            (CORE, "Cluster") => vec![spec.at("controlPlaneRef"), spec.at("infrastructureRef")],
            (CORE, "Machine") => of_machine(spec),
            (CORE, "MachineDeployment" | "MachinePool" | "MachineSet") => of_machine(spec.at("template.spec")),
            (CORE, "MachineHealthCheck") => vec![spec.first(&["remediationTemplate", "remediation.templateRef"])],
            (CORE, "ClusterClass") => spec.find_all(&|key| matches!(key, "ref" | "templateRef")),
            (CONTROL_PLANE, _) => vec![spec.first(MACHINE_TEMPLATE_FIELDS)],
            _ => Vec::new(),
        };
        let bond = if self.kind == "ClusterClass" { Bond::ClassTemplate } else { Bond::Part };
        complete(fields.into_iter().map(|field| Link::typed(self, bond, field)))
    }

    pub(crate) fn shared_links(self) -> Vec<Link<'a>> {
        self.shared_links_in(&self.at("spec"))
    }

    /// The same in any `spec`, such as one that was rendered from this object.
    pub(crate) fn shared_links_in(self, spec: &Field<'a>) -> Vec<Link<'a>> {
        let link = |group, kind, field| Link::new(self, Bond::Shared, [group, kind], field);
        let mut links = Vec::new();
        if self.is(ADD_ONS, "ClusterResourceSet") {
            links.extend(spec.at("resources").items().into_iter().map(|item| link("", item.at("kind").text(), item)));
        }
        let is_wanted =
            |key: &str| [POOL_KEYS, METAL3_POOL_KEYS, SECRET_KEYS, OTHER_KEYS].iter().any(|keys| keys.contains(&key));
        for field in spec.find_all(&is_wanted) {
            match field.key() {
                "contentFrom" | "passwdFrom" => links.extend([
                    link("", "Secret", field.first(&["secret", "secretRef"])),
                    link("", "ConfigMap", field.first(&["configMap", "configMapRef"])),
                ]),
                "identityRef" | "sourceIdentityRef" => links.push(match field.first(&["kind", "type"]).text() {
                    "Secret" => link("", "Secret", field),
                    "" if self.kind.starts_with("OpenStack") => link("", "Secret", field),
                    "ClusterIdentity" => link(INFRASTRUCTURE, "OpenStackClusterIdentity", field),
                    kind => link(INFRASTRUCTURE, kind, field),
                }),
                "dataTemplate" => links.push(link(INFRASTRUCTURE, "Metal3DataTemplate", field)),
                // Azure's other types of identity do not read it. Elsewhere such a key may hold the secret itself.
                "clientSecret" if !spec.at("type").text().ends_with("ServicePrincipal") => {}
                key if SECRET_KEYS.contains(&key) => links.push(link("", "Secret", field)),
                key if METAL3_POOL_KEYS.contains(&key) => links.push(link(METAL3_IPAM, "IPPool", field)),
                _ => links.extend(field.items().into_iter().chain([field]).map(|pool| {
                    let is_of_metal3 = self.kind == "Metal3DataTemplate" && pool.at("kind").text().is_empty();
                    let kind = if is_of_metal3 { "IPPool" } else { pool.at("kind").text() };
                    let usual_group = if kind == "IPPool" { METAL3_IPAM } else { IPAM };
                    link(pool.at("apiGroup").known().unwrap_or(usual_group), kind, pool)
                })),
            }
        }
        complete(links)
    }
}

fn complete<'a>(links: impl IntoIterator<Item = Link<'a>>) -> Vec<Link<'a>> {
    links.into_iter().filter(|link| !link.kind.is_empty() && !link.name.text().is_empty()).collect()
}
