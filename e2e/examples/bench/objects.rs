//! Objects as an API server stores them.

use serde_json::{Map, Value, json};

const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";
const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io";

const SYSCTL: &str = "net.bridge.bridge-nf-call-iptables = 1
net.ipv4.ip_forward = 1
fs.inotify.max_user_watches = 524288
";
const SCRIPT: &str = r#"#!/bin/bash
set -euo pipefail
for module in overlay br_netfilter; do
  modprobe "${module}"
done
until systemctl is-active --quiet containerd; do
  sleep 1
done
"#;
const UNITS: &str = "
    - name: refresh-SET.service
      enabled: true
      contents: |
        [Unit]
        Description=Refresh registry credentials
        After=network-online.target
        [Service]
        Type=oneshot
        ExecStart=/opt/bin/refresh --registry SET
        [Install]
        WantedBy=multi-user.target
    - name: kubeadm.service
      dropins:
        - name: SET-metadata.conf
          contents: |
            [Unit]
            Requires=coreos-metadata.service
            After=coreos-metadata.service containerd.service
            [Service]
            EnvironmentFile=/run/metadata/flatcar";

fn reference(group: &str, kind: &str, name: &str) -> Value {
    json!({"apiGroup": group, "kind": kind, "name": name})
}

fn manifest(group: &str, kind: &str, name: &str, spec: Value) -> Value {
    let metadata = json!({"name": name, "namespace": "fleet", "labels": {"cluster.x-k8s.io/cluster-name": name}});
    json!({"apiVersion": format!("{group}/v1beta2"), "kind": kind, "metadata": metadata, "spec": spec})
}

/// A Flatcar config with `scale` sets of files, units and commands. A faulty one has a bad mode in each set.
fn flatcar_config(scale: usize, is_faulty: bool) -> Value {
    let mode = if is_faulty { "755" } else { "0755" };
    let script = |set| format!("/opt/bin/prepare-{set}.sh");
    let files = (0..scale).flat_map(|set| {
        let path = format!("/etc/sysctl.d/{set}.conf");
        [
            json!({"path": path, "owner": "root:root", "permissions": "0644", "content": SYSCTL}),
            json!({"path": script(set), "permissions": mode, "content": SCRIPT}),
        ]
    });
    let units: String = (0..scale).map(|set| UNITS.replace("SET", &set.to_string())).collect();
    let fill_in = ["envsubst < /etc/kubeadm.yml > /etc/kubeadm.yml.tmp", "mv /etc/kubeadm.yml.tmp /etc/kubeadm.yml"];
    let arg = |name: &str, value: &str| json!({"name": name, "value": value});
    let external = arg("cloud-provider", "external");
    let kubelet = [&external, &arg("provider-id", "aws:///${COREOS_EC2_AVAILABILITY_ZONE}/${COREOS_EC2_INSTANCE_ID}")];
    let server = [arg("enable-admission-plugins", "NodeRestriction"), arg("profiling", "false")];
    let node = json!({"nodeRegistration": {"name": "${COREOS_EC2_HOSTNAME}", "kubeletExtraArgs": kubelet}});
    let key = format!("ssh-ed25519 {} ops", "A".repeat(68));
    json!({
        "format": "ignition",
        "files": files.collect::<Value>(),
        "preKubeadmCommands": (0..scale).map(script).chain(fill_in.map(String::from)).collect::<Value>(),
        "users": [{"name": "ops", "sudo": "ALL=(ALL) NOPASSWD:ALL", "sshAuthorizedKeys": [key]}],
        "ignition": {"containerLinuxConfig": {"additionalConfig": format!("systemd:\n  units:{units}\n")}},
        "clusterConfiguration": {"apiServer": {"extraArgs": server}, "controllerManager": {"extraArgs": [external]}},
        "initConfiguration": node,
        "joinConfiguration": node,
    })
}

