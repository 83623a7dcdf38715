//! Snippets of faults inside a longer text.

use crate::Folder;

/// The place of the only finding in a config, and its snippet. The spec starts on line 5, and `Zq7` is a secret.
#[cfg(test)]
fn snippet(spec: &str) -> (String, String) {
    let head = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}\nspec:\n";
    let said = Folder::with(&[("a.yaml", format!("{head}{spec}\n"))]).run(&["a.yaml"]).stdout;
    assert!(said.matches("-->").count() == 1 && !said.contains("Zq7"), "{said}");
    assert!(!said.contains("note: with"), "a field is not related to itself: {said}");
    let lines = Vec::from_iter(said.lines());
    (lines[1].split_once("a.yaml:").unwrap().1.into(), lines[3].split_once('|').unwrap().1.trim().into())
}

#[test]
fn a_snippet_shows_the_token_on_its_own_line_and_nothing_around_it() {
    let additional =
        "  format: ignition\n  ignition:\n    containerLinuxConfig:\n      additionalConfig: |\n        storage:\n";
    for (spec, place, shown) in [
        (
            "  files:\n  - path: /a\n    content: |\n      Zq7\n\n      ps Zq7 '{{.Names}}' Zq7",
            "10:15",
            "... {{.Names}} ...",
        ),
        ("  preKubeadmCommands:\n  - >-\n    echo Zq7\n    {{.Names}}", "8:5", "{{.Names}}"),
        ("  preKubeadmCommands: [\"echo \\\"Zq7\\\" ${#a}\"]", "5:39", "... {# ..."),
        ("  preKubeadmCommands: ['echo {{Zq7}}']", "5:30", "... {{ ..."),
        ("  preKubeadmCommands:\n  - |\n    echo Zq7\n    done", "8:5", "done"),
        (&format!("{additional}          disks: [{{device: /Zq7, wipeTable: true}}]"), "10:34", "... wipeTable ..."),
        (&format!("{additional}          Zq7=: a"), "10:11", "..."),
        (
            "  joinConfiguration:\n    nodeRegistration:\n      kubeletExtraArgs:\n      - name: node-labels\n        value: a=Zq7,kubernetes.io/role=Zq7",
            "9:22",
            "... kubernetes.io/role ...",
        ),
    ] {
        assert_eq!(snippet(spec), (place.into(), shown.into()), "{spec}");
    }
}
