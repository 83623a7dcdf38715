# What the modules of 0.1.0 judge, read and accept. Do not edit.
kinds:
  aws/AWSCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    provider: aws
    resource: awsclusters
    versions:
    - v1beta2
  aws/AWSMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    provider: aws
    resource: awsmachines
    versions:
    - v1beta2
  aws/AWSMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AWSMachinePool
    provider: aws
    resource: awsmachinepools
    versions:
    - v1beta2
  aws/AWSMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AWSMachineTemplate
    provider: aws
    resource: awsmachinetemplates
    versions:
    - v1beta2
  aws/AWSManagedCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AWSManagedCluster
    provider: aws
    resource: awsmanagedclusters
    versions:
    - v1beta2
  aws/AWSManagedControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: AWSManagedControlPlane
    provider: aws
    resource: awsmanagedcontrolplanes
    versions:
    - v1beta2
  aws/AWSManagedMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AWSManagedMachinePool
    provider: aws
    resource: awsmanagedmachinepools
    versions:
    - v1beta2
  aws/ROSACluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ROSACluster
    provider: aws
    resource: rosaclusters
    versions:
    - v1beta2
  aws/ROSAControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: ROSAControlPlane
    provider: aws
    resource: rosacontrolplanes
    versions:
    - v1beta2
  aws/ROSAMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ROSAMachinePool
    provider: aws
    resource: rosamachinepools
    versions:
    - v1beta2
  azure/AzureASOManagedCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureASOManagedCluster
    provider: azure
    resource: azureasomanagedclusters
    versions:
    - v1beta1
  azure/AzureASOManagedControlPlane:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureASOManagedControlPlane
    provider: azure
    resource: azureasomanagedcontrolplanes
    versions:
    - v1beta1
  azure/AzureASOManagedMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureASOManagedMachinePool
    provider: azure
    resource: azureasomanagedmachinepools
    versions:
    - v1beta1
  azure/AzureCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureCluster
    provider: azure
    resource: azureclusters
    versions:
    - v1beta1
  azure/AzureMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureMachine
    provider: azure
    resource: azuremachines
    versions:
    - v1beta1
  azure/AzureMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureMachinePool
    provider: azure
    resource: azuremachinepools
    versions:
    - v1beta1
  azure/AzureMachinePoolMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureMachinePoolMachine
    provider: azure
    resource: azuremachinepoolmachines
    versions:
    - v1beta1
  azure/AzureMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureMachineTemplate
    provider: azure
    resource: azuremachinetemplates
    versions:
    - v1beta1
  azure/AzureManagedCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    provider: azure
    resource: azuremanagedclusters
    versions:
    - v1beta1
  azure/AzureManagedControlPlane:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    provider: azure
    resource: azuremanagedcontrolplanes
    versions:
    - v1beta1
  azure/AzureManagedMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: AzureManagedMachinePool
    provider: azure
    resource: azuremanagedmachinepools
    versions:
    - v1beta1
  cloudstack/CloudStackCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: CloudStackCluster
    provider: cloudstack
    resource: cloudstackclusters
    versions:
    - v1beta3
    - v1beta2
    - v1beta1
  cloudstack/CloudStackMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: CloudStackMachine
    provider: cloudstack
    resource: cloudstackmachines
    versions:
    - v1beta3
    - v1beta2
    - v1beta1
  cloudstack/CloudStackMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: CloudStackMachineTemplate
    provider: cloudstack
    resource: cloudstackmachinetemplates
    versions:
    - v1beta3
    - v1beta2
    - v1beta1
  core/Cluster:
    builtIn: true
    group: cluster.x-k8s.io
    kind: Cluster
    provider: core
    resource: clusters
    versions:
    - v1beta2
    - v1beta1
  core/Machine:
    builtIn: true
    group: cluster.x-k8s.io
    kind: Machine
    provider: core
    resource: machines
    versions:
    - v1beta2
    - v1beta1
  core/MachineDeployment:
    builtIn: true
    group: cluster.x-k8s.io
    kind: MachineDeployment
    provider: core
    resource: machinedeployments
    versions:
    - v1beta2
    - v1beta1
  core/MachinePool:
    builtIn: true
    group: cluster.x-k8s.io
    kind: MachinePool
    provider: core
    resource: machinepools
    versions:
    - v1beta2
    - v1beta1
  core/MachineSet:
    builtIn: true
    group: cluster.x-k8s.io
    kind: MachineSet
    provider: core
    resource: machinesets
    versions:
    - v1beta2
    - v1beta1
  digitalocean/DOCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DOCluster
    provider: digitalocean
    resource: doclusters
    versions:
    - v1beta1
  digitalocean/DOMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DOMachine
    provider: digitalocean
    resource: domachines
    versions:
    - v1beta1
  digitalocean/DOMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DOMachineTemplate
    provider: digitalocean
    resource: domachinetemplates
    versions:
    - v1beta1
  docker/DevCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DevCluster
    provider: docker
    resource: devclusters
    versions:
    - v1beta2
    - v1beta1
  docker/DevMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DevMachine
    provider: docker
    resource: devmachines
    versions:
    - v1beta2
    - v1beta1
  docker/DevMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DevMachinePool
    provider: docker
    resource: devmachinepools
    versions:
    - v1beta2
    - v1beta1
  docker/DevMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DevMachineTemplate
    provider: docker
    resource: devmachinetemplates
    versions:
    - v1beta2
    - v1beta1
  docker/DockerCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DockerCluster
    provider: docker
    resource: dockerclusters
    versions:
    - v1beta2
    - v1beta1
  docker/DockerMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DockerMachine
    provider: docker
    resource: dockermachines
    versions:
    - v1beta2
    - v1beta1
  docker/DockerMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DockerMachinePool
    provider: docker
    resource: dockermachinepools
    versions:
    - v1beta2
    - v1beta1
  docker/DockerMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: DockerMachineTemplate
    provider: docker
    resource: dockermachinetemplates
    versions:
    - v1beta2
    - v1beta1
  gcp/GCPCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPCluster
    provider: gcp
    resource: gcpclusters
    versions:
    - v1beta1
  gcp/GCPMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPMachine
    provider: gcp
    resource: gcpmachines
    versions:
    - v1beta1
  gcp/GCPMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPMachinePool
    provider: gcp
    resource: gcpmachinepools
    versions:
    - v1beta1
  gcp/GCPMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPMachineTemplate
    provider: gcp
    resource: gcpmachinetemplates
    versions:
    - v1beta1
  gcp/GCPManagedCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPManagedCluster
    provider: gcp
    resource: gcpmanagedclusters
    versions:
    - v1beta1
  gcp/GCPManagedControlPlane:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPManagedControlPlane
    provider: gcp
    resource: gcpmanagedcontrolplanes
    versions:
    - v1beta1
  gcp/GCPManagedMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: GCPManagedMachinePool
    provider: gcp
    resource: gcpmanagedmachinepools
    versions:
    - v1beta1
  harvester/HarvesterCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HarvesterCluster
    provider: harvester
    resource: harvesterclusters
    versions:
    - v1beta1
    - v1alpha1
  harvester/HarvesterMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HarvesterMachine
    provider: harvester
    resource: harvestermachines
    versions:
    - v1beta1
    - v1alpha1
  harvester/HarvesterMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HarvesterMachineTemplate
    provider: harvester
    resource: harvestermachinetemplates
    versions:
    - v1beta1
    - v1alpha1
  hetzner/HCloudMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HCloudMachine
    provider: hetzner
    resource: hcloudmachines
    versions:
    - v1beta2
    - v1beta1
  hetzner/HCloudMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HCloudMachineTemplate
    provider: hetzner
    resource: hcloudmachinetemplates
    versions:
    - v1beta2
    - v1beta1
  hetzner/HetznerBareMetalMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HetznerBareMetalMachine
    provider: hetzner
    resource: hetznerbaremetalmachines
    versions:
    - v1beta2
    - v1beta1
  hetzner/HetznerBareMetalMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HetznerBareMetalMachineTemplate
    provider: hetzner
    resource: hetznerbaremetalmachinetemplates
    versions:
    - v1beta2
    - v1beta1
  hetzner/HetznerCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: HetznerCluster
    provider: hetzner
    resource: hetznerclusters
    versions:
    - v1beta2
    - v1beta1
  ibmcloud/IBMPowerVSCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: IBMPowerVSCluster
    provider: ibmcloud
    resource: ibmpowervsclusters
    versions:
    - v1beta3
    - v1beta2
    - v1beta1
  ibmcloud/IBMPowerVSMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: IBMPowerVSMachine
    provider: ibmcloud
    resource: ibmpowervsmachines
    versions:
    - v1beta3
    - v1beta2
    - v1beta1
  ibmcloud/IBMPowerVSMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: IBMPowerVSMachineTemplate
    provider: ibmcloud
    resource: ibmpowervsmachinetemplates
    versions:
    - v1beta3
    - v1beta2
    - v1beta1
  ibmcloud/IBMVPCCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: IBMVPCCluster
    provider: ibmcloud
    resource: ibmvpcclusters
    versions:
    - v1beta2
    - v1beta1
  ibmcloud/IBMVPCMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: IBMVPCMachine
    provider: ibmcloud
    resource: ibmvpcmachines
    versions:
    - v1beta2
    - v1beta1
  ibmcloud/IBMVPCMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: IBMVPCMachineTemplate
    provider: ibmcloud
    resource: ibmvpcmachinetemplates
    versions:
    - v1beta2
    - v1beta1
  k0smotron/K0sControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: K0sControlPlane
    provider: k0smotron
    resource: k0scontrolplanes
    versions:
    - v1beta2
    - v1beta1
  k0smotron/K0smotronControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: K0smotronControlPlane
    provider: k0smotron
    resource: k0smotroncontrolplanes
    versions:
    - v1beta2
    - v1beta1
  k3s/KThreesControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: KThreesControlPlane
    provider: k3s
    resource: kthreescontrolplanes
    versions:
    - v1beta2
    - v1beta1
  kamaji/KamajiControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: KamajiControlPlane
    provider: kamaji
    resource: kamajicontrolplanes
    versions:
    - v1alpha2
    - v1alpha1
  kubeadm/KubeadmConfig:
    builtIn: true
    group: bootstrap.cluster.x-k8s.io
    kind: KubeadmConfig
    provider: kubeadm
    resource: kubeadmconfigs
    versions:
    - v1beta2
    - v1beta1
  kubeadm/KubeadmConfigTemplate:
    builtIn: true
    group: bootstrap.cluster.x-k8s.io
    kind: KubeadmConfigTemplate
    provider: kubeadm
    resource: kubeadmconfigtemplates
    versions:
    - v1beta2
    - v1beta1
  kubeadm/KubeadmControlPlane:
    builtIn: true
    group: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    provider: kubeadm
    resource: kubeadmcontrolplanes
    versions:
    - v1beta2
    - v1beta1
  kubeadm/KubeadmControlPlaneTemplate:
    builtIn: true
    group: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlaneTemplate
    provider: kubeadm
    resource: kubeadmcontrolplanetemplates
    versions:
    - v1beta2
    - v1beta1
  kubevirt/KubevirtCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: KubevirtCluster
    provider: kubevirt
    resource: kubevirtclusters
    versions:
    - v1alpha1
  kubevirt/KubevirtMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: KubevirtMachine
    provider: kubevirt
    resource: kubevirtmachines
    versions:
    - v1alpha1
  kubevirt/KubevirtMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: KubevirtMachineTemplate
    provider: kubevirt
    resource: kubevirtmachinetemplates
    versions:
    - v1alpha1
  linode/LinodeCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: LinodeCluster
    provider: linode
    resource: linodeclusters
    versions:
    - v1alpha2
  linode/LinodeMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: LinodeMachine
    provider: linode
    resource: linodemachines
    versions:
    - v1alpha2
  linode/LinodeMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: LinodeMachineTemplate
    provider: linode
    resource: linodemachinetemplates
    versions:
    - v1alpha2
  metal3/Metal3Cluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: Metal3Cluster
    provider: metal3
    resource: metal3clusters
    versions:
    - v1beta2
    - v1beta1
  metal3/Metal3Machine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: Metal3Machine
    provider: metal3
    resource: metal3machines
    versions:
    - v1beta2
    - v1beta1
  metal3/Metal3MachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: Metal3MachineTemplate
    provider: metal3
    resource: metal3machinetemplates
    versions:
    - v1beta2
    - v1beta1
  microk8s/MicroK8sControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: MicroK8sControlPlane
    provider: microk8s
    resource: microk8scontrolplanes
    versions:
    - v1beta1
  nutanix/NutanixCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: NutanixCluster
    provider: nutanix
    resource: nutanixclusters
    versions:
    - v1beta1
  nutanix/NutanixMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: NutanixMachine
    provider: nutanix
    resource: nutanixmachines
    versions:
    - v1beta1
  nutanix/NutanixMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: NutanixMachineTemplate
    provider: nutanix
    resource: nutanixmachinetemplates
    versions:
    - v1beta1
  oci/OCICluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCICluster
    provider: oci
    resource: ociclusters
    versions:
    - v1beta2
    - v1beta1
  oci/OCIMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIMachine
    provider: oci
    resource: ocimachines
    versions:
    - v1beta2
    - v1beta1
  oci/OCIMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIMachinePool
    provider: oci
    resource: ocimachinepools
    versions:
    - v1beta2
    - v1beta1
  oci/OCIMachinePoolMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIMachinePoolMachine
    provider: oci
    resource: ocimachinepoolmachines
    versions:
    - v1beta2
    - v1beta1
  oci/OCIMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIMachineTemplate
    provider: oci
    resource: ocimachinetemplates
    versions:
    - v1beta2
    - v1beta1
  oci/OCIManagedCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIManagedCluster
    provider: oci
    resource: ocimanagedclusters
    versions:
    - v1beta2
    - v1beta1
  oci/OCIManagedControlPlane:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIManagedControlPlane
    provider: oci
    resource: ocimanagedcontrolplanes
    versions:
    - v1beta2
    - v1beta1
  oci/OCIManagedMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIManagedMachinePool
    provider: oci
    resource: ocimanagedmachinepools
    versions:
    - v1beta2
    - v1beta1
  oci/OCIVirtualMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OCIVirtualMachinePool
    provider: oci
    resource: ocivirtualmachinepools
    versions:
    - v1beta2
    - v1beta1
  openstack/OpenStackCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    provider: openstack
    resource: openstackclusters
    versions:
    - v1beta2
    - v1beta1
  openstack/OpenStackMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OpenStackMachine
    provider: openstack
    resource: openstackmachines
    versions:
    - v1beta2
    - v1beta1
  openstack/OpenStackMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OpenStackMachineTemplate
    provider: openstack
    resource: openstackmachinetemplates
    versions:
    - v1beta2
    - v1beta1
  outscale/OscCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OscCluster
    provider: outscale
    resource: oscclusters
    versions:
    - v1beta2
    - v1beta1
  outscale/OscMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OscMachine
    provider: outscale
    resource: oscmachines
    versions:
    - v1beta2
    - v1beta1
  outscale/OscMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: OscMachineTemplate
    provider: outscale
    resource: oscmachinetemplates
    versions:
    - v1beta2
    - v1beta1
  packet/PacketCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: PacketCluster
    provider: packet
    resource: packetclusters
    versions:
    - v1beta1
  packet/PacketMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: PacketMachine
    provider: packet
    resource: packetmachines
    versions:
    - v1beta1
  packet/PacketMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: PacketMachineTemplate
    provider: packet
    resource: packetmachinetemplates
    versions:
    - v1beta1
  proxmox/ProxmoxCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ProxmoxCluster
    provider: proxmox
    resource: proxmoxclusters
    versions:
    - v1alpha2
    - v1alpha1
  proxmox/ProxmoxMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ProxmoxMachine
    provider: proxmox
    resource: proxmoxmachines
    versions:
    - v1alpha2
    - v1alpha1
  proxmox/ProxmoxMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ProxmoxMachineTemplate
    provider: proxmox
    resource: proxmoxmachinetemplates
    versions:
    - v1alpha2
    - v1alpha1
  rke2/RKE2Config:
    builtIn: false
    group: bootstrap.cluster.x-k8s.io
    kind: RKE2Config
    provider: rke2
    resource: rke2configs
    versions:
    - v1beta2
    - v1beta1
  rke2/RKE2ConfigTemplate:
    builtIn: false
    group: bootstrap.cluster.x-k8s.io
    kind: RKE2ConfigTemplate
    provider: rke2
    resource: rke2configtemplates
    versions:
    - v1beta2
    - v1beta1
  rke2/RKE2ControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: RKE2ControlPlane
    provider: rke2
    resource: rke2controlplanes
    versions:
    - v1beta2
    - v1beta1
  rke2/RKE2ControlPlaneTemplate:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: RKE2ControlPlaneTemplate
    provider: rke2
    resource: rke2controlplanetemplates
    versions:
    - v1beta2
    - v1beta1
  scaleway/ScalewayCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ScalewayCluster
    provider: scaleway
    resource: scalewayclusters
    versions:
    - v1alpha2
    - v1alpha1
  scaleway/ScalewayMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ScalewayMachine
    provider: scaleway
    resource: scalewaymachines
    versions:
    - v1alpha2
    - v1alpha1
  scaleway/ScalewayMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ScalewayMachineTemplate
    provider: scaleway
    resource: scalewaymachinetemplates
    versions:
    - v1alpha2
    - v1alpha1
  scaleway/ScalewayManagedMachinePool:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: ScalewayManagedMachinePool
    provider: scaleway
    resource: scalewaymanagedmachinepools
    versions:
    - v1alpha2
    - v1alpha1
  sidero/MetalCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: MetalCluster
    provider: sidero
    resource: metalclusters
    versions:
    - v1alpha3
  sidero/MetalMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: MetalMachine
    provider: sidero
    resource: metalmachines
    versions:
    - v1alpha3
  sidero/MetalMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: MetalMachineTemplate
    provider: sidero
    resource: metalmachinetemplates
    versions:
    - v1alpha3
  talos/TalosConfig:
    builtIn: false
    group: bootstrap.cluster.x-k8s.io
    kind: TalosConfig
    provider: talos
    resource: talosconfigs
    versions:
    - v1alpha3
  talos/TalosConfigTemplate:
    builtIn: false
    group: bootstrap.cluster.x-k8s.io
    kind: TalosConfigTemplate
    provider: talos
    resource: talosconfigtemplates
    versions:
    - v1alpha3
  talos/TalosControlPlane:
    builtIn: false
    group: controlplane.cluster.x-k8s.io
    kind: TalosControlPlane
    provider: talos
    resource: taloscontrolplanes
    versions:
    - v1alpha3
  tinkerbell/TinkerbellCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: TinkerbellCluster
    provider: tinkerbell
    resource: tinkerbellclusters
    versions:
    - v1beta1
  tinkerbell/TinkerbellMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: TinkerbellMachine
    provider: tinkerbell
    resource: tinkerbellmachines
    versions:
    - v1beta1
  tinkerbell/TinkerbellMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: TinkerbellMachineTemplate
    provider: tinkerbell
    resource: tinkerbellmachinetemplates
    versions:
    - v1beta1
  vsphere-supervisor/VSphereCluster:
    builtIn: false
    group: vmware.infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    provider: vsphere-supervisor
    resource: vsphereclusters
    versions:
    - v1beta2
    - v1beta1
  vsphere-supervisor/VSphereMachine:
    builtIn: false
    group: vmware.infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    provider: vsphere-supervisor
    resource: vspheremachines
    versions:
    - v1beta2
    - v1beta1
  vsphere-supervisor/VSphereMachineTemplate:
    builtIn: false
    group: vmware.infrastructure.cluster.x-k8s.io
    kind: VSphereMachineTemplate
    provider: vsphere-supervisor
    resource: vspheremachinetemplates
    versions:
    - v1beta2
    - v1beta1
  vsphere/VSphereCluster:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    provider: vsphere
    resource: vsphereclusters
    versions:
    - v1beta2
    - v1beta1
  vsphere/VSphereMachine:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    provider: vsphere
    resource: vspheremachines
    versions:
    - v1beta2
    - v1beta1
  vsphere/VSphereMachineTemplate:
    builtIn: false
    group: infrastructure.cluster.x-k8s.io
    kind: VSphereMachineTemplate
    provider: vsphere
    resource: vspheremachinetemplates
    versions:
    - v1beta2
    - v1beta1