pub(crate) fn control_plane(name: &str, scale: usize, is_faulty: bool) -> Value {
    let machines = json!({"spec": {"infrastructureRef": reference(INFRASTRUCTURE, "AWSMachineTemplate", name)}});
    let spec = json!({
        "replicas": 3,
        "version": "v1.33.4",
        "machineTemplate": machines,
        "kubeadmConfigSpec": flatcar_config(scale, is_faulty),
    });
    manifest("controlplane.cluster.x-k8s.io", "KubeadmControlPlane", name, spec)
}

/// The same control plane under cloud-init, which takes the node's name and provider ID from its own instance data.
pub(crate) fn without_ignition(mut control_plane: Value) -> Value {
    let config = &mut control_plane["spec"]["kubeadmConfigSpec"];
    if let Some(fields) = config.as_object_mut() {
        fields.retain(|name, _| !matches!(name.as_str(), "format" | "ignition"));
    }
    if let Some(commands) = config["preKubeadmCommands"].as_array_mut() {
        commands.retain(|command| command.as_str().is_some_and(|command| !command.contains("kubeadm.yml")));
    }
    for stage in ["initConfiguration", "joinConfiguration"] {
        let node = &mut config[stage]["nodeRegistration"];
        node["name"] = "{{ ds.meta_data.local_hostname }}".into();
        node["kubeletExtraArgs"][1]["value"] = "aws:///{{ v1.availability_zone }}/{{ v1.instance_id }}".into();
    }
    control_plane
}

fn machine_spec(name: &str, config: &str, infrastructure: &str) -> Value {
    json!({
        "clusterName": name,
        "version": "v1.33.4",
        "bootstrap": {"configRef": reference(BOOTSTRAP, config, name)},
        "infrastructureRef": reference(INFRASTRUCTURE, infrastructure, name),
    })
}

fn provider_id(number: usize) -> String {
    format!("aws:///eu-north-1a/i-{number:017x}")
}

pub(crate) fn machine(name: &str) -> Value {
    let mut spec = machine_spec(name, "KubeadmConfig", "AWSMachine");
    spec["providerID"] = provider_id(1).into();
    manifest("cluster.x-k8s.io", "Machine", name, spec)
}

pub(crate) fn pool(name: &str, size: usize) -> Value {
    let template = json!({"spec": machine_spec(name, "KubeadmConfig", "AWSMachinePool")});
    let ids: Value = (0..size).map(provider_id).collect();
    manifest(
        "cluster.x-k8s.io",
        "MachinePool",
        name,
        json!({"clusterName": name, "replicas": size, "template": template, "providerIDList": ids}),
    )
}

/// A healthy cluster with a control plane, a deployment and a pool, and all that they reference.
pub(crate) fn cluster(name: &str) -> Vec<Value> {
    let cluster = json!({
        "clusterNetwork": {"pods": {"cidrBlocks": ["192.168.0.0/16"]}},
        "controlPlaneRef": reference("controlplane.cluster.x-k8s.io", "KubeadmControlPlane", name),
        "infrastructureRef": reference(INFRASTRUCTURE, "AWSCluster", name),
    });
    let image = json!({"instanceType": "t3.large", "imageLookupBaseOS": "flatcar-stable"});
    let workers = json!({
        "clusterName": name,
        "replicas": 3,
        "template": {"spec": machine_spec(name, "KubeadmConfigTemplate", "AWSMachineTemplate")},
    });
    let health_check = json!({
        "clusterName": name,
        "selector": {"matchLabels": {"cluster.x-k8s.io/deployment-name": name}},
        "checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]},
    });
    vec![
        manifest("cluster.x-k8s.io", "Cluster", name, cluster),
        manifest(INFRASTRUCTURE, "AWSCluster", name, json!({"region": "eu-north-1", "s3Bucket": {"name": name}})),
        control_plane(name, 1, false),
        manifest(INFRASTRUCTURE, "AWSMachineTemplate", name, json!({"template": {"spec": image}})),
        manifest("cluster.x-k8s.io", "MachineDeployment", name, workers),
        manifest(BOOTSTRAP, "KubeadmConfigTemplate", name, json!({"template": {"spec": flatcar_config(1, false)}})),
        pool(name, 1),
        manifest(BOOTSTRAP, "KubeadmConfig", name, flatcar_config(1, false)),
        manifest(INFRASTRUCTURE, "AWSMachinePool", name, json!({"minSize": 1, "awsLaunchTemplate": image})),
        manifest("cluster.x-k8s.io", "MachineHealthCheck", name, health_check),
    ]
}

