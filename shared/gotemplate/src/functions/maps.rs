//! Sprig's functions on maps. `set`, `unset` and the merges change their first argument in place.

use std::rc::Rc;

use super::Parameter::{self, Any, Text};
use super::lists::shuffled;
use super::{Arguments, Function, Outcome, fixed, variadic};
use crate::context::{Context, ITEM_BYTES};
use crate::error::Fault;
use crate::format;
use crate::limits::Limit;
use crate::value::{Entries, ItemType, Map, Value, position, put};

const MAP: Parameter = Parameter::Map;

pub(super) const FUNCTIONS: &[Function] = &[
    variadic(&["dict"], &[], Any, dict),
    fixed(&["get"], &[MAP, Text], |context, args| {
        Ok(context.look_up(args.map(0)?, args.text(1))?.unwrap_or_else(|| "".into()))
    }),
    fixed(&["hasKey"], &[MAP, Text], |context, args| Ok(context.look_up(args.map(0)?, args.text(1))?.is_some().into())),
    fixed(&["set"], &[MAP, Text, Any], set),
    fixed(&["unset"], &[MAP, Text], |context, args| {
        context.change(args.map(0)?, args.text(1), None).map(|()| args.get(0).clone())
    }),
    variadic(&["keys"], &[], MAP, keys),
    fixed(&["values"], &[MAP], |context, args| {
        let values = context.entries(args.map(0)?).iter().map(|(_, value)| value.clone()).collect();
        Ok(shuffled(context.list(ItemType::Any, values)?, true))
    }),
    variadic(&["pick"], &[MAP], Text, pick),
    variadic(&["omit"], &[MAP], Text, omit),
    variadic(&["pluck"], &[Text], MAP, pluck),
    variadic(&["dig"], &[Any, Any, Any], Any, dig),
    variadic(&["merge", "mustMerge"], &[MAP], MAP, |context, args| merge(context, args, false)),
    variadic(&["mergeOverwrite", "mustMergeOverwrite"], &[MAP], MAP, |context, args| merge(context, args, true)),
    fixed(&["deepCopy", "mustDeepCopy"], &[Any], |context, args| match args.get(0) {
        Value::Null => Err(Fault::Argument { index: 0, wanted: "a value" }),
        value => deep_copy(context, value, 0),
    }),
];

fn dict(context: &mut Context, args: Arguments) -> Outcome {
    let mut entries = Entries::new();
    for pair in args.0.chunks(2) {
        context.spend(1 + entries.len() / 32)?;
        let key = format::to_text(context, Arguments(pair).get(0))?;
        put(&mut entries, key, pair.get(1).cloned().unwrap_or_else(|| "".into()));
    }
    context.map(ItemType::Any, entries)
}

fn set(context: &mut Context, args: Arguments) -> Outcome {
    let map = args.map(0)?;
    if map.is_nil {
        return Err(Fault::fails(
            "cannot change a map that is not set; give it a fallback, as in (.labels | default dict)",
        ));
    }
    context.change(map, args.text(1), Some(args.get(2).clone()))?;
    Ok(args.get(0).clone())
}

fn keys(context: &mut Context, args: Arguments) -> Outcome {
    let mut keys = Vec::new();
    let mut is_shuffled = false;
    for index in 0..args.0.len() {
        let entries = context.entries(args.map(index)?);
        Limit::Memory.check((keys.len() + entries.len()).saturating_mul(ITEM_BYTES))?;
        keys.extend(entries.iter().map(|(key, _)| Value::Text(key.clone())));
        is_shuffled |= entries.len() > 1;
    }
    Ok(shuffled(context.list(ItemType::Text, keys)?, is_shuffled))
}

fn pick(context: &mut Context, args: Arguments) -> Outcome {
    let mut entries = Entries::new();
    for index in 1..args.0.len() {
        context.spend(2 + entries.len() / 32)?;
        if let (Some(value), Value::Text(key)) = (context.look_up(args.map(0)?, args.text(index))?, args.get(index)) {
            put(&mut entries, key.clone(), value);
        }
    }
    context.map(ItemType::Any, entries)
}

fn omit(context: &mut Context, args: Arguments) -> Outcome {
    let mut entries = Entries::clone(&context.entries(args.map(0)?));
    for index in 1..args.0.len() {
        context.spend(2 + entries.len() / 32)?;
        if let Ok(found) = position(&entries, args.text(index)) {
            entries.remove(found);
        }
    }
    context.map(ItemType::Any, entries)
}

