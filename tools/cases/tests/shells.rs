//! The script rule against real bash and dash. `make test-shells` runs this; `SCRIPTS` sets how many to generate.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use capi_cases::{Case, Host, Native};
use fastrand::Rng;
use serde_json::json;

/// Starting shells is slow, so past these first scripts they are asked only about those that are denied.
const SAMPLE: u64 = 300;
const KUBEADM: &str = "kubeadm join --config /a && echo success > /b";
/// bash keeps a few more rules when it is started as `sh`.
const CLOUD_INIT_SHELLS: [&[&str]; 3] = [&["dash"], &["bash", "--posix"], &["bash"]];
const IGNITION_SHELLS: [&[&str]; 1] = [&["bash"]];

/// Commands that bash accepts. A `%` stands for another one.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "swapoff -a", "echo 'a \"b' \"c 'd\" e\\'f", "a=1 b=\"$a\" c", "echo a#b # don't", "sed -i 's/(a)/`b/' /c",
    "echo ${a:-b} ${#c} \"${d%\"e\"}\" ${f:-'g'} \"${h:-'}\"", "echo $((1 << (2 + 3)))", "echo `a \\`b\\``", "echo $(%\n)",
    "echo \"$(%\n)\"", "a \\\n  b", "a 2>&1 >>/b </c", "%\n%", "a && %", "a ||\n%", "a | b &", "! a", "( %\n)", "{ %\n}",
    "if a; then %\nfi", "if a\nthen %\nelif b; then c; else %\nfi >/a", "while a; do %\ndone", "until a; do b; done",
    "for a in b do done; do %\ndone", "for a do b; done", "case $a in\n(b|c) %\n;; *) ;; esac", "case a in b) c\nesac",
    "f() { %\n}", "f ()\n( a )", "cat <<EOF >/a\ndon't (\nEOF", "cat <<-'A B' | tee /a\n\t$(\n\tA B",
    "a <<A <<\\B\n'\nA\n\"\nB", "a=$(cat <<EOF\n)'\nEOF\n)", "a=$(cat <<EOF\nb\nEOF)", "cat <<EOF\na \\\nEOF\n'\nEOF",
    "find . -exec a {} \\;", "echo if fi } { done", "[ a = b ] || exit 1", "exec >/a 2>&1", "if (a) then { b; } fi",
    "a=(b 'c'\n d)", "declare -A a=([b]=c)", "a[1 + 2]=b", "a <(%\n) >(b)", "a <<<'b'", "function f { %\n}", "a &>/b",
    "[[ $a =~ ^(b|c)$ && -n \"$d\" ]]", "[[ a < b ||\n c ]]", "((a << 1))", "for ((a = 0; a < 1; a++)); do %\ndone",
    "echo $'a\\'b'", "time { a; }", "a |& b", "case a in b) c ;& d) ;;& esac", "{ a; } {b}>/c", "echo $[(1)]",
];

/// What is put into them, to break them or to reach the corners of the grammar.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "'", "\"", "`", "\\", "(", ")", "{", "}", " { ", " } ", "[", "]", "$", "$(", "${", "$((", "((", "))", ";", ";;", "&", "&&",
    "|", "<", ">", "<<", "<<EOF", "\nEOF\n", "#", " #", "\n", "\n", " ", "\\\n", "=", "!", "! ", "if ", " then ", "\nfi", "do ",
    "\ndone", "for ", " in ", "case ", "\nesac", "[[ ", " ]]", "time ", "function ", "2", "é", "\t",
];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn sound_command(random: &mut Rng) -> String {
    let template = pick(random, COMMANDS);
    let mut command = String::new();
    for (index, character) in template.char_indices() {
        // The percent sign of `${d%…}` is the shell's own.
        if character == '%' && !template[..index].ends_with('d') {
            command += &sound_command(random);
        } else {
            command.push(character);
        }
    }
    command
}

