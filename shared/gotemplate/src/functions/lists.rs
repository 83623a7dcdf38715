//! Sprig's functions on lists. Their `must` forms fail in the same cases.

use std::rc::Rc;

use super::Parameter::{Any, Int};
use super::comparison::deep_equal;
use super::{Arguments, Function, Outcome, fixed, numbers, size, variadic};
use crate::context::{Context, ITEM_BYTES};
use crate::error::Fault;
use crate::format;
use crate::limits::Limit;
use crate::value::{ItemType, List, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    variadic(&["list", "tuple"], &[], Any, |context, args| context.list(ItemType::Any, args.0.to_vec())),
    variadic(&["concat"], &[], Any, concat),
    fixed(&["sortAlpha"], &[Any], sort),
    fixed(&["uniq", "mustUniq"], &[Any], |context, args| {
        filter(context, args, |context, item, kept| Ok(!contains(context, kept, item)?))
    }),
    fixed(&["has", "mustHas"], &[Any, Any], has),
    fixed(&["append", "push", "mustAppend", "mustPush"], &[Any, Any], |context, args| {
        rearrange(context, args, |items| items.push(args.get(1).clone()))
    }),
    fixed(&["prepend", "mustPrepend"], &[Any, Any], |context, args| {
        rearrange(context, args, |items| items.insert(0, args.get(1).clone()))
    }),
    fixed(&["reverse", "mustReverse"], &[Any], |context, args| rearrange(context, args, |items| items.reverse())),
    fixed(&["first", "mustFirst"], &[Any], |context, args| {
        Ok(context.items(args.list(0)?)?.first().cloned().unwrap_or(Value::Null))
    }),
    fixed(&["last", "mustLast"], &[Any], |context, args| {
        Ok(context.items(args.list(0)?)?.last().cloned().unwrap_or(Value::Null))
    }),
    fixed(&["rest", "mustRest"], &[Any], |context, args| all_but_one(context, args, <[Value]>::split_first)),
    fixed(&["initial", "mustInitial"], &[Any], |context, args| all_but_one(context, args, <[Value]>::split_last)),
    fixed(&["compact", "mustCompact"], &[Any], |context, args| {
        filter(context, args, |context, item, _| Ok(context.is_true(item)))
    }),
    variadic(&["without", "mustWithout"], &[Any], Any, |context, args| {
        filter(context, args, |context, item, _| Ok(!contains(context, args.rest(1), item)?))
    }),
    variadic(&["slice", "mustSlice"], &[Any], Any, slice),
    fixed(&["chunk", "mustChunk"], &[Int, Any], chunk),
    fixed(&["toStrings"], &[Any], to_strings),
];

/// Marks a new list as having a random order in Go, which only matters with two items or more.
pub(super) fn shuffled(list: Value, is_shuffled: bool) -> Value {
    if let Value::List(list) = &list {
        list.is_shuffled.set(is_shuffled && list.len() > 1);
    }
    list
}

/// The items, for a use that does not depend on their order, or that hands the doubt on with [`shuffled`].
fn in_any_order(list: &List) -> Rc<[Value]> {
    list.items.borrow().clone()
}

