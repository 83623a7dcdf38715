//! Keys and merges.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::scalar::Flaw;
use crate::{Dialect, Entry, Error, Node, Scalar, Typed, Value};

/// Up to this many keys, comparing every pair is cheaper than sorting.
const FEW_KEYS: usize = 8;

/// What becomes of a key that is written twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    Refused,
    LastWins,
}

/// A flaw, and the byte at which it is.
type Flawed = (Flaw, usize);

/// Pairs keys with values, and applies merge keys. A key that JSON cannot hold is noted in `refusal`.
pub(crate) fn entries(
    mut children: impl ExactSizeIterator<Item = Rc<Node>>,
    dialect: Dialect,
    repeats: Repeats,
    refusal: &mut Option<Error>,
) -> Result<Vec<Entry>, Flawed> {
    let (mut entries, mut has_merge) = (Vec::with_capacity(children.len() / 2), false);
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        let scalar = key.scalar().ok_or((Flaw::ComplexKey, key.span.start))?;
        if let Some(flaw) = scalar.flaw() {
            return Err((flaw, key.span.start));
        }
        has_merge |= scalar.is_merge_key();
        entries.push(Entry { key, value });
    }
    let repeated = if has_merge && dialect == Dialect::GoYaml2 {
        // Only go-yaml v3 counts a second merge key as a repeat.
        repeated_among(entries.iter().filter(|entry| !is_merge(entry)))
    } else {
        repeated_key(&entries)
    };
    let mut may_overlap = match repeated {
        Some(entry) if repeats == Repeats::Refused => return Err((Flaw::DuplicateKey, entry.key.span.start)),
        repeated => has_merge || repeated.is_some(),
    };
    if dialect == Dialect::GoYaml2 {
        for entry in &mut entries {
            may_overlap |= rename_for_json(entry, refusal);
        }
    }
    if may_overlap { merged(&entries, dialect) } else { Ok(entries) }
}

/// An entry whose key an earlier entry has too.
pub fn repeated_key(entries: &[Entry]) -> Option<&Entry> {
    if entries.len() > FEW_KEYS {
        return repeated_among(entries.iter());
    }
    let is_repeat = |(index, entry): &(usize, &Entry)| {
        let name = entry.name();
        entries.iter().take(*index).any(|earlier| earlier.name() == name)
    };
    entries.iter().enumerate().skip(1).find(is_repeat).map(|(_, entry)| entry)
}

fn repeated_among<'a>(entries: impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
    let mut sorted: Vec<_> = entries.map(|entry| (entry.name(), entry)).collect();
    // Lengths mostly differ, and are cheaper to compare.
    sorted.sort_by_key(|(name, _)| (name.len(), *name));
    sorted.array_windows().find(|[first, second]| first.0 == second.0).map(|[_, second]| second.1)
}

fn is_merge(entry: &Entry) -> bool {
    entry.key.scalar().is_some_and(Scalar::is_merge_key)
}

/// Gives a key that is no string the name that it has in JSON, and says whether that differs from its spelling.
fn rename_for_json(entry: &mut Entry, refusal: &mut Option<Error>) -> bool {
    let name = match entry.key.typed() {
        None | Some(Typed::Text(_)) => return false,
        Some(Typed::Bool(value)) => value.to_string(),
        Some(Typed::Integer(value)) if i64::try_from(value).is_ok() => value.to_string(),
        Some(Typed::Float(value)) => float_name(value as f32),
        Some(Typed::Null | Typed::Integer(_)) => {
            refusal.get_or_insert_with(|| Flaw::UnusableKey.at(entry.key.span.start));
            return false;
        }
    };
    let differs = name != entry.name();
    if differs {
        let value = Value::Scalar(Scalar::quoted(name.into()));
        entry.key = Rc::new(Node { value, span: entry.key.span.clone(), is_anchored: entry.key.is_anchored });
    }
    differs
}

/// Go's `%g`, which has an exponent of two digits for very large and very small numbers.
fn float_name(value: f32) -> String {
    let scientific = format!("{value:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => value.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific.replace("inf", ".inf"),
    }
}

/// The entries with each key once. Of the mappings in one merge, the first wins.
fn merged(entries: &[Entry], dialect: Dialect) -> Result<Vec<Entry>, Flawed> {
    let mut result = BTreeMap::new();
    for entry in entries {
        if !is_merge(entry) {
            result.insert(entry.name(), entry);
            continue;
        }
        let sources = match &entry.value.value {
            // Go takes no alias of a list. An alias has its anchor's place, which is before the key.
            Value::List(items) if entry.value.span.start > entry.key.span.start => items,
            _ => std::slice::from_ref(&entry.value),
        };
        for source in sources.iter().rev() {
            let Value::Map(inherited) = &source.value else {
                let flaw = source.scalar().and_then(Scalar::flaw);
                return Err(flaw.map_or((Flaw::InvalidMerge, entry.key.span.start), |flaw| (flaw, source.span.start)));
            };
            result.extend(inherited.iter().map(|entry| (entry.name(), entry)));
        }
    }
    if dialect == Dialect::GoYaml3 {
        result.extend(entries.iter().filter(|entry| !is_merge(entry)).map(|entry| (entry.name(), entry)));
    }
    Ok(result.into_values().cloned().collect())
}
