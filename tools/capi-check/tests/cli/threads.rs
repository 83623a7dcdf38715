//! No output depends on the number of threads.

use crate::topologies::{CLASS, cluster};
use crate::{FAULTY, Folder};

/// The output, once it is known to be the same with one thread and with many.
fn output(folder: &Folder, arguments: &[&str]) -> String {
    let [one, many] = ["--jobs=1", "--jobs=7"].map(|jobs| folder.run(&[arguments, &[jobs]].concat()));
    assert_eq!((one.code, &one.stdout, &one.stderr), (many.code, &many.stdout, &many.stderr));
    one.stdout
}

#[test]
fn faults_that_many_objects_share_are_merged_in_the_same_order() {
    let mut files = vec![("old/class.yaml".to_owned(), CLASS.to_owned()), ("new/class.yaml".into(), CLASS.into())];
    for number in 0..24 {
        let (name, config) = (format!("c{number}"), FAULTY.replace("worker", &format!("w{number}")));
        files.push((format!("old/{name}.yaml"), cluster(&name, 32 + number % 2)));
        files.push((format!("new/{name}.yaml"), format!("{}---\n{config}  fromat: a\n---\n[", cluster(&name, 33))));
    }
    let folder = Folder::with(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text))));
    let json = output(&folder, &["new", "--format=json"]);
    assert_eq!(json.matches("\"message\": \"removed-flag").count(), 24, "{json}");
    let text = output(&folder, &["new", "--old=old"]);
    assert!(text.contains("25 denied, 0 to fix, 24 warnings") && text.contains("24 inputs that could"), "{text}");
}

#[test]
fn every_cluster_whose_template_is_unclear_is_counted_as_lacking_it() {
    let (templates, others): (Vec<_>, Vec<_>) =
        CLASS.split("---\n").partition(|it| it.contains("\nkind: KubeadmConfigTemplate"));
    let clusters = Vec::from_iter((0..20).map(|number| cluster(&format!("c{number}"), 32)));
    let folder = Folder::with(&[
        ("class.yaml", others.join("---\n")),
        ("clusters.yaml", clusters.join("---\n")),
        ("one.yaml", templates.concat()),
        ("other.yaml", templates.concat() + "status: {}\n"),
    ]);
    let text = output(&folder, &["."]);
    assert!(text.contains("checks on 20 objects for lack of a referenced object"), "{text}");
}

#[test]
fn a_thread_has_room_for_the_deepest_object() {
    let nested = |depth: usize| format!("{}1{}", "{\"a\": ".repeat(depth), "}".repeat(depth));
    let folder = Folder::with(&[
        ("a.yaml", format!("{FAULTY}  a: {}\n", nested(198))),
        (
            "b.json",
            format!(
                "{{\"apiVersion\": \"cluster.x-k8s.io/v1beta2\", \"kind\": \"Cluster\", \"spec\": {}}}",
                nested(199)
            ),
        ),
        ("c.yaml", cluster("c", 32).replace("{name: v, value: '2'}", &nested(195))),
        ("class.yaml", CLASS.into()),
    ]);
    let result = folder.json(&[".", "--var=a=b", "--diff"]);
    assert_eq!((&result["errors"], &result["summary"]["files"]), (&serde_json::json!([]), &4.into()));
}
