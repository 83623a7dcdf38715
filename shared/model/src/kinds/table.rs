//! The known kinds. A new provider, kind or API version is a change to this table alone.

use super::Api;
use super::Role::*;

const CORE: &str = "cluster.x-k8s.io";
const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io";
const CONTROL_PLANE: &str = "controlplane.cluster.x-k8s.io";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";

/// Each comment names the repository that defines the CRDs below it.
pub(super) static APIS: &[Api] = &[
    // kubernetes-sigs/cluster-api
    Api {
        provider: "core",
        group: CORE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("Cluster", Cluster),
            ("Machine", Machine),
            ("MachineSet", MachineSet),
            ("MachineDeployment", MachineDeployment),
            ("MachinePool", MachinePool),
        ],
    },
    Api {
        provider: "kubeadm",
        group: BOOTSTRAP,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("KubeadmConfig", BootstrapConfig), ("KubeadmConfigTemplate", BootstrapTemplate)],
    },
    Api {
        provider: "kubeadm",
        group: CONTROL_PLANE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("KubeadmControlPlane", ControlPlane), ("KubeadmControlPlaneTemplate", ControlPlaneTemplate)],
    },
    Api {
        provider: "docker",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("DockerCluster", InfraCluster),
            ("DockerMachine", InfraMachine),
            ("DockerMachineTemplate", InfraMachineTemplate),
            ("DockerMachinePool", InfraPool),
            ("DevCluster", InfraCluster),
            ("DevMachine", InfraMachine),
            ("DevMachineTemplate", InfraMachineTemplate),
            ("DevMachinePool", InfraPool),
        ],
    },
    // rancher/cluster-api-provider-rke2
    Api {
        provider: "rke2",
        group: BOOTSTRAP,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("RKE2Config", BootstrapConfig), ("RKE2ConfigTemplate", BootstrapTemplate)],
    },
    Api {
        provider: "rke2",
        group: CONTROL_PLANE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("RKE2ControlPlane", ControlPlane), ("RKE2ControlPlaneTemplate", ControlPlaneTemplate)],
    },
    // siderolabs/cluster-api-bootstrap-provider-talos, cluster-api-control-plane-provider-talos and sidero
    Api {
        provider: "talos",
        group: BOOTSTRAP,
        versions: &["v1alpha3"],
        kinds: &[("TalosConfig", BootstrapConfig), ("TalosConfigTemplate", BootstrapTemplate)],
    },
    Api {
        provider: "talos",
        group: CONTROL_PLANE,
        versions: &["v1alpha3"],
        kinds: &[("TalosControlPlane", ControlPlane)],
    },
    Api {
        provider: "sidero",
        group: INFRASTRUCTURE,
        versions: &["v1alpha3"],
        kinds: &[
            ("MetalCluster", InfraCluster),
            ("MetalMachine", InfraMachine),
            ("MetalMachineTemplate", InfraMachineTemplate),
        ],
    },
    // k3s-io/cluster-api-k3s
    Api {
        provider: "k3s",
        group: CONTROL_PLANE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("KThreesControlPlane", ControlPlane)],
    },
    // k0sproject/k0smotron
    Api {
        provider: "k0smotron",
        group: CONTROL_PLANE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("K0sControlPlane", ControlPlane), ("K0smotronControlPlane", ControlPlane)],
    },
    // clastix/cluster-api-control-plane-provider-kamaji
    Api {
        provider: "kamaji",
        group: CONTROL_PLANE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[("KamajiControlPlane", ControlPlane)],
    },
    // canonical/cluster-api-control-plane-provider-microk8s
    Api {
        provider: "microk8s",
        group: CONTROL_PLANE,
        versions: &["v1beta1"],
        kinds: &[("MicroK8sControlPlane", ControlPlane)],
    },
    // kubernetes-sigs/cluster-api-provider-aws
    Api {
        provider: "aws",
        group: INFRASTRUCTURE,
        versions: &["v1beta2"],
        kinds: &[
            ("AWSCluster", InfraCluster),
            ("AWSMachine", InfraMachine),
            ("AWSMachineTemplate", InfraMachineTemplate),
            ("AWSManagedCluster", InfraCluster),
            ("ROSACluster", InfraCluster),
            ("AWSMachinePool", InfraPool),
            ("AWSManagedMachinePool", InfraPool),
            ("ROSAMachinePool", InfraPool),
        ],
    },
    Api {
        provider: "aws",
        group: CONTROL_PLANE,
        versions: &["v1beta2"],
        kinds: &[("AWSManagedControlPlane", ControlPlane), ("ROSAControlPlane", ControlPlane)],
    },
    // kubernetes-sigs/cluster-api-provider-azure
    Api {
        provider: "azure",
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("AzureCluster", InfraCluster),
            ("AzureMachine", InfraMachine),
            ("AzureMachineTemplate", InfraMachineTemplate),
            ("AzureManagedCluster", InfraCluster),
            ("AzureASOManagedCluster", InfraCluster),
            ("AzureManagedControlPlane", ControlPlane),
            ("AzureASOManagedControlPlane", ControlPlane),
            ("AzureMachinePool", InfraPool),
            ("AzureManagedMachinePool", InfraPool),
            ("AzureASOManagedMachinePool", InfraPool),
            ("AzureMachinePoolMachine", InfraPoolMember),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-cloudstack
    Api {
        provider: "cloudstack",
        group: INFRASTRUCTURE,
        versions: &["v1beta3", "v1beta2", "v1beta1"],
        kinds: &[
            ("CloudStackCluster", InfraCluster),
            ("CloudStackMachine", InfraMachine),
            ("CloudStackMachineTemplate", InfraMachineTemplate),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-digitalocean
    Api {
        provider: "digitalocean",
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[("DOCluster", InfraCluster), ("DOMachine", InfraMachine), ("DOMachineTemplate", InfraMachineTemplate)],
    },
    // kubernetes-sigs/cluster-api-provider-gcp
    Api {
        provider: "gcp",
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("GCPCluster", InfraCluster),
            ("GCPMachine", InfraMachine),
            ("GCPMachineTemplate", InfraMachineTemplate),
            ("GCPManagedCluster", InfraCluster),
            ("GCPManagedControlPlane", ControlPlane),
            ("GCPMachinePool", InfraPool),
            ("GCPManagedMachinePool", InfraPool),
        ],
    },
    // rancher-sandbox/cluster-api-provider-harvester
    Api {
        provider: "harvester",
        group: INFRASTRUCTURE,
        versions: &["v1beta1", "v1alpha1"],
        kinds: &[
            ("HarvesterCluster", InfraCluster),
            ("HarvesterMachine", InfraMachine),
            ("HarvesterMachineTemplate", InfraMachineTemplate),
        ],
    },
    // syself/cluster-api-provider-hetzner
    Api {
        provider: "hetzner",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("HetznerCluster", InfraCluster),
            ("HCloudMachine", InfraMachine),
            ("HCloudMachineTemplate", InfraMachineTemplate),
            ("HetznerBareMetalMachine", InfraMachine),
            ("HetznerBareMetalMachineTemplate", InfraMachineTemplate),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-ibmcloud
    Api {
        provider: "ibmcloud",
        group: INFRASTRUCTURE,
        versions: &["v1beta3", "v1beta2", "v1beta1"],
        kinds: &[
            ("IBMVPCCluster", InfraCluster),
            ("IBMVPCMachine", InfraMachine),
            ("IBMVPCMachineTemplate", InfraMachineTemplate),
            ("IBMPowerVSCluster", InfraCluster),
            ("IBMPowerVSMachine", InfraMachine),
            ("IBMPowerVSMachineTemplate", InfraMachineTemplate),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-kubevirt
    Api {
        provider: "kubevirt",
        group: INFRASTRUCTURE,
        versions: &["v1alpha1"],
        kinds: &[
            ("KubevirtCluster", InfraCluster),
            ("KubevirtMachine", InfraMachine),
            ("KubevirtMachineTemplate", InfraMachineTemplate),
        ],
    },
    // linode/cluster-api-provider-linode
    Api {
        provider: "linode",
        group: INFRASTRUCTURE,
        versions: &["v1alpha2"],
        kinds: &[
            ("LinodeCluster", InfraCluster),
            ("LinodeMachine", InfraMachine),
            ("LinodeMachineTemplate", InfraMachineTemplate),
        ],
    },
    // metal3-io/cluster-api-provider-metal3
    Api {
        provider: "metal3",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("Metal3Cluster", InfraCluster),
            ("Metal3Machine", InfraMachine),
            ("Metal3MachineTemplate", InfraMachineTemplate),
        ],
    },
    // nutanix-cloud-native/cluster-api-provider-nutanix
    Api {
        provider: "nutanix",
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("NutanixCluster", InfraCluster),
            ("NutanixMachine", InfraMachine),
            ("NutanixMachineTemplate", InfraMachineTemplate),
        ],
    },
    // oracle/cluster-api-provider-oci
    Api {
        provider: "oci",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("OCICluster", InfraCluster),
            ("OCIMachine", InfraMachine),
            ("OCIMachineTemplate", InfraMachineTemplate),
            ("OCIManagedCluster", InfraCluster),
            ("OCIManagedControlPlane", ControlPlane),
            ("OCIMachinePool", InfraPool),
            ("OCIManagedMachinePool", InfraPool),
            ("OCIVirtualMachinePool", InfraPool),
            ("OCIMachinePoolMachine", InfraPoolMember),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-openstack
    Api {
        provider: "openstack",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("OpenStackCluster", InfraCluster),
            ("OpenStackMachine", InfraMachine),
            ("OpenStackMachineTemplate", InfraMachineTemplate),
        ],
    },
    // outscale/cluster-api-provider-outscale
    Api {
        provider: "outscale",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("OscCluster", InfraCluster),
            ("OscMachine", InfraMachine),
            ("OscMachineTemplate", InfraMachineTemplate),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-packet
    Api {
        provider: "packet",
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("PacketCluster", InfraCluster),
            ("PacketMachine", InfraMachine),
            ("PacketMachineTemplate", InfraMachineTemplate),
        ],
    },
    // ionos-cloud/cluster-api-provider-proxmox
    Api {
        provider: "proxmox",
        group: INFRASTRUCTURE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[
            ("ProxmoxCluster", InfraCluster),
            ("ProxmoxMachine", InfraMachine),
            ("ProxmoxMachineTemplate", InfraMachineTemplate),
        ],
    },
    // scaleway/cluster-api-provider-scaleway
    Api {
        provider: "scaleway",
        group: INFRASTRUCTURE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[
            ("ScalewayCluster", InfraCluster),
            ("ScalewayMachine", InfraMachine),
            ("ScalewayMachineTemplate", InfraMachineTemplate),
            ("ScalewayManagedMachinePool", InfraPool),
        ],
    },
    // tinkerbell/cluster-api-provider-tinkerbell
    Api {
        provider: "tinkerbell",
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("TinkerbellCluster", InfraCluster),
            ("TinkerbellMachine", InfraMachine),
            ("TinkerbellMachineTemplate", InfraMachineTemplate),
        ],
    },
    // kubernetes-sigs/cluster-api-provider-vsphere
    Api {
        provider: "vsphere",
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("VSphereCluster", InfraCluster),
            ("VSphereMachine", InfraMachine),
            ("VSphereMachineTemplate", InfraMachineTemplate),
        ],
    },
    Api {
        provider: "vsphere-supervisor",
        group: "vmware.infrastructure.cluster.x-k8s.io",
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("VSphereCluster", InfraCluster),
            ("VSphereMachine", InfraMachine),
            ("VSphereMachineTemplate", InfraMachineTemplate),
        ],
    },
];