/// A ClusterClass and its templates. Its patches copy a variable, fill in a Go template and depend on the version.
pub(crate) fn class() -> Vec<Value> {
    let template = |group, kind, spec| manifest(group, kind, "standard", json!({"template": {"spec": spec}}));
    let templates = [
        template(INFRASTRUCTURE, "AWSClusterTemplate", json!({"region": "eu-north-1", "s3Bucket": {"name": "fleet"}})),
        template(
            "controlplane.cluster.x-k8s.io",
            "KubeadmControlPlaneTemplate",
            json!({"kubeadmConfigSpec": flatcar_config(1, false)}),
        ),
        template(
            INFRASTRUCTURE,
            "AWSMachineTemplate",
            json!({"instanceType": "t3.large", "imageLookupBaseOS": "flatcar-stable"}),
        ),
        template(BOOTSTRAP, "KubeadmConfigTemplate", flatcar_config(1, false)),
    ];
    let [infrastructure, control_plane, machines, bootstrap] = templates.each_ref().map(|template| {
        json!({"templateRef": {"apiVersion": template["apiVersion"], "kind": template["kind"], "name": "standard"}})
    });
    let patch = |name: &str, template: &Value, parts: Value, path: &str, value: Value| {
        let reference = &template["templateRef"];
        let selector =
            json!({"apiVersion": reference["apiVersion"], "kind": reference["kind"], "matchResources": parts});
        let operation = json!({"op": "add", "path": format!("/spec/template/spec/{path}"), "valueFrom": value});
        json!({"name": name, "definitions": [{"selector": selector, "jsonPatches": [operation]}]})
    };
    let content = "{{ .builtin.cluster.name | upper }} runs on {{ .instanceType }}";
    let motd = json!({"template": format!("path: /etc/motd\npermissions: '0644'\ncontent: {content}")});
    let workers = json!({"machineDeploymentClass": {"names": ["worker"]}});
    let all_machines = json!({"controlPlane": true, "machineDeploymentClass": workers["machineDeploymentClass"]});
    let [cluster, servers] = ["infrastructureCluster", "controlPlane"].map(|part| json!({part: true}));
    let mut patches = [
        patch("bucket", &infrastructure, cluster, "s3Bucket/name", json!({"variable": "builtin.cluster.name"})),
        patch("size", &machines, all_machines, "instanceType", json!({"variable": "instanceType"})),
        patch("worker-motd", &bootstrap, workers, "files/-", motd.clone()),
        patch("server-motd", &control_plane, servers, "kubeadmConfigSpec/files/-", motd),
    ];
    patches[3]["enabledIf"] = r#"{{ semverCompare ">=1.30" .builtin.controlPlane.version }}"#.into();
    let spec = json!({
        "infrastructure": infrastructure,
        "controlPlane": {"templateRef": control_plane["templateRef"], "machineInfrastructure": machines},
        "workers": {"machineDeployments": [{"class": "worker", "bootstrap": bootstrap, "infrastructure": machines}]},
        "variables": [{"name": "instanceType", "required": true, "schema": {"openAPIV3Schema": {"type": "string"}}}],
        "patches": patches,
    });
    templates.into_iter().chain([manifest("cluster.x-k8s.io", "ClusterClass", "standard", spec)]).collect()
}

