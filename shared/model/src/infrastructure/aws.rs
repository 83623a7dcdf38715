//! How the AWS provider hands bootstrap data to an instance.

use crate::document::Node;
use crate::{Field, Kind, Object, Path, Role, Text, masks_of};

/// An AWSMachine, its template or an AWSMachinePool.
pub struct Machine<'a> {
    /// The object.
    pub object: &'a Object<'a>,
    /// `cloudInit.insecureSkipSecretsManager`.
    pub skips_secret_store: Field<bool>,
    /// `ami.eksLookupType`.
    pub eks_lookup_type: Text<'a>,
    /// Where the `ignition` block is, or would be.
    pub ignition_path: Path,
    /// The `ignition` block.
    pub ignition: Option<Ignition<'a>>,
}

/// The `ignition` block of a [`Machine`].
pub struct Ignition<'a> {
    /// The version of the stub that points at the bucket.
    pub version: Text<'a>,
    /// `ClusterObjectStore` or `UnencryptedUserData`.
    pub storage_type: Text<'a>,
    /// Whether `proxy` is set, and whether `tls` is. A look-up brings neither, since they can hold credentials.
    pub stub_options: [Field<bool>; 2],
}

impl<'a> Machine<'a> {
    /// Whether objects of this kind say how their instances get bootstrap data.
    pub fn fits(kind: Kind) -> bool {
        matches!(kind.name, "AWSMachine" | "AWSMachineTemplate" | "AWSMachinePool")
    }

    /// The view, if the object's kind [fits](Self::fits).
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        let body = Self::fits(object.kind).then(|| object.body())?;
        let ignition = body.child("ignition");
        Some(Self {
            object,
            skips_secret_store: body.child("cloudInit").flag("insecureSkipSecretsManager"),
            eks_lookup_type: body.child("ami").text("eksLookupType"),
            ignition_path: ignition.path(),
            ignition: ignition.exists().then(|| Ignition {
                version: ignition.text("version"),
                storage_type: ignition.text("storageType"),
                stub_options: ["proxy", "tls"].map(|key| ignition.unmasked().is_filled(key)),
            }),
        })
    }

    /// The field masks with which a look-up brings what matters to a machine's user.
    pub fn masks(kind: Kind) -> Vec<String> {
        masks_of(kind, |object| _ = Machine::of(object))
    }

    /// Whether the machine asks for a look-up of its own, which the provider prefers to `ami.eksLookupType`.
    pub fn overrides_eks_lookup(&self) -> bool {
        let body = self.object.body();
        ["ami.id", "imageLookupFormat", "imageLookupOrg", "imageLookupBaseOS"]
            .into_iter()
            .any(|field| body.at(field, Node::text).filled().is_some())
    }

    /// Whether this is a pool. Pools never use a secret store.
    pub fn is_pool(&self) -> bool {
        self.object.kind.role == Role::InfraPool
    }

    /// Whether cloud-config reaches the instance through Secrets Manager or the SSM parameter store.
    pub fn uses_secret_store(&self) -> bool {
        !self.is_pool() && self.ignition.is_none() && !self.skips_secret_store.is_true()
    }

    /// Whether Ignition data reaches the instance through the cluster's S3 bucket.
    pub fn ignition_uses_bucket(&self) -> bool {
        self.ignition.as_ref().map_or(!self.is_pool(), |ignition| !ignition.is_unencrypted())
    }
}

impl Ignition<'_> {
    /// Whether the data goes into EC2 user data as it is.
    pub fn is_unencrypted(&self) -> bool {
        self.storage_type.text() == "UnencryptedUserData"
    }
}

/// Whether an AWSCluster has an `s3Bucket`.
pub fn has_bucket(object: &Object<'_>) -> Option<Field<bool>> {
    (object.kind.name == "AWSCluster").then(|| object.spec().is_filled("s3Bucket"))
}

/// The field mask with which a look-up brings [`has_bucket`].
pub fn bucket_mask(kind: Kind) -> Option<String> {
    masks_of(kind, |object| _ = has_bucket(object)).pop()
}
