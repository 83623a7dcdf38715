//! Configs in which one field is made of pieces that may disturb YAML, Jinja or cloud-init.

use fastrand::Rng;
use serde_json::{Value, json};

/// The pieces of each list are separated by `¦`.
const VALUE: &str = "ops¦ops¦ops¦root¦a b¦ssh-rsa AAAAB3¦ALL=(ALL)¦/srv¦ü¦ ¦ ¦:¦: ¦ #¦#¦-¦- ¦?¦,¦*¦&¦!¦%¦@¦`¦|¦>¦'¦\"¦[¦]¦\
    {¦}¦[a, b]¦'a: b'¦\"a\\/b\"¦\\¦\t¦\n¦\n      ¦\r\n¦\u{1b}¦\u{a0}¦0¦1¦007¦1.5¦1e3¦1:30¦2001-01-01¦no¦null¦~¦=¦\
    {{ v1.local_hostname }}¦{{ v1.distro | upper }}¦{{ zone }}¦{% if v1.region %}a{% endif %}";
const OWNER: &str = "root¦root¦root¦adm¦nobody¦first.last¦0¦1000¦-1¦none¦:¦:¦:¦.¦ ¦/¦'¦\"0\"";
const MODE: &str = "0¦6¦44¦755¦0o¦8¦_¦+¦x¦'¦ ¦\n";
const LINES: &str =
    "a¦b: c¦#!/bin/sh¦# d¦\n¦\n¦\n¦\n¦ ¦  ¦\t¦\r¦\r\n¦\u{c}¦\u{1b}[0m¦\u{85}¦\u{2028}¦\u{feff}¦ü¦---¦- e";
const BASE64: &str = "cGVh¦cGVh¦cgo=¦cg==¦cg¦c¦=¦ ¦\n¦\n¦-_¦#¦ü¦H4sIAAAAAAACAytITSwCAL08isYEAAAA";
const TEMPLATE: &str = "a¦b: c¦\n¦\n¦\n¦  ¦{% raw %}{{.Name}}{% endraw %}¦{% raw %}\n{{ a }}\n{% endraw %}¦{# a #}¦\
    {% if v1.region %}a{% endif %}¦{% if v1.region %}\na\n{% else %}\nb\n{% endif %}¦{%- if v1.region -%}a{%- endif -%}¦\
    {% if v1.region %}a{% endif +%}¦{% if v1.distro == 'rhel' %}{{ a.b }}{% endif %}¦{% if a is defined %}{{ a.b }}{% endif %}¦\
    {% for key in v1.public_ssh_keys %}\n{{ key }}\n{% endfor %}¦{% for a in none_such %}{{ a.b.c }}{% endfor %}¦\
    {% set a = ds.meta_data %}¦{% macro m(b) %}{{ b }}{% endmacro %}{{ m(1) }}¦{% include 'a' %}¦{{- v1.distro -}}¦\
    {{ v1.public_ssh_keys | join('\\n') }}¦{{ '\\n' }}¦{{ '\\d' }}¦{{ \"\" }}¦{{ '{{' }}¦${{ secrets.a }}¦${#a}";
const OPERANDS: &str = "v1.distro¦v1.hostname¦v1.local-hostname¦v1['local-hostname']¦v1.get('a')¦local_hostname¦\
    ds.meta_data.hostname¦ds.meta_data.local-hostname¦ds.meta_data['zone']¦ds.meta_data[\"zone\"]¦v1.region¦a¦a¦a.b¦f(1)¦\
    range(2)¦'s'¦''¦1¦0¦none¦true¦[a]¦(a or 's')¦not a";
const OPERATORS: &str = " ~ ¦ + ¦ - ¦ % ¦ == ¦ != ¦ < ¦ in ¦ and ¦ or ¦ if ¦ if v1.region else ¦ if a else ";
const SUFFIXES: &str = " | upper¦ | default('x')¦ | default('')¦ | b64encode¦ | length¦ | join(',')¦ | replace('_', '-')¦\
    .split('.')[0]¦ is defined¦ is not defined¦ is match('a')¦[:2]";

fn pieces(random: &mut Rng, list: &str, most: usize) -> String {
    let pieces: Vec<_> = list.split('¦').collect();
    (0..random.usize(1..=most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

fn expression(random: &mut Rng) -> String {
    let mut text = pieces(random, OPERANDS, 1);
    for _ in 0..random.usize(..3) {
        match random.bool() {
            true => text += &pieces(random, SUFFIXES, 1),
            false => text.extend([pieces(random, OPERATORS, 1), pieces(random, OPERANDS, 1)]),
        }
    }
    format!("{}{{{{ {text} }}}}", pieces(random, "¦¦n-", 1))
}

/// A `KubeadmConfigSpec`.
pub(crate) fn spec(random: &mut Rng) -> Value {
    let file = |key: &str, text: String| {
        let mut file = json!({"path": "/etc/a", "permissions": "0644", "content": "a\n"});
        file[key] = text.into();
        json!({"files": [file]})
    };
    let value = pieces(random, VALUE, 3);
    match random.u8(..20) {
        0 => file("path", format!("/etc/{value}")),
        1 => file("owner", pieces(random, OWNER, 3)),
        2 => file("permissions", pieces(random, MODE, 3)),
        3 | 4 => file("content", pieces(random, LINES, 6)),
        5..=7 => file("content", pieces(random, TEMPLATE, 4)),
        8 => file("content", expression(random)),
        9 => {
            let mut spec = file("content", pieces(random, BASE64, 3));
            spec["files"][0]["encoding"] = pieces(random, "base64¦base64¦base64¦gzip¦gzip+base64", 1).into();
            spec
        }
        10 => json!({"preKubeadmCommands": [pieces(random, TEMPLATE, 2), expression(random)]}),
        11 => json!({"joinConfiguration": {"nodeRegistration": {"name": expression(random)}}}),
        12 => json!({"ntp": {"enabled": true, "servers": [value]}}),
        13 => json!({"mounts": [[value, "/data"]]}),
        14 => {
            let (label, option) = if random.bool() { (&*value, "-F") } else { ("data", &*value) };
            let filesystem = json!({"device": "/dev/vdb", "filesystem": "ext4", "label": label, "overwrite": false, "extraOpts": [option]});
            json!({"diskSetup": {"filesystems": [filesystem]}})
        }
        15 => json!({"users": [{"name": "ops", "sshAuthorizedKeys": [value]}]}),
        _ => {
            let mut user = json!({"name": "ops"});
            user[pieces(random, "name¦passwd¦gecos¦groups¦homeDir¦shell¦sudo", 1)] = value.into();
            json!({"users": [user]})
        }
    }
}
