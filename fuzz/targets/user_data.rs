//! Jinja, shell and the Container Linux Config with its units and values.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, second) = text.split_once('\0').unwrap_or((text, ""));
    let file = json!({"path": second, "permissions": second, "content": first});
    let node = json!({"nodeRegistration": {"name": second}});
    for format in ["cloud-config", "ignition"] {
        let spec = json!({
            "format": format,
            "files": [file],
            "preKubeadmCommands": [second],
            "postKubeadmCommands": [first],
            "joinConfiguration": node,
            "users": [{"name": "a", "gecos": second}],
            "ignition": {"containerLinuxConfig": {"additionalConfig": first, "strict": text.len().is_multiple_of(2)}},
        });
        capi_fuzz::judge("bootstrap-format", "bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfig", spec);
    }

    // Random text is seldom a config that has these fields, so it is also put straight into them.
    let values = json!({
        "systemd": {"units": [{"name": "a.service", "enabled": true, "contents": first}]},
        "storage": {
            "files": [{"path": "/a", "contents": {"remote": {"url": second}}}],
            "disks": [{"device": second, "partitions": [{"start": first, "size": second}, {"start": second, "size": first}]}],
        },
        "locksmith": {"window_start": first, "window_length": second},
        "flannel": {"version": second, "network_config": first},
    });
    let ignition = json!({"containerLinuxConfig": {"additionalConfig": values.to_string(), "strict": true}});
    let spec = json!({"format": "ignition", "preKubeadmCommands": [first, second], "ignition": ignition});
    capi_fuzz::judge("bootstrap-format", "bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfig", spec);
});
