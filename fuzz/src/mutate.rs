//! Changes to a JSON value that leave it JSON, so that nearly every input gets as far as the rules.

use fastrand::Rng;
use serde_json::{Value, json};

/// What tends to break a parser that slices or counts.
const ODD_TEXTS: &[&str] = &[
    "",
    " ",
    "\n",
    "\t",
    "\0",
    "\u{1b}",
    "é",
    "İ",
    "\u{2028}",
    "😀",
    "-",
    "+",
    ".",
    ",",
    ":",
    "/",
    "=",
    "%",
    "*",
    "\\",
    "\"",
    "'",
    "[",
    "{",
    "0",
    "-1",
    "/0",
    "/32",
    "/128",
    "::",
    "255",
    "65535",
    "65536",
    "2147483647",
    "4294967295",
    "1e308",
    "9223372036854775807",
    "18446744073709551615",
    "${A}",
    "{{ a }}",
    "ENC[a]",
];
const ODD_NUMBERS: &[i64] = &[0, 1, -1, 32, 129, 256, 65535, 65536, 1 << 31, (1 << 32) - 1, i64::MAX, i64::MIN];

/// Changes one value at any depth. An object's `apiVersion` and `kind` are seldom changed, since no rule would run.
pub fn mutate(root: &mut Value, random: &mut Rng) {
    let mut pointers = Vec::new();
    collect_pointers(root, "", &mut pointers);
    if random.u8(..16) > 0 {
        pointers.retain(|pointer| !pointer.ends_with("/apiVersion") && !pointer.ends_with("/kind"));
    }
    let (Some(changed), Some(other)) = (random.choice(&pointers), random.choice(&pointers)) else { return };
    let other = root.pointer(other).cloned().unwrap_or_default();
    let Some(value) = root.pointer_mut(changed) else { return };
    let number = ODD_NUMBERS[random.usize(..ODD_NUMBERS.len())];
    match (value, random.u8(..12)) {
        (value, 0) => *value = other,
        (value, 1) => {
            let others = [json!(null), json!(true), json!(number), json!(0.5), json!("${A}"), json!([]), json!({})];
            *value = random.choice(others).unwrap();
        }
        (Value::String(text), 2..6) => *text = with_mutated_bytes(text),
        (Value::String(text), _) => splice(text, random),
        (value @ Value::Number(_), _) => *value = json!(number),
        (Value::Bool(is_on), _) => *is_on = !*is_on,
        (Value::Array(items), 2..9) => items.extend(random.choice(items.clone())),
        (Value::Array(items), _) => drop(items.pop()),
        (Value::Object(members), choice) => {
            let Some((mut key, member)) = random.choice(members.clone()) else { return };
            members.remove(&key);
            splice(&mut key, random);
            members.extend((choice < 7).then_some((key, member)));
        }
        (Value::Null, _) => {}
    }
}

/// libFuzzer's own mutations, which know the dictionary and the texts that the code compares with.
fn with_mutated_bytes(text: &str) -> String {
    let mut bytes = Vec::from(text);
    let room = text.len() + 32;
    bytes.resize(room, 0);
    let length = libfuzzer_sys::fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..length]).into()
}

/// Puts an odd text at some place, or in place of a character, a number or the rest.
fn splice(text: &mut String, random: &mut Rng) {
    let start = text.floor_char_boundary(random.usize(..=text.len()));
    let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let end = text.ceil_char_boundary(start + random.choice([0, 1, digits, text.len()]).unwrap());
    text.replace_range(start..end, ODD_TEXTS[random.usize(..ODD_TEXTS.len())]);
}

fn collect_pointers(value: &Value, pointer: &str, pointers: &mut Vec<String>) {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let members = value.as_object().into_iter().flatten();
    for (step, inner) in items.chain(members.map(|(key, member)| (key.replace('~', "~0").replace('/', "~1"), member))) {
        let pointer = format!("{pointer}/{step}");
        collect_pointers(inner, &pointer, pointers);
        // Texts hold the parsers' input, so they are chosen more often.
        pointers.extend(std::iter::repeat_n(pointer, if inner.is_string() { 3 } else { 1 }));
    }
}
