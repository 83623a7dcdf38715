//! Go's comparisons, and the deep equality that Sprig's list functions use.

use std::cmp::Ordering;
use std::rc::Rc;

use super::Parameter::Any;
use super::{Arguments, Function, Outcome, fixed, variadic};
use crate::context::Context;
use crate::error::Fault;
use crate::limits::Limit;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    variadic(&["eq"], &[Any, Any], Any, equals_any),
    fixed(&["ne"], &[Any, Any], |_, args| Ok((!equal(args.get(0), args.get(1))?).into())),
    fixed(&["gt"], &[Any, Any], |_, args| Ok(order(args)?.is_gt().into())),
    fixed(&["ge"], &[Any, Any], |_, args| Ok(order(args)?.is_ge().into())),
    fixed(&["lt"], &[Any, Any], |_, args| Ok(order(args)?.is_lt().into())),
    fixed(&["le"], &[Any, Any], |_, args| Ok(order(args)?.is_le().into())),
];

fn equals_any(_: &mut Context, args: Arguments) -> Outcome {
    for other in args.rest(1) {
        if equal(args.get(0), other)? {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

fn equal(left: &Value, right: &Value) -> Result<bool, Fault> {
    let is_nil = |value: &Value| match value {
        Value::List(list) => list.is_nil,
        Value::Map(map) => map.is_nil,
        _ => value.is_nil(),
    };
    match (left, right) {
        _ if left.is_nil() || right.is_nil() => Ok(is_nil(left) && is_nil(right)),
        (Value::List(_), Value::List(_)) | (Value::Map(_), Value::Map(_)) if is_nil(left) || is_nil(right) => {
            Ok(is_nil(left) && is_nil(right))
        }
        (Value::Bool(left), Value::Bool(right)) => Ok(left == right),
        (Value::Version(left), Value::Version(right)) => Ok(Rc::ptr_eq(left, right)),
        _ => compare(left, right).map(Ordering::is_eq),
    }
}

fn order(args: Arguments) -> Result<Ordering, Fault> {
    match (0..2).find(|&index| !matches!(args.get(index), Value::Integer(..) | Value::Float(_) | Value::Text(_))) {
        Some(index) => Err(Fault::Argument { index, wanted: "a number or a string" }),
        None => compare(args.get(0), args.get(1)),
    }
}

fn compare(left: &Value, right: &Value) -> Result<Ordering, Fault> {
    let advice = match (left, right) {
        (Value::Integer(_, left), Value::Integer(_, right)) => return Ok(left.cmp(right)),
        (Value::Float(left), Value::Float(right)) => return Ok(left.partial_cmp(right).unwrap_or(Ordering::Equal)),
        (Value::Text(left), Value::Text(right)) => return Ok(left.cmp(right)),
        (Value::Float(_), Value::Integer(..)) | (Value::Integer(..), Value::Float(_)) => {
            "every number in a variable is a float64, so convert it with int, or write the other like 1.0"
        }
        (Value::List(_) | Value::Map(_), _) | (_, Value::List(_) | Value::Map(_)) => "use empty or deepEqual instead",
        _ => "give both the same type",
    };
    Err(Fault::fails(format!("cannot compare {} with {}; {advice}", left.description(), right.description())))
}

/// Go's `reflect.DeepEqual`, for which values of different types always differ.
pub(super) fn deep_equal(context: &mut Context, left: &Value, right: &Value, depth: usize) -> Result<bool, Fault> {
    Limit::ValueDepth.check(depth)?;
    context.spend(1)?;
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => same_text(context, left, right),
        (Value::Version(left), Value::Version(right)) => same_text(context, &left.original, &right.original),
        _ if left.go_type() != right.go_type() => Ok(false),
        (Value::List(left), Value::List(right)) => {
            if left.is_nil != right.is_nil || left.len() != right.len() {
                return Ok(false);
            }
            for (left, right) in context.items(left)?.iter().zip(context.items(right)?.iter()) {
                if !deep_equal(context, left, right, depth + 1)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        (Value::Map(left_map), Value::Map(right_map)) => {
            let (left, right) = (context.entries(left_map), context.entries(right_map));
            if left_map.is_nil != right_map.is_nil || left.len() != right.len() {
                return Ok(false);
            }
            for ((left_key, left), (right_key, right)) in left.iter().zip(right.iter()) {
                if !same_text(context, left_key, right_key)? || !deep_equal(context, left, right, depth + 1)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        _ => equal(left, right),
    }
}

fn same_text(context: &mut Context, left: &str, right: &str) -> Result<bool, Fault> {
    context.spend_on_bytes(left.len().min(right.len()) / 2)?;
    Ok(left == right)
}