fn command(random: &mut Rng) -> String {
    let mut command = sound_command(random);
    for _ in 0..pick(random, &[0, 0, 1, 1, 2, 3]) {
        let start = command.floor_char_boundary(random.usize(..=command.len()));
        let end = command.floor_char_boundary(start + pick(random, &[0, 0, 1, 4]));
        command.replace_range(start..end, if random.u8(..4) == 0 { "" } else { pick(random, PIECES) });
    }
    command
}

/// Whether a shell parses a script. With `-n` it runs nothing.
fn parses(shell: &[&str], script: &str) -> Result<bool> {
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-n", "-c", &format!("\n{script}")]).env_remove("BASH_ENV");
    let status = command.stdin(Stdio::null()).stderr(Stdio::null()).status();
    Ok(status.with_context(|| format!("{} is needed", shell[0]))?.success())
}

/// Whether a shell reads a script to its end. It accepts an open here-document, but then also any line after it.
fn reads_whole(shell: &[&str], script: &str) -> Result<bool> {
    Ok(parses(shell, script)? && !parses(shell, &format!("{script}\n)\n"))?)
}

#[test]
#[ignore = "needs bash and dash"]
fn nothing_that_a_shell_accepts_is_denied() -> Result<()> {
    let count = std::env::var("SCRIPTS").map_or(Ok(4_000), |count| count.parse())?;
    let (mut denied, mut refused_in_sample, mut denied_in_sample, mut false_denials) = (0, 0, 0, Vec::new());
    for seed in 0..count {
        let random = &mut Rng::with_seed(seed);
        let before: Vec<_> = (0..random.usize(1..3)).map(|_| command(random)).collect();
        let after: Vec<_> = (0..random.usize(..2)).map(|_| command(random)).collect();
        let (format, gap, shells) =
            pick(random, &[("cloud-config", "", &CLOUD_INIT_SHELLS[..]), ("ignition", "\n", &IGNITION_SHELLS)]);
        let object = json!({
            "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2",
            "kind": "KubeadmConfig",
            "metadata": {},
            "spec": {"format": format, "preKubeadmCommands": before, "postKubeadmCommands": after},
        });
        let (policy, settings) = ("bootstrap-format".into(), Some(json!({"preview": true})));
        let answer = Native.answer(&Case { policy, settings, object: Some(object), ..Case::default() })?;
        let is_denied = answer.message.is_some_and(|message| message.contains("broken-script: "));
        if !is_denied && seed >= SAMPLE {
            continue;
        }

        // A shell runs each command once it has read it, so a fault after kubeadm's does not stop the node.
        let up_to_kubeadm = format!("{}\n{gap}{KUBEADM}\n", before.join("\n"));
        let whole = format!("{up_to_kubeadm}{}\n", after.join("\n"));
        let scripts = &[&whole, &up_to_kubeadm][..=after.len()];
        let mut starts_node = false;
        for (shell, script) in shells.iter().flat_map(|shell| scripts.iter().map(move |script| (shell, script))) {
            starts_node = starts_node || reads_whole(shell, script)?;
        }
        denied += u64::from(is_denied);
        if seed < SAMPLE {
            refused_in_sample += u64::from(!starts_node);
            denied_in_sample += u64::from(is_denied);
        }
        false_denials.extend((is_denied && starts_node).then_some((format, whole)));
    }
    println!("of {count} scripts, the policy denies {denied}");
    println!("of the first {SAMPLE}, the shells refuse {refused_in_sample} and the policy denies {denied_in_sample}");
    let shown = &false_denials[..false_denials.len().min(25)];
    assert!(false_denials.is_empty(), "{} false denials: {shown:#?}", false_denials.len());
    let is_balanced = denied_in_sample * 2 > refused_in_sample && refused_in_sample * 10 < SAMPLE * 9;
    assert!(is_balanced, "the comparison is too one-sided to mean much");
    Ok(())
}
