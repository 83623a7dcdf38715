//! Whatever a file's layout and encoding, `--fix` changes the faulty fields and nothing else.

use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::Folder;

const FILES: u64 = 120;

/// An object with some faults, and the same without them.
fn object(random: &mut Rng, name: &str) -> [Value; 2] {
    let has_fault: [bool; 7] = std::array::from_fn(|_| random.bool());
    [has_fault, [false; 7]].map(|[mode, number, dashes, groups, key, ntp, block]| {
        let mut spec = json!({
            "format": "ignition",
            "files": [{"path": "/etc/ä", "permissions": if mode { "755" } else { "0755" }, "content": "# 755\n'a' \"b\"\n"}],
            "users": [{
                "name": "core",
                "groups": if groups { "adm,docker" } else { "adm, docker" },
                "sshAuthorizedKeys": if key { json!(["k", "k", "l"]) } else { json!(["k", "l"]) },
            }],
            "ntp": if ntp { json!({"servers": ["a"]}) } else { json!({"servers": ["a"], "enabled": true}) },
            "joinConfiguration": {"nodeRegistration": {"kubeletExtraArgs": {
                (if dashes { "--v" } else { "v" }): "2",
                "max-pods": if number { json!(110) } else { json!("110") },
            }}},
        });
        if block {
            spec["joinConfiguration"]["controlPlane"] = json!({"localAPIEndpoint": {}});
        }
        json!({
            "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta1",
            "kind": "KubeadmConfigTemplate",
            "metadata": {"name": name},
            "spec": {"template": {"spec": spec}},
        })
    })
}

/// Writes YAML in random styles, with numbered comments.
struct Writer<'r> {
    random: &'r mut Rng,
    comments: usize,
}

impl Writer<'_> {
    /// What follows a key's colon or an item's dash, up to and with its last line break.
    fn block(&mut self, value: &Value, indent: usize, is_item: bool) -> String {
        let inner = indent + if is_item { 2 } else { self.random.usize(1..5) };
        let members: Vec<_> = match value {
            Value::String(text) if text.contains('\n') && self.random.bool() => {
                return text.lines().fold(" |\n".into(), |block, line| format!("{block}{:inner$}{line}\n", ""));
            }
            Value::Object(members) => {
                members.iter().map(|(key, value)| (self.flow(&json!(key)) + ":", value)).collect()
            }
            Value::Array(items) => items.iter().map(|item| ("-".into(), item)).collect(),
            _ => Vec::new(),
        };
        if members.is_empty() || self.random.u8(..8) == 0 {
            return format!(" {}{}\n", self.flow(value), self.comment());
        }
        let inner = if value.is_array() && !is_item && self.random.bool() { indent } else { inner };
        let (mut text, mut members) = (if is_item { " ".into() } else { self.comment() + "\n" }, members);
        if value.is_object() {
            self.random.shuffle(&mut members);
        }
        for (number, (head, member)) in members.into_iter().enumerate() {
            if number > 0 || !is_item {
                text += &format!("{}\n{:inner$}", self.comment(), "");
            }
            text += &(head + &self.block(member, inner, value.is_array()));
        }
        text
    }

    fn flow(&mut self, value: &Value) -> String {
        let is_plain = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '-') && !text.contains(',')
        };
        match (value, self.random.u8(..3)) {
            (Value::String(text), 0) if is_plain(text) => text.clone(),
            (Value::String(text), 1) if !text.contains('\n') => format!("'{text}'"),
            (Value::Array(items), _) => {
                format!("[{}]", Vec::from_iter(items.iter().map(|item| self.flow(item))).join(" , "))
            }
            (Value::Object(members), _) => {
                let members =
                    members.iter().map(|(key, value)| format!("{}: {}", self.flow(&json!(key)), self.flow(value)));
                format!("{{{}}}", Vec::from_iter(members).join(","))
            }
            _ => value.to_string(),
        }
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        if self.random.u8(..3) == 0 { format!("  # note {}: 'é", self.comments) } else { String::new() }
    }
}

/// The text as an editor might save it.
fn saved(text: &str, seed: u64) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let text = text.replace('\n', if random.bool() { "\r\n" } else { "\n" });
    let marked = format!("\u{feff}{text}");
    match random.u8(..5) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

fn notes(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("# note")?.1)).collect()
}

#[test]
fn a_fix_changes_the_faulty_fields_alone_and_a_second_changes_nothing() {
    let (mut files, mut expected) = (Vec::new(), Vec::new());
    for seed in 0..FILES {
        let mut random = Rng::with_seed(seed);
        let objects = ["a", "b"].map(|name| object(&mut random, &format!("{name}{seed}")));
        let faulty = objects.each_ref().map(|[faulty, _]| faulty);
        let text = match random.u8(..6) {
            0 => format!("{:#}\n{}", faulty[0], faulty[1]),
            _ => {
                let mut writer = Writer { random: &mut random, comments: 0 };
                faulty.map(|object| format!("---\n{}", writer.block(object, 0, false))).concat()
            }
        };
        files.push((format!("saved/{seed}.yaml"), saved(&text, seed)));
        files.push((format!("plain/{seed}.yaml"), text.clone().into_bytes()));
        expected.push((seed, text, objects.map(|[_, right]| right)));
    }
    let folder = Folder::with(&Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), bytes))));
    for root in ["plain", "saved"] {
        let result = folder.json(&[root, "--fix"]);
        assert_eq!((&result["fixes"]["notMade"], &result["errors"]), (&json!([]), &json!([])));
        assert!(result["fixes"]["made"].as_array().unwrap().len() > 5 * FILES as usize);
        assert_eq!(folder.json(&[root, "--fix"])["fixes"]["files"], json!([]));
    }
    for (seed, before, right) in expected {
        let after = folder.read(&format!("plain/{seed}.yaml"));
        let json = serde_json::Deserializer::from_str(&after).into_iter().collect::<Result<Vec<Value>, _>>();
        let objects =
            if before.starts_with('{') { json.unwrap() } else { capi_cases::parse_documents(&after).unwrap() };
        assert_eq!(objects, right, "{before}\n{after}");
        assert_eq!(notes(&after), notes(&before), "{before}\n{after}");
        assert_eq!(
            fs::read(folder.0.path().join(format!("saved/{seed}.yaml"))).unwrap(),
            saved(&after, seed),
            "{seed}"
        );
    }
}