pub(crate) fn class_cluster(name: &str) -> Value {
    let workers = ["general", "batch"].map(|name| json!({"class": "worker", "name": name, "replicas": 3}));
    let topology = json!({
        "classRef": {"name": "standard"},
        "version": "v1.33.4",
        "variables": [{"name": "instanceType", "value": "m6i.large"}],
        "controlPlane": {"replicas": 3},
        "workers": {"machineDeployments": workers},
    });
    let spec = json!({"clusterNetwork": {"pods": {"cidrBlocks": ["192.168.0.0/16"]}}, "topology": topology});
    manifest("cluster.x-k8s.io", "Cluster", name, spec)
}

/// A Cluster's rendered objects, as their author would write them without a class, and then the Cluster.
pub(crate) fn written_out(cluster: &Value, mut rendered: Vec<Value>) -> Vec<Value> {
    let mut cluster = cluster.clone();
    cluster["spec"] = json!({"clusterNetwork": cluster["spec"]["clusterNetwork"]});
    for object in &mut rendered {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (name, role) =
            (text(&object["metadata"]["name"]), text(&object["metadata"]["annotations"]["capi-policies/role"]));
        for (wanted, key) in [("controlPlane", "controlPlaneRef"), ("infrastructureCluster", "infrastructureRef")] {
            if role == wanted {
                let api_version = text(&object["apiVersion"]);
                cluster["spec"][key] =
                    reference(capi_catalog::split_api_version(&api_version).0, &text(&object["kind"]), &name);
            }
        }
        object["metadata"] = json!({"name": name, "namespace": "fleet"});
    }
    rendered.push(cluster);
    rendered
}

/// Adds what kubectl, the API server and a controller add.
pub(crate) fn stored(mut object: Value) -> Value {
    let mut applied = object.clone();
    applied["spec"].as_object_mut().map(|spec| spec.remove("providerIDList"));
    let condition = |name: &str| {
        json!({
            "type": name,
            "status": "True",
            "reason": name,
            "message": "",
            "observedGeneration": 4,
            "lastTransitionTime": "2026-03-04T10:00:00Z",
        })
    };
    let conditions = [
        "Available",
        "Initialized",
        "CertificatesAvailable",
        "EtcdClusterHealthy",
        "MachinesReady",
        "MachinesUpToDate",
        "RollingOut",
        "Paused",
    ];
    object["status"] = json!({
        "conditions": conditions.map(condition),
        "observedGeneration": 4,
        "readyReplicas": 3,
        "replicas": 3,
        "version": "v1.33.4",
    });
    let metadata = &mut object["metadata"];
    metadata["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": applied.to_string()});
    metadata["finalizers"] = json!(["cluster.x-k8s.io/finalizer"]);
    metadata["uid"] = "5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4".into();
    metadata["creationTimestamp"] = "2026-03-04T09:00:00Z".into();
    metadata["resourceVersion"] = "48213".into();
    let manager = |name: &str, part: &str| {
        let fields = json!({format!("f:{part}"): field_set(&object[part])});
        json!({
            "manager": name,
            "operation": "Update",
            "apiVersion": object["apiVersion"],
            "time": "2026-03-04T10:00:00Z",
            "fieldsType": "FieldsV1",
            "fieldsV1": fields,
        })
    };
    object["metadata"]["managedFields"] = json!([
        manager("kubectl-client-side-apply", "spec"),
        manager("capi-controller", "metadata"),
        manager("capi-controller", "status")
    ]);
    object
}

fn field_set(value: &Value) -> Value {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (format!("f:{key}"), field_set(member)));
    let keyed = value
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|item| Some((format!("k:{{\"type\":{}}}", item.get("type")?), field_set(item))));
    let mut set: Map<_, _> = members.chain(keyed).collect();
    if !set.is_empty() {
        set.insert(".".into(), json!({}));
    }
    set.into()
}
