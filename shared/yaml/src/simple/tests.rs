//! The short cut against libyaml, on generated documents and on damaged copies of them.

use fastrand::Rng;

use super::*;
use crate::Limits;
use crate::mapping::Repeats;

const USUAL: &[&str] =
    &["a", "name", "b c", "1", "0644", "x:y", "a#b", "/p/q", "--flag=1", ":2112", "\"q r\"", "'s: #'"];
const ODD: &[&str] = &[
    "", " ", "  ", "\n", "\n\n", "\n ", " \n", "#", " #c", "\n# c\n", ":", ": ", " :", "-", "- ", "?", "? ", "\"", "'",
    "''", "\\", "|", "|-", "|+", "|2", ">", "{}", "[]", "{", "]", ",", "&x ", "*x", "!t ", "%", "@", "---", "\n---\n",
    "...", "\n...\n", "<<", "~", "on", ".inf", "\t", "\r", "ä",
];

fn pick(rng: &mut Rng, words: &[&'static str]) -> &'static str {
    words[rng.usize(..words.len())]
}

fn write_collection(rng: &mut Rng, text: &mut String, indent: usize, depth: usize, continues_line: bool) {
    let is_list = rng.u8(..3) == 0;
    for index in 0..rng.usize(1..4) {
        if index > 0 || !continues_line {
            *text += &" ".repeat(indent);
        }
        *text += &if is_list { "-".into() } else { format!("{}{}:", pick(rng, USUAL), ["", "1"][index % 2]) };
        match rng.u8(..if depth < 4 { 10 } else { 6 }) {
            0 => *text += pick(rng, &["\n", " # c\n", " {}\n", " []\n", "\n\n"]),
            1 | 2 => {
                *text += pick(rng, &[" |\n", " |-\n"]);
                let margin = " ".repeat(indent + rng.usize(1..4));
                *text += &format!("{margin}first: line\n");
                for _ in 0..rng.usize(..4) {
                    *text +=
                        &format!("{}{}\n", &margin[rng.usize(..8) / 7..], pick(rng, &["", " ", "# c", " - x", "y"]));
                }
            }
            3..6 => *text += &format!(" {}{}\n", pick(rng, USUAL), pick(rng, &["", "", " ", " # c"])),
            6 if is_list => {
                text.push(' ');
                write_collection(rng, text, indent + 2, depth + 1, true);
            }
            _ => {
                text.push('\n');
                let indent = indent + rng.usize(..4);
                write_collection(rng, text, indent, depth + 1, false);
            }
        }
    }
}

fn damage(rng: &mut Rng, text: &mut String) {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let end = text.floor_char_boundary(start + [0, 0, 1, 2, text.len()][rng.usize(..5)]);
    text.replace_range(start..end, pick(rng, ODD));
}

#[test]
fn whatever_the_short_cut_reads_libyaml_reads_alike() {
    let (mut rng, mut read) = (Rng::with_seed(1), 0);
    for round in 0..60_000 {
        let mut text = String::from(pick(&mut rng, &["", "", "---\n", "# c\n"]));
        write_collection(&mut rng, &mut text, round % 5 / 4, 0, false);
        (0..round % 3).for_each(|_| damage(&mut rng, &mut text));
        let dialect = if rng.bool() { Dialect::GoYaml2 } else { Dialect::GoYaml3 };
        let repeats = if rng.bool() { Repeats::Refused } else { Repeats::LastWins };
        let mut loader = Loader { dialect, repeats, limits: Limits { depth: 4, alias_bytes: 99 }, alias_bytes: 0 };
        if let Some(ours) = document(&loader, &text, 7) {
            let theirs =
                loader.load_with_libyaml(&text, 7).unwrap_or_else(|error| panic!("{text:?}: {error:?}")).unwrap();
            assert_eq!(format!("{ours:?}"), format!("{:?}", theirs.root), "{text:?}");
            assert_eq!((theirs.refusal, theirs.end), (None, 7 + text.len()), "{text:?}");
            read += 1;
        }
    }
    assert!(read > 10_000, "only {read} documents took the short cut");
}
