//! The Cluster.

use crate::{Field, Kind, List, Object, Reference, Text, masks_of};

/// A Cluster.
#[derive(Clone)]
pub struct Cluster<'a> {
    /// The object.
    pub object: &'a Object<'a>,
    /// The control plane. With a ClusterClass it is absent at first.
    pub control_plane_ref: Option<Reference<'a>>,
    /// The infrastructure cluster. With a ClusterClass it is absent at first.
    pub infrastructure_ref: Option<Reference<'a>>,
    /// The pod address ranges.
    pub pod_ranges: List<Text<'a>>,
    /// The service address ranges.
    pub service_ranges: List<Text<'a>>,
    /// The DNS domain of services.
    pub service_domain: Text<'a>,
    /// The host of the API endpoint.
    pub endpoint_host: Text<'a>,
    /// The port of the API endpoint.
    pub endpoint_port: Field<i64>,
}

impl<'a> Cluster<'a> {
    /// The view, if the object is a Cluster.
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        if object.kind != Kind::CLUSTER {
            return None;
        }
        let spec = object.spec();
        let (network, endpoint) = (spec.child("clusterNetwork"), spec.child("controlPlaneEndpoint"));
        let [control_plane_ref, infrastructure_ref] = parts(object);
        Some(Self {
            object,
            control_plane_ref,
            infrastructure_ref,
            pod_ranges: network.child("pods").texts("cidrBlocks"),
            service_ranges: network.child("services").texts("cidrBlocks"),
            service_domain: network.text("serviceDomain"),
            endpoint_host: endpoint.text("host"),
            endpoint_port: endpoint.integer("port"),
        })
    }

    /// The field masks with which a look-up brings the two references, and none of the topology's variables.
    pub fn reference_masks() -> Vec<String> {
        masks_of(Kind::CLUSTER, |cluster| _ = parts(cluster))
    }

    /// Whether a ClusterClass describes the Cluster.
    pub fn has_topology(&self) -> bool {
        self.object.spec().unmasked().is_filled("topology").is_true()
    }

    /// Whether the control plane has come up. `None` for a manifest, which has no status to tell by.
    pub fn is_initialized(&self) -> Option<bool> {
        let object = self.object;
        object.has_status().then(|| {
            object.status_flag(&["initialization", "controlPlaneInitialized"])
                || object.status_flag(&["controlPlaneReady"])
                || object.has_true_condition("ControlPlaneInitialized")
        })
    }
}

/// The references to the control plane and to the infrastructure cluster.
pub(crate) fn parts<'a>(cluster: &'a Object<'a>) -> [Option<Reference<'a>>; 2] {
    ["controlPlaneRef", "infrastructureRef"].map(|key| Reference::read(&cluster.spec().child(key)))
}
