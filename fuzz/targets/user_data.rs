//! Jinja and the Container Linux Config, with the scanners around their parsers.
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
            "joinConfiguration": node,
            "users": [{"name": "a", "gecos": second}],
            "ignition": {"containerLinuxConfig": {"additionalConfig": first, "strict": text.len().is_multiple_of(2)}},
        });
        capi_fuzz::judge("bootstrap-format", "bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfig", spec);
    }
});