fn contains(context: &mut Context, items: &[Value], wanted: &Value) -> Result<bool, Fault> {
    for item in items {
        if deep_equal(context, item, wanted, 0)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has(context: &mut Context, args: Arguments) -> Outcome {
    Ok((!args.get(1).is_nil() && contains(context, &in_any_order(args.list(1)?), args.get(0))?).into())
}

fn concat(context: &mut Context, args: Arguments) -> Outcome {
    let mut items = Vec::new();
    let mut is_shuffled = false;
    for index in 0..args.0.len() {
        let list = args.list(index)?;
        Limit::Memory.check((items.len() + list.len()).saturating_mul(ITEM_BYTES))?;
        items.extend_from_slice(&in_any_order(list));
        is_shuffled |= list.is_shuffled.get();
    }
    if items.is_empty() {
        return Ok(Value::nil_list(ItemType::Any));
    }
    Ok(shuffled(context.list(ItemType::Any, items)?, is_shuffled))
}

fn rearrange(context: &mut Context, args: Arguments, change: impl FnOnce(&mut Vec<Value>)) -> Outcome {
    let list = args.list(0)?;
    let mut items = in_any_order(list).to_vec();
    change(&mut items);
    Ok(shuffled(context.list(ItemType::Any, items)?, list.is_shuffled.get()))
}

/// Keeps the items that `keep` accepts. It is also given those that were kept so far.
fn filter(
    context: &mut Context,
    args: Arguments,
    keep: impl Fn(&mut Context, &Value, &[Value]) -> Result<bool, Fault>,
) -> Outcome {
    let list = args.list(0)?;
    context.spend(list.len())?;
    let mut items = in_any_order(list);
    if list.is_shuffled.get() && !items.iter().all(|item| matches!(item, Value::Text(_))) {
        // Equal values may still be told apart, so it matters which of them comes first.
        items = context.items(list)?;
    }
    let mut kept = Vec::new();
    for item in items.iter() {
        if keep(context, item, &kept)? {
            kept.push(item.clone());
        }
    }
    Ok(shuffled(context.list(ItemType::Any, kept)?, list.is_shuffled.get()))
}

type Split = fn(&[Value]) -> Option<(&Value, &[Value])>;

fn all_but_one(context: &mut Context, args: Arguments, split: Split) -> Outcome {
    match split(&context.items(args.list(0)?)?) {
        Some((_, others)) => context.list(ItemType::Any, others.to_vec()),
        None => Ok(Value::nil_list(ItemType::Any)),
    }
}

fn slice(context: &mut Context, args: Arguments) -> Outcome {
    let list = args.list(0)?;
    let items = context.items(list)?;
    if items.is_empty() {
        return Ok(Value::Null);
    }
    let start = size(numbers::to_integer(args.get(1))?);
    let end = args.0.get(2).map_or(Ok(Some(items.len())), |end| numbers::to_integer(end).map(size))?;
    let out_of_range = || Fault::fails("is given positions that are out of range; test the length first with len");
    let (start, end) = start.zip(end).filter(|(start, end)| start <= end).ok_or_else(out_of_range)?;
    let Some(part) = items.get(start..end) else {
        // Go allows an end up to the list's capacity. Growing a list never leaves it more room than this.
        let is_beyond_capacity =
            list.item_type == ItemType::Any && !list.is_sliced.get() && end > items.len() * 5 / 2 + 1;
        return Err(if is_beyond_capacity { out_of_range() } else { Fault::Unknown("reaches past the end of a list") });
    };
    let result = context.list(list.item_type, part.to_vec())?;
    if let Value::List(part) = &result {
        part.is_sliced.set(true);
    }
    if list.item_type == ItemType::Text {
        list.is_sliced.set(true);
    }
    Ok(result)
}

fn chunk(context: &mut Context, args: Arguments) -> Outcome {
    let items = context.items(args.list(1)?)?;
    let length = size(args.int(0)).filter(|&length| length > 0).ok_or(Fault::Unknown("is given a size below one"))?;
    let chunks = items.chunks(length).map(|chunk| context.list(ItemType::Any, chunk.to_vec()));
    let chunks = chunks.collect::<Result<_, _>>()?;
    context.list(ItemType::List, chunks)
}

/// A list's items as strings, without its nulls. Any other value counts as a list of one.
fn to_strings(context: &mut Context, args: Arguments) -> Outcome {
    let (items, is_shuffled) = match args.get(0) {
        Value::List(list) if list.item_type == ItemType::Text => return Ok(args.get(0).clone()),
        Value::List(list) => (in_any_order(list), list.is_shuffled.get()),
        other => ([other.clone()].into(), false),
    };
    context.spend(items.len())?;
    let texts = items.iter().filter(|item| !item.is_nil()).map(|item| format::to_text(context, item).map(Value::Text));
    let texts = texts.collect::<Result<_, _>>()?;
    Ok(shuffled(context.list(ItemType::Text, texts)?, is_shuffled))
}

/// Sorts a list of strings in place, as Sprig does, and a copy of any other list.
fn sort(context: &mut Context, args: Arguments) -> Outcome {
    if args.get(0).is_nil() {
        return context.list(ItemType::Text, vec!["<nil>".into()]);
    }
    let result = to_strings(context, args)?;
    let Value::List(list) = &result else { return Ok(result) };
    if list.is_sliced.get() {
        return Err(Fault::Unknown("changes a list of strings that shares its items with another, because of slice"));
    }
    let items = in_any_order(list);
    let mut texts: Vec<_> =
        items.iter().filter_map(|item| if let Value::Text(text) = item { Some(text) } else { None }).collect();
    let rounds = texts.len().checked_ilog2().unwrap_or(0) as usize + 1;
    context.spend(texts.iter().fold(0_usize, |sum, text| sum.saturating_add((1 + text.len() / 32) * rounds)))?;
    texts.sort_unstable();
    list.items.replace(texts.into_iter().cloned().map(Value::Text).collect());
    list.is_shuffled.set(false);
    Ok(result)
}
