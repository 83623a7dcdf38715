//! Requests that are built to be costly stay within the bound, and those of a usual size are judged whole. Instructions
//! are counted, so the machine's load plays no part.
#![allow(clippy::print_stdout, reason = "the counts are worth seeing")]

use anyhow::{Context, Result};
use capi_cases::{Case, Cluster, Outcome, Response, read_documents, root};
use capi_e2e::metered::Metered;
use capi_e2e::module;
use serde_json::{Value, json};

const MOST_INSTRUCTIONS: u64 = 1_000_000_000;
const MOST_MEMORY: usize = 64 << 20;
const MOST_REQUEST_BYTES: usize = 2 << 20;
const CUT_SHORT: &str = "exceed the limit on the work of one request";

/// A name, the size at which the request is about as large as PolicyServer allows, and the request at a size.
type Shape<'a> = (&'a str, usize, &'a dyn Fn(usize) -> Case);

fn list(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

fn words(count: usize, separator: &str, word: impl Fn(usize) -> String) -> String {
    (0..count).map(word).collect::<Vec<_>>().join(separator)
}

/// A text that is far longer than its field needs, for a rule that reads it again for each item of a list.
fn long_for(items: usize) -> String {
    "a".repeat(40 * items)
}

fn creation(api_version: &str, kind: &str, spec: Value) -> Case {
    let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    Case { object: Some(object), ..Case::default() }
}

fn control_plane(config: Value) -> Case {
    let spec = json!({"version": "v1.33.4", "kubeadmConfigSpec": config});
    creation("controlplane.cluster.x-k8s.io/v1beta2", "KubeadmControlPlane", spec)
}

fn answer(module: &Metered, name: &str, case: &Case) -> Result<Response> {
    let payload = case.payload();
    assert!(payload.len() <= MOST_REQUEST_BYTES, "{name} has {} bytes", payload.len());
    let measure = module.run(case, &payload).context(name.to_owned())?;
    println!("{name}: {} million, {} MiB", measure.instructions / 1_000_000, measure.memory_bytes >> 20);
    assert!(measure.instructions <= MOST_INSTRUCTIONS && measure.memory_bytes <= MOST_MEMORY, "{name} costs too much");
    assert_ne!(measure.response.outcome(), Outcome::Error, "{name}");
    Ok(measure.response)
}

/// The costliest size is the one that the budget can just pay for, so smaller sizes are tried too.
fn assert_bounded(module: &Metered, shapes: &[Shape<'_>]) -> Result<()> {
    for (name, largest, request) in shapes {
        let mut was_cut_short = false;
        for size in [1, 2, 4, 8, 16, 32].map(|part| largest / part) {
            let response = answer(module, &format!("{name}, {size}"), &request(size))?;
            was_cut_short |= response.warnings.concat().contains(CUT_SHORT);
        }
        assert!(was_cut_short, "{name} does not reach the limit");
    }
    Ok(())
}

#[test]
#[ignore = "compiles a module with counters, which is slow; run `make test-cost`"]
fn bootstrap_data_is_bounded_and_the_most_that_the_crd_allows_is_judged() -> Result<()> {
    let module = Metered::load(&module::path("bootstrap-format"))?;
    let several_limits = |size: usize| {
        control_plane(json!({
            "files": [{"path": "/a", "content": "{{ ds|e }}\n".repeat(size.min(10_000))}],
            "users": [{"name": "a", "sshAuthorizedKeys": vec!["'a'"; size]}],
            "preKubeadmCommands": ["if a; then b; fi\n".repeat(size)],
        }))
    };
    let long_device = |size| {
        let commands = list(size, |at| format!("touch /{at}").into());
        let disks = json!({"filesystems": [{"device": format!("/dev/{}", long_for(size)), "filesystem": "ext4", "label": "a"}]});
        control_plane(json!({"diskSetup": disks, "mounts": [["b", "/b"]], "preKubeadmCommands": commands}))
    };
    let respelt_brackets = |size: usize| {
        let config = format!(r#"a: ["\'", {}"#, "[a, ".repeat(size));
        control_plane(json!({"format": "ignition", "ignition": {"containerLinuxConfig": {"additionalConfig": config}}}))
    };
    let case = respelt_brackets(30_000);
    assert!(answer(&module, "open brackets after an escape of Go's", &case)?.warnings.concat().contains("64 levels"));
    let shapes: [Shape<'_>; 5] = [
        ("a long device by commands", 20_000, &long_device),
        ("faulty users", 70_000, &|size| {
            control_plane(json!({"users": list(size, |at| json!({"name": format!("a: {at}")}))}))
        }),
        ("faulty commands", 150_000, &|size| control_plane(json!({"postKubeadmCommands": vec!["{{ .a }}"; size]}))),
        ("nested lists", 330_000, &|size| control_plane(json!({"unknown": vec![[[0]]; size]}))),
        ("several limits at once", 80_000, &several_limits),
    ];
    assert_bounded(&module, &shapes)?;

    let file =
        |at| json!({"path": format!("/etc/site/{at}"), "content": "key = {{ ds.meta_data.hostname }}\n".repeat(60)});
    let commands = list(1000, |at| format!("systemctl enable --now unit-{at}.service").into());
    let old = control_plane(
        json!({"files": list(200, file), "preKubeadmCommands": commands, "postKubeadmCommands": commands}),
    );
    let mut update = Case { old_object: old.object.clone(), ..old };
    update.object.get_or_insert_default()["spec"]["kubeadmConfigSpec"]["files"][199]["content"] = "{{ .a }}\n".into();
    let response = answer(&module, "the largest config", &update)?;
    assert!(response.lines().any(|line| line.starts_with("broken-jinja: spec.kubeadmConfigSpec.files[199].content")));
    assert!(!response.warnings.concat().contains(CUT_SHORT));
    Ok(())
}

#[test]
#[ignore = "compiles a module with counters, which is slow; run `make test-cost`"]
fn settings_of_kubeadm_are_bounded() -> Result<()> {
    let flag = |name: &str, value: String| {
        control_plane(json!({"clusterConfiguration": {"apiServer": {"extraArgs": [{"name": name, "value": value}]}}}))
    };
    let labels = |size| {
        let flags = json!([{"name": "node-labels", "value": words(size, ",", |_| "-".into())}]);
        control_plane(json!({"joinConfiguration": {"nodeRegistration": {"kubeletExtraArgs": flags}}}))
    };
    let static_pod =
        |at| json!({"path": format!("/etc/kubernetes/manifests/{at}.yaml"), "content": "a: [a,a,a,a,a,a]"});
    let files = |size| list(size, |at| json!({"path": format!("/etc/patches/etcd{at}.yaml")}));
    let long_folder = |size| {
        let patches = json!({"directory": format!("/{}", long_for(size))});
        control_plane(json!({"joinConfiguration": {"patches": patches}, "files": files(size)}))
    };
    let long_path = |size| {
        let mut case = flag("audit-policy-file", format!("/etc/kubernetes/pki/{}", long_for(size)));
        case.object.get_or_insert_default()["spec"]["kubeadmConfigSpec"]["files"] =
            list(size, |at| json!({"path": format!("/etc/kubernetes/pki/{at}")}));
        case
    };
    let shapes: [Shape<'_>; 7] = [
        ("a long folder of patches by files", 20_000, &long_folder),
        ("a long path in a flag by files", 20_000, &long_path),
        ("misspelt phases", 160_000, &|size| {
            control_plane(json!({"initConfiguration": {"skipPhases": vec!["prefligth"; size]}}))
        }),
        ("faulty names", 300_000, &|size| {
            control_plane(json!({"clusterConfiguration": {"apiServer": {"certSANs": vec!["a_"; size]}}}))
        }),
        ("one long name", 2_000_000, &|size| flag("enable-admission-plugins", "a".repeat(size))),
        ("faulty labels", 1_000_000, &labels),
        ("static pods", 25_000, &|size| control_plane(json!({"files": list(size, static_pod)}))),
    ];
    assert_bounded(&Metered::load(&module::path("kubeadm-config"))?, &shapes)
}

#[test]
#[ignore = "compiles a module with counters, which is slow; run `make test-cost`"]
fn settings_of_providers_are_bounded() -> Result<()> {
    let cluster = |spec| creation("infrastructure.cluster.x-k8s.io/v1beta2", "AWSCluster", spec);
    let long_region = |size| {
        let subnets = list(size, |at| json!({"id": format!("s{at}"), "availabilityZone": "eu-west-2a"}));
        cluster(json!({"region": long_for(size), "network": {"subnets": subnets}}))
    };
    let long_protocol = |size| {
        let ranges = list(size, |at| format!("10.{}.{}.0/24", at / 256, at % 256).into());
        let rule = json!({"protocol": long_for(size), "fromPort": 1, "toPort": 1, "cidrBlocks": ranges});
        cluster(json!({"network": {"additionalNodeIngressRules": [rule]}}))
    };
    let shapes: [Shape<'_>; 2] =
        [("a long region by subnets", 20_000, &long_region), ("a long protocol by ranges", 20_000, &long_protocol)];
    assert_bounded(&Metered::load(&module::path("provider-config"))?, &shapes)
}

#[test]
#[ignore = "compiles a module with counters, which is slow; run `make test-cost`"]
fn topologies_are_bounded() -> Result<()> {
    let example = read_documents(&root().join("examples/before/class-upgrade.yaml"))?;
    let [class, templates @ .., cluster] = example.as_slice() else { anyhow::bail!("the example has no Cluster") };
    let with_templates = |count, template: &str| {
        let mut class = class.clone();
        class["spec"]["patches"] = list(count, |at| {
            let mut patch = class["spec"]["patches"][0].clone();
            let operation = json!({"op": "add", "path": "/spec/template/spec/kubeadmConfigSpec/files", "valueFrom": {"template": template}});
            (patch["name"], patch["definitions"][0]["jsonPatches"]) = (format!("p{at}").into(), json!([operation]));
            patch
        });
        class
    };
    let request = |object: Value, stored: Vec<Value>| Case {
        object: Some(object),
        cluster: Cluster::Objects([&stored, templates].concat()),
        ..Case::default()
    };
    let long_templates = |size| request(with_templates(size, &"{{.a|b64enc}}".repeat(700)), Vec::new());
    let dense_output =
        |size: usize| request(cluster.clone(), vec![with_templates(1, &format!(r#"[{{{{ repeat {size} "a," }}}}]"#))]);
    let large_clusters = |size| {
        let large = |at| {
            let mut cluster = cluster.clone();
            cluster["metadata"]["name"] = format!("c{at}").into();
            cluster["spec"]["topology"]["variables"] = json!([{"name": "a", "value": vec![json!({"a": at}); size]}]);
            cluster
        };
        Case { old_object: Some(class.clone()), ..request(with_templates(1, "[]"), (0..3).map(large).collect()) }
    };
    let long_name = |size| {
        let mut class = with_templates(size, "{{");
        class["metadata"]["name"] = long_for(5 * size).into();
        request(class, Vec::new())
    };
    let faulty_writes = |size| {
        let mut class = class.clone();
        let operations = &mut class["spec"]["patches"][0]["definitions"][0]["jsonPatches"];
        *operations = list(size, |_| operations[0].clone());
        request(cluster.clone(), vec![class])
    };
    let long_chains = |size| {
        let template = format!("{{{{ .builtin.cluster{} }}}}", ".a".repeat(10_000));
        request(cluster.clone(), vec![with_templates(size, &template)])
    };
    let with_workers = |cluster_name: &str, naming: Option<&str>, groups: Value| {
        let (mut class, mut cluster) = (class.clone(), cluster.clone());
        let api_version = "bootstrap.cluster.x-k8s.io/v1beta2";
        let config = creation(api_version, "KubeadmConfigTemplate", json!({"template": {"spec": {}}})).object;
        class["spec"]["workers"] = json!({"machineDeployments": [{
            "class": "worker",
            "bootstrap": {"templateRef": {"apiVersion": api_version, "kind": "KubeadmConfigTemplate", "name": "a"}},
            "infrastructure": class["spec"]["controlPlane"]["machineInfrastructure"],
        }]});
        if let Some(template) = naming {
            class["spec"]["workers"]["machineDeployments"][0]["naming"] = json!({"template": template});
        }
        cluster["metadata"]["name"] = cluster_name.into();
        cluster["spec"]["topology"]["workers"] = json!({"machineDeployments": groups});
        request(cluster, config.into_iter().chain([class]).collect())
    };
    let groups = |size| list(size, |at| json!({"class": "worker", "name": format!("g{at}")}));
    let by_group = Some("{{ .machineDeployment.topologyName }}");
    let namesakes = |size| with_workers("shop", None, list(size, |_| json!({"class": "worker", "name": "a"})));
    let shortened_names = |size| with_workers(&"a".repeat(63), by_group, groups(size));
    // A name with a quote gets no alias, so all groups use the same two templates.
    let shared_templates = |size| with_workers(&"\"".repeat(63), by_group, groups(size));
    let shapes: [Shape<'_>; 9] = [
        ("groups of workers with one name", 3_200, &namesakes),
        ("groups whose templates' names are shortened", 3_200, &shortened_names),
        ("groups that share their templates", 1_600, &shared_templates),
        ("long chains of absent fields", 96, &long_chains),
        ("a long name by faulty patches", 3_000, &long_name),
        ("one flag, written again and again", 8_000, &faulty_writes),
        ("long templates", 200, &long_templates),
        ("a template that prints dense YAML", 400_000, &dense_output),
        ("a class of large Clusters", 160_000, &large_clusters),
    ];
    assert_bounded(&Metered::load(&module::path("cluster-topology"))?, &shapes)
}

#[test]
#[ignore = "compiles a module with counters, which is slow; run `make test-cost`"]
fn the_largest_pool_is_judged_and_a_large_machine_is_repaired() -> Result<()> {
    let module = Metered::load(&module::path("provider-id"))?;
    let (api_version, wrong_id) = ("infrastructure.cluster.x-k8s.io/v1beta2", "aws://eu-west-2a/i-0a1b2c3d");
    let pool = |ids: &Value| creation(api_version, "AWSMachinePool", json!({"providerIDList": ids}));
    let mut ids = list(10_000, |at| format!("aws:///eu-west-2a/i-{at:017x}").into());
    let old_object = pool(&ids).object;
    ids[9_999] = wrong_id.into();
    let warnings = answer(&module, "a pool of 10,000", &Case { old_object, ..pool(&ids) })?.warnings;
    assert!(matches!(&warnings[..], [only] if only.starts_with("aws-provider-id: spec.providerIDList[9999]")));

    let groups = list(100_000, |at| json!({"id": format!("sg-{at}")}));
    let machine =
        creation(api_version, "AWSMachine", json!({"providerID": wrong_id, "additionalSecurityGroups": groups}));
    let repaired = answer(&module, "a machine of 2 MB", &machine)?.mutated_object.unwrap_or_default();
    assert_eq!(repaired["spec"]["providerID"], "aws:///eu-west-2a/i-0a1b2c3d");
    Ok(())
}
