//! Gathering values from anywhere below a field.

use super::path::Step;
use super::{Field, Json, Path, Text};
use crate::budget::Receipt;
use crate::split_at_first;

pub(super) fn collect_scalars(json: &Json<'_>, path: Path, dotted: &'static str, found: &mut Vec<Field<String>>) {
    let (key, rest) = split_at_first(dotted, b'.').unwrap_or((dotted, ""));
    match json {
        Json::List(items, receipt) if receipt.pay_for_items(items.len()) => {
            for (index, item) in items.iter().enumerate() {
                collect_scalars(item, path.clone().then(Step::Index(index)), dotted, found);
            }
        }
        Json::Text(text, receipt) if key.is_empty() && !text.is_empty() && receipt.pay_for_text(text) => {
            found.push(Field { value: Some(text.to_string()), path })
        }
        Json::Integer(number) if key.is_empty() => found.push(Field { value: Some(number.to_string()), path }),
        _ => {
            if let Some(member) = json.get(key).filter(|_| !key.is_empty()) {
                collect_scalars(member, path.then(Step::Key(key)), rest, found);
            }
        }
    }
}

pub(super) fn collect_texts<'a>(
    json: &'a Json<'a>,
    path: Path,
    wanted: &impl Fn(&str) -> bool,
    found: &mut Vec<Text<'a>>,
) {
    // Looking ahead spares building a path for every string that is of no interest.
    match json {
        Json::Text(text, _) if Receipt::default().pay_for_items(1) => found.push(Field { value: Some(text), path }),
        Json::List(items, _) => {
            for (index, item) in items.iter().enumerate().filter(|(_, item)| item.any_text(wanted)) {
                collect_texts(item, path.clone().then(Step::Index(index)), wanted, found);
            }
        }
        Json::Map(members, _) => {
            for (key, value) in members.iter().filter(|(_, value)| value.any_text(wanted)) {
                collect_texts(value, path.clone().then(Step::FoundKey(key.as_ref().into())), wanted, found);
            }
        }
        _ => {}
    }
}