fn pluck(context: &mut Context, args: Arguments) -> Outcome {
    let mut found = Vec::new();
    for index in 1..args.0.len() {
        context.spend_on_bytes(args.text(0).len())?;
        found.extend(context.look_up(args.map(index)?, args.text(0))?);
    }
    context.list(ItemType::Any, found)
}

/// The arguments are the keys, then a fallback, then the map.
fn dig(context: &mut Context, args: Arguments) -> Outcome {
    let fallback = args.0.len().saturating_sub(2);
    if let Some(index) = (0..fallback).find(|&index| !matches!(args.get(index), Value::Text(_))) {
        return Err(Fault::Argument { index, wanted: Text.description() });
    }
    let mut value = args.get(fallback + 1).clone();
    for index in 0..fallback {
        let found = match &value {
            Value::Map(map) if map.item_type == ItemType::Any => context.look_up(map, args.text(index))?,
            _ if index == 0 => return Err(Fault::Argument { index: fallback + 1, wanted: MAP.description() }),
            _ => return Err(Fault::fails(format!("finds no map under key {index}; give it fewer keys"))),
        };
        let Some(found) = found else { return Ok(args.get(fallback).clone()) };
        value = found;
    }
    Ok(value)
}

fn merge(context: &mut Context, args: Arguments, overwrites: bool) -> Outcome {
    let mut target = args.get(0).clone();
    for index in 1..args.0.len() {
        let source = args.map(index)?;
        if matches!(&target, Value::Map(map) if map.is_nil) && !source.is_nil {
            target = context.map(ItemType::Any, Entries::new())?;
        }
        if let Value::Map(target) = &target {
            Merge { overwrites, met: Vec::new() }.maps(context, target, source, 0)?;
        }
    }
    Ok(target)
}

/// The merging of one source into a target.
struct Merge {
    overwrites: bool,
    /// The maps that were met so far, and whether each may have been changed.
    met: Vec<(Rc<Map>, bool)>,
}

impl Merge {
    /// Go takes the keys in a random order, which shows if a map that is changed is also met elsewhere.
    fn meet(&mut self, context: &mut Context, map: &Rc<Map>, changes: bool) -> Result<(), Fault> {
        context.spend(1 + self.met.len() / 8)?;
        if self.met.iter().any(|(other, is_changed)| (changes || *is_changed) && Rc::ptr_eq(other, map)) {
            return Err(Fault::Unknown("meets the same map twice"));
        }
        self.met.push((map.clone(), changes));
        Ok(())
    }

    fn maps(&mut self, context: &mut Context, target: &Rc<Map>, source: &Rc<Map>, depth: usize) -> Result<(), Fault> {
        Limit::ValueDepth.check(depth)?;
        if target.item_type != ItemType::Any || source.item_type != ItemType::Any {
            return Err(Fault::Unknown("meets a map made by split"));
        }
        self.meet(context, source, false)?;
        self.meet(context, target, true)?;
        for (key, new) in context.entries(source).iter() {
            context.spend(2 + key.len() / 8)?;
            let old = context.look_up(target, key)?.unwrap_or(Value::Null);
            let replaces = match (&old, new) {
                (_, Value::Null) => self.overwrites,
                (Value::Version(_), _) | (_, Value::Version(_)) => return Err(Fault::Unknown("meets a version")),
                (Value::Map(inner_target), Value::Map(inner_source)) if !inner_target.is_nil => {
                    self.maps(context, inner_target, inner_source, depth + 1)?;
                    !context.is_true(&old)
                }
                (Value::Map(inner_target), _) => {
                    self.meet(context, inner_target, false)?;
                    self.overwrites || !context.is_true(&old)
                }
                _ => self.overwrites || !context.is_true(&old),
            };
            if replaces {
                context.change(target, key, Some(new.clone()))?;
            }
        }
        Ok(())
    }
}

fn deep_copy(context: &mut Context, value: &Value, depth: usize) -> Outcome {
    Limit::ValueDepth.check(depth)?;
    match value {
        Value::List(list) if !list.is_nil => {
            let items = context.items(list)?;
            let items = items.iter().map(|item| deep_copy(context, item, depth + 1)).collect::<Result<_, _>>()?;
            let copy = context.list(list.item_type, items)?;
            if let Value::List(copy) = &copy {
                // A copy has the capacity of its original.
                copy.is_sliced.set(list.is_sliced.get());
            }
            Ok(copy)
        }
        Value::Map(map) if !map.is_nil => {
            let mut entries = Entries::clone(&context.entries(map));
            for (_, item) in &mut entries {
                *item = deep_copy(context, item, depth + 1)?;
            }
            context.map(map.item_type, entries)
        }
        Value::Version(_) => Err(Fault::Unknown("meets a version")),
        _ => Ok(value.clone()),
    }
}