policies:
  bootstrap-format:
    audited: true
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    judges:
    - kubeadm/KubeadmConfig
    - kubeadm/KubeadmConfigTemplate
    - kubeadm/KubeadmControlPlane
    - kubeadm/KubeadmControlPlaneTemplate
    - rke2/RKE2Config
    - rke2/RKE2ConfigTemplate
    - rke2/RKE2ControlPlane
    - rke2/RKE2ControlPlaneTemplate
    mutating: false
    operations:
    - CREATE
    - UPDATE
    reads: []
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        rules:
          additionalProperties: false
          properties:
            altered-ntp:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            altered-user:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            broken-jinja:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            cloud-init-key:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            duplicate-user:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            file-indent:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            file-mode:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            fstab-columns:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            ignition-idiom:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            ignition-jinja:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            ignition-without-format:
              default: 'off'
              enum:
              - deny
              - warn
              - 'off'
              - false
            invalid-additional-config:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            invalid-base64:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            invalid-filesystem:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            missing-overwrite:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            misspelt-format:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            mount-path:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            mount-source:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            partition-layout:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            path-collision:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            relative-path:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            replaced-config:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            rke2-dropped-data:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            strict-additional-config:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            unknown-additional-key:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            unquoted-user-field:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            unsubstituted-variable:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            wrong-type:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
  cluster-wiring:
    audited: true
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec || object.metadata.?annotations[?'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size'] != oldObject.metadata.?annotations[?'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size'] || object.metadata.?annotations[?'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size'] != oldObject.metadata.?annotations[?'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size']
    judges:
    - core/Cluster
    - core/Machine
    - core/MachineSet
    - core/MachineDeployment
    - core/MachinePool
    - kubeadm/KubeadmControlPlane
    - rke2/RKE2ControlPlane
    - talos/TalosConfig
    - talos/TalosConfigTemplate
    - talos/TalosControlPlane
    mutating: false
    operations:
    - CREATE
    - UPDATE
    reads:
    - core/Cluster
    - kubeadm/KubeadmControlPlane
    - rke2/RKE2ControlPlane
    - talos/TalosControlPlane
    - k3s/KThreesControlPlane
    - k0smotron/K0sControlPlane
    - k0smotron/K0smotronControlPlane
    - kamaji/KamajiControlPlane
    - microk8s/MicroK8sControlPlane
    - aws/AWSCluster
    - aws/AWSManagedControlPlane
    - aws/ROSAControlPlane
    - azure/AzureCluster
    - azure/AzureManagedControlPlane
    - azure/AzureASOManagedControlPlane
    - gcp/GCPManagedControlPlane
    - oci/OCIManagedControlPlane
    - openstack/OpenStackCluster
    - outscale/OscCluster
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        lookups:
          default: true
          type: boolean
        reservedCidrs:
          default: []
          items:
            pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])(\.(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])){3}/(3[0-2]|[12]?[0-9])|([0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){7}|([0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){0,6})?::|([0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){0,3})?::[0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){0,2})/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))$
            type: string
          type: array
        rules:
          additionalProperties: false
          properties:
            autoscaler-bounds:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            changed-endpoint:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            changed-network:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            control-plane-downgrade:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            foreign-selector:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            kubeadm-range:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            lookup-failed:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            malformed-autoscaler-bound:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            malformed-range:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            overlapping-range:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            reference-kind:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            reserved-range:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            talos-json-patches:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            talos-version-unset:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            version-skew:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            wrong-type:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
  deletion-guard:
    audited: false
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    judges:
    - core/Cluster
    - kubeadm/KubeadmControlPlane
    - docker/DockerCluster
    - docker/DevCluster
    - rke2/RKE2ControlPlane
    - talos/TalosControlPlane
    - sidero/MetalCluster
    - k3s/KThreesControlPlane
    - k0smotron/K0sControlPlane
    - k0smotron/K0smotronControlPlane
    - kamaji/KamajiControlPlane
    - microk8s/MicroK8sControlPlane
    - aws/AWSCluster
    - aws/AWSManagedCluster
    - aws/ROSACluster
    - aws/AWSManagedControlPlane
    - aws/ROSAControlPlane
    - azure/AzureCluster
    - azure/AzureManagedCluster
    - azure/AzureASOManagedCluster
    - azure/AzureManagedControlPlane
    - azure/AzureASOManagedControlPlane
    - cloudstack/CloudStackCluster
    - digitalocean/DOCluster
    - gcp/GCPCluster
    - gcp/GCPManagedCluster
    - gcp/GCPManagedControlPlane
    - harvester/HarvesterCluster
    - hetzner/HetznerCluster
    - ibmcloud/IBMVPCCluster
    - ibmcloud/IBMPowerVSCluster
    - kubevirt/KubevirtCluster
    - linode/LinodeCluster
    - metal3/Metal3Cluster
    - nutanix/NutanixCluster
    - oci/OCICluster
    - oci/OCIManagedCluster
    - oci/OCIManagedControlPlane
    - openstack/OpenStackCluster
    - outscale/OscCluster
    - packet/PacketCluster
    - proxmox/ProxmoxCluster
    - scaleway/ScalewayCluster
    - tinkerbell/TinkerbellCluster
    - vsphere/VSphereCluster
    - vsphere-supervisor/VSphereCluster
    mutating: false
    operations:
    - DELETE
    reads:
    - core/Cluster
    - kubeadm/KubeadmControlPlane
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        lookups:
          default: true
          type: boolean
        rules:
          additionalProperties: false
          properties:
            live-cluster-part:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            lookup-failed:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            protected-cluster:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            stranded-machines:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
  kubeadm-config:
    audited: true
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    judges:
    - core/Machine
    - core/MachineDeployment
    - core/MachinePool
    - kubeadm/KubeadmConfig
    - kubeadm/KubeadmConfigTemplate
    - kubeadm/KubeadmControlPlane
    - kubeadm/KubeadmControlPlaneTemplate
    mutating: false
    operations:
    - CREATE
    - UPDATE
    reads:
    - core/MachineDeployment
    - core/MachinePool
    - kubeadm/KubeadmConfig
    - kubeadm/KubeadmConfigTemplate
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        allowedImagePullPolicies:
          default: []
          items:
            pattern: ^(Always|IfNotPresent|Never)$
            type: string
          type: array
        kubernetesVersion:
          pattern: ^v?[0-9]{1,4}\.[0-9]{1,4}(\.[0-9]{1,4})?([-+][-+.0-9A-Za-z]*)?$
          type: string
        lookups:
          default: true
          type: boolean
        rules:
          additionalProperties: false
          properties:
            dashed-flag:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            dropped-field:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            frozen-registry:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            image-pull-policy:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            in-tree-cloud-provider:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            key-algorithm:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            kube-vip-admin-conf:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            kubeadm-feature-gate:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            lookup-failed:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            missing-version:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            node-label:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            removed-admission-plugin:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            removed-feature-gate:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            removed-flag:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            removed-phase:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            unmounted-file:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            unsupported-version:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            wrong-type:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
  machine-image:
    audited: true
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    judges:
    - core/MachineDeployment
    - core/MachinePool
    - kubeadm/KubeadmConfig
    - kubeadm/KubeadmConfigTemplate
    - kubeadm/KubeadmControlPlane
    - rke2/RKE2Config
    - rke2/RKE2ConfigTemplate
    - rke2/RKE2ControlPlane
    - aws/AWSMachine
    - aws/AWSMachineTemplate
    - aws/AWSMachinePool
    - aws/AWSManagedMachinePool
    - azure/AzureMachineTemplate
    - azure/AzureMachinePool
    - gcp/GCPMachineTemplate
    - kubevirt/KubevirtMachineTemplate
    - nutanix/NutanixMachineTemplate
    - openstack/OpenStackMachineTemplate
    - outscale/OscMachineTemplate
    - proxmox/ProxmoxMachineTemplate
    - vsphere/VSphereMachineTemplate
    - vsphere-supervisor/VSphereMachineTemplate
    mutating: false
    operations:
    - CREATE
    - UPDATE
    reads:
    - core/Cluster
    - core/MachineDeployment
    - core/MachinePool
    - kubeadm/KubeadmConfig
    - kubeadm/KubeadmConfigTemplate
    - kubeadm/KubeadmControlPlane
    - rke2/RKE2Config
    - rke2/RKE2ConfigTemplate
    - aws/AWSCluster
    - aws/AWSMachineTemplate
    - aws/AWSMachinePool
    - aws/AWSManagedMachinePool
    - azure/AzureMachineTemplate
    - azure/AzureMachinePool
    - gcp/GCPMachineTemplate
    - kubevirt/KubevirtMachineTemplate
    - nutanix/NutanixMachineTemplate
    - openstack/OpenStackMachineTemplate
    - outscale/OscMachineTemplate
    - proxmox/ProxmoxMachineTemplate
    - vsphere/VSphereMachineTemplate
    - vsphere-supervisor/VSphereMachineTemplate
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        brokenIncludeImages:
          default: []
          items:
            pattern: .
            type: string
          type: array
        cloudInitOnlyImages:
          default: []
          items:
            pattern: .
            type: string
          type: array
        ignitionOnlyImages:
          default:
          - '*flatcar*'
          items:
            pattern: .
            type: string
          type: array
        lookups:
          default: true
          type: boolean
        rules:
          additionalProperties: false
          properties:
            amazon-linux-2023:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            aws-ignition-bucket:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            aws-ignition-mismatch:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            aws-ignition-version:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            aws-plaintext-user-data:
              default: 'off'
              enum:
              - deny
              - warn
              - 'off'
              - false
            aws-secret-include:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            image-format:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            kubevirt-check-skipped:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            lookup-failed:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            wrong-type:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
  machinepool-bootstrap:
    audited: true
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    judges:
    - core/MachineSet
    - core/MachineDeployment
    - core/MachinePool
    - kubeadm/KubeadmConfig
    mutating: true
    operations:
    - CREATE
    - UPDATE
    reads: []
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        rules:
          additionalProperties: false
          properties:
            data-secret-mismatch:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            orphaned-data-secret:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            pinned-data-secret:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            pool-config-edited:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            stale-data-secret:
              default: fix
              enum:
              - fix
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            wrong-type:
              default: warn
              enum:
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
  provider-id:
    audited: true
    condition: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    judges:
    - core/Machine
    - core/MachinePool
    - kubeadm/KubeadmConfig
    - kubeadm/KubeadmConfigTemplate
    - kubeadm/KubeadmControlPlane
    - kubeadm/KubeadmControlPlaneTemplate
    - docker/DockerMachine
    - docker/DockerMachineTemplate
    - docker/DockerMachinePool
    - docker/DevMachine
    - docker/DevMachineTemplate
    - docker/DevMachinePool
    - rke2/RKE2Config
    - rke2/RKE2ConfigTemplate
    - rke2/RKE2ControlPlane
    - rke2/RKE2ControlPlaneTemplate
    - sidero/MetalMachine
    - sidero/MetalMachineTemplate
    - aws/AWSMachine
    - aws/AWSMachineTemplate
    - aws/AWSMachinePool
    - aws/AWSManagedMachinePool
    - aws/ROSAMachinePool
    - azure/AzureMachine
    - azure/AzureMachineTemplate
    - azure/AzureMachinePool
    - azure/AzureManagedMachinePool
    - azure/AzureASOManagedMachinePool
    - azure/AzureMachinePoolMachine
    - cloudstack/CloudStackMachine
    - cloudstack/CloudStackMachineTemplate
    - digitalocean/DOMachine
    - digitalocean/DOMachineTemplate
    - gcp/GCPMachine
    - gcp/GCPMachineTemplate
    - gcp/GCPMachinePool
    - gcp/GCPManagedMachinePool
    - harvester/HarvesterMachine
    - harvester/HarvesterMachineTemplate
    - hetzner/HCloudMachine
    - hetzner/HCloudMachineTemplate
    - hetzner/HetznerBareMetalMachine
    - hetzner/HetznerBareMetalMachineTemplate
    - ibmcloud/IBMVPCMachine
    - ibmcloud/IBMVPCMachineTemplate
    - ibmcloud/IBMPowerVSMachine
    - ibmcloud/IBMPowerVSMachineTemplate
    - kubevirt/KubevirtMachine
    - kubevirt/KubevirtMachineTemplate
    - linode/LinodeMachine
    - linode/LinodeMachineTemplate
    - metal3/Metal3Machine
    - metal3/Metal3MachineTemplate
    - nutanix/NutanixMachine
    - nutanix/NutanixMachineTemplate
    - oci/OCIMachine
    - oci/OCIMachineTemplate
    - oci/OCIMachinePool
    - oci/OCIManagedMachinePool
    - oci/OCIVirtualMachinePool
    - oci/OCIMachinePoolMachine
    - openstack/OpenStackMachine
    - openstack/OpenStackMachineTemplate
    - outscale/OscMachine
    - outscale/OscMachineTemplate
    - packet/PacketMachine
    - packet/PacketMachineTemplate
    - proxmox/ProxmoxMachine
    - proxmox/ProxmoxMachineTemplate
    - scaleway/ScalewayMachine
    - scaleway/ScalewayMachineTemplate
    - scaleway/ScalewayManagedMachinePool
    - tinkerbell/TinkerbellMachine
    - tinkerbell/TinkerbellMachineTemplate
    - vsphere/VSphereMachine
    - vsphere/VSphereMachineTemplate
    - vsphere-supervisor/VSphereMachine
    - vsphere-supervisor/VSphereMachineTemplate
    mutating: true
    operations:
    - CREATE
    - UPDATE
    reads:
    - core/Machine
    - kubeadm/KubeadmConfig
    - rke2/RKE2Config
    schema:
      additionalProperties: false
      properties:
        allowExemptions:
          default: true
          type: boolean
        lookups:
          default: true
          type: boolean
        rules:
          additionalProperties: false
          properties:
            aws-provider-id:
              default: fix
              enum:
              - fix
              - warn
              - 'off'
              - false
            azure-provider-id:
              default: fix
              enum:
              - fix
              - warn
              - 'off'
              - false
            changed-provider-id:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            hetzner-provider-id:
              default: 'off'
              enum:
              - fix
              - warn
              - 'off'
              - false
            kubelet-provider-id:
              default: warn
              enum:
              - deny
              - warn
              - 'off'
              - false
            lookup-failed:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            openstack-provider-id:
              default: fix
              enum:
              - fix
              - warn
              - 'off'
              - false
            shared-provider-id:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            unclosed-provider-id:
              default: deny
              enum:
              - deny
              - warn
              - 'off'
              - false
            unknown-api-version:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            unusual-provider-id:
              default: warn
              enum:
              - warn
              - 'off'
              - false
            vsphere-provider-id:
              default: fix
              enum:
              - fix
              - warn
              - 'off'
              - false
            wrong-type:
              default: warn
              enum:
              - warn
              - 'off'
              - false
          type: object
        trial:
          default: false
          type: boolean
      type: object
pushOrder:
- machinepool-bootstrap
- provider-id
- bootstrap-format
- kubeadm-config
- machine-image
- cluster-wiring
- deletion-guard
