//! bootstrap-format against cloud-init's own library. `make test-cloud-init` runs this; `CONFIGS` sets how many configs
//! to generate.

mod generate;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use capi_cases::{Case, Host, Native, Outcome, Response};
use capi_e2e::program::run;
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

/// What `node.py` says of a config.
#[derive(Deserialize)]
struct Report {
    /// `works`, `altered` or `fails`, on each of several machines.
    verdicts: Vec<String>,
    /// The first machine's cloud-config, with the `files` that it wrote and its `nodeName`.
    arrived: Value,
}

impl Report {
    fn is_everywhere(&self, verdict: &str) -> bool {
        self.verdicts.iter().all(|found| found == verdict)
    }
}

fn boot(specs: &[Value]) -> Result<Vec<Report>> {
    let output = run(Command::new("python3").args(["-B", "-c", include_str!("node.py")]), &json!(specs).to_string())?
        .ok()
        .context("python3 must be able to import cloudinit; PYTHONPATH may name an unpacked copy")?;
    let reports = output.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>()?;
    ensure!(reports.len() == specs.len(), "some configs have no report");
    Ok(reports)
}

/// The policy's answer under `preview`. `node.py` runs no shell, so the commands' shell syntax is not judged.
fn judge(spec: &Value) -> Result<Response> {
    let object = json!({"apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2", "kind": "KubeadmConfig", "metadata": {}, "spec": spec});
    let settings = Some(json!({"preview": true, "rules": {"broken-script": "off"}}));
    Native.answer(&Case { policy: "bootstrap-format".into(), object: Some(object), settings, ..Case::default() })
}

#[test]
#[ignore = "needs python3 with cloud-init's library"]
fn nothing_that_works_on_any_machine_is_denied() -> Result<()> {
    let count = std::env::var("CONFIGS").map_or(Ok(4_000), |count| count.parse())?;
    let mut random = Rng::with_seed(1);
    let specs: Vec<_> = (0..count).map(|_| generate::spec(&mut random)).collect();

    // For each verdict that all machines agree on: how many configs have it, and how many of those have a finding.
    let mut tally = [("fails", 0, 0), ("altered", 0, 0), ("works", 0, 0)];
    let mut false_denials = Vec::new();
    for (spec, report) in specs.iter().zip(boot(&specs)?) {
        let answer = judge(spec)?;
        if !answer.accepted && report.verdicts.iter().any(|verdict| verdict == "works") {
            false_denials.push(format!("{spec}: {}", answer.message.as_deref().unwrap_or_default()));
        }
        if let Some((_, all, found)) = tally.iter_mut().find(|(verdict, ..)| report.is_everywhere(verdict)) {
            (*all, *found) = (*all + 1, *found + usize::from(answer.outcome() != Outcome::Allow));
        }
    }
    for (verdict, all, found) in tally {
        println!("{verdict}: {all} configs, {found} with a finding");
    }
    assert!(false_denials.is_empty(), "{} false denials:\n{}", false_denials.len(), false_denials.join("\n"));
    assert!(tally.iter().all(|(_, all, _)| *all > count / 20), "the comparison is too one-sided to mean much");
    let [fails, altered, works] = tally.map(|(_, all, found)| found * 100 / all);
    assert!(fails >= 90 && altered >= 80, "too few faults are found");
    assert!(works <= 3, "too many working configs get a warning");
    Ok(())
}

#[test]
#[ignore = "needs python3 with cloud-init's library"]
fn the_advice_in_the_messages_works() -> Result<()> {
    const TEXT: &str = "n=${#a[@]}\ndocker ps --format '{{.Names}}'\n";
    const FILE: &str = "/files/~1a";
    let file = |content: &str| json!({"files": [{"path": "/a", "content": content}]});
    let encoded =
        |text| json!({"files": [{"path": "/a", "encoding": "base64", "content": BASE64_STANDARD.encode(text)}]});
    let command = |command: &str| json!({"preKubeadmCommands": [command]});
    let name = |name: &str| json!({"joinConfiguration": {"nodeRegistration": {"name": name}}});
    let user = |key: &str, value: &str| json!({"users": [{"name": "ops", key: value}]});
    let keys = |filter: &str| file(&format!(r#"{{{{ v1.public_ssh_keys | join("\n"){filter} }}}}"#));

    // The faulty config, the advice that it gets, the config that follows it, and what then arrives where.
    let examples = [
        (file(TEXT), "encode the file as base64", encoded(TEXT), FILE, json!(TEXT)),
        (file("\x1b[1m\r\n"), "encode the file as base64", encoded("\x1b[1m\r\n"), FILE, json!("\x1b[1m\r\n")),
        (file("${#a}\nb"), r#"write {{ "{#" }} for {#"#, file("${{ \"{#\" }}a}\nb"), FILE, json!("${#a}\nb\n")),
        (file("{{.A}}\nb"), r#"write {{ "{{" }} for a"#, file("{{ \"{{\" }}.A}}\nb"), FILE, json!("{{.A}}\nb\n")),
        (
            command(TEXT),
            "wrap it in {% raw %}",
            command(&format!("{{% raw %}}{TEXT}{{% endraw %}}")),
            "/runcmd/0",
            json!(TEXT),
        ),
        (
            command(r#"echo {{ v1["distro"] }}"#),
            "use single quotes",
            command("echo {{ v1['distro'] }}"),
            "/runcmd/0",
            json!("echo ubuntu"),
        ),
        (name("{{ v1['distro'] }}"), "use double quotes", name(r#"{{ v1["distro"] }}"#), "/nodeName", json!("ubuntu")),
        (
            name("{{ v1.local-hostname }}"),
            "write _ in its place",
            name("{{ v1.local_hostname }}"),
            "/nodeName",
            json!("node-1"),
        ),
        (
            file("{% raw %}{{.A}}{% endraw %}"),
            r#"write {{ "" }} after"#,
            file(r#"{% raw %}{{.A}}{% endraw %}{{ "" }}"#),
            FILE,
            json!("{{.A}}\n"),
        ),
        (keys(""), "add the filter indent(6)", keys(" | indent(6)"), FILE, json!("key-1\nkey-2\n")),
        (user("passwd", "*"), "quotes of its own", user("passwd", "'*'"), "/users/0/passwd", json!("*")),
        (user("sudo", "a\nb"), "as a list", user("sudo", "['a', 'b']"), "/users/0/sudo", json!(["a", "b"])),
    ];
    for (faulty, advice, repaired, place, expected) in examples {
        let said = judge(&faulty)?.lines().collect::<String>();
        assert!(said.contains(advice), "{faulty}: {said}");
        assert_eq!(judge(&repaired)?.lines().collect::<String>(), "", "{repaired}");
        let reports = boot(&[faulty.clone(), repaired.clone()])?;
        assert_ne!(reports[0].verdicts[0], "works", "{faulty}");
        assert_eq!(reports[1].arrived.pointer(place), Some(&expected), "{repaired}");
    }
    Ok(())
}
