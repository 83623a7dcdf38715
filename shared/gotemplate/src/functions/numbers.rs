//! Sprig's conversions and arithmetic. A value that is not a number counts as zero, and integers wrap around.

use super::Parameter::{Any, Float, Int, Text};
use super::{Arguments, Function, Outcome, fixed, strings, variadic};
use crate::context::{Context, ITEM_BYTES};
use crate::error::Fault;
use crate::format;
use crate::limits::Limit;
use crate::number::{UNUSUAL_NUMBER, parse_float, parse_integer, truncate};
use crate::value::{IntegerType, ItemType, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["int"], &[Any], |_, args| to_integer(args.get(0)).map(Value::int)),
    fixed(&["int64"], &[Any], |_, args| to_integer(args.get(0)).map(int64)),
    fixed(&["float64"], &[Any], |_, args| to_float(args.get(0)).map(Value::Float)),
    fixed(&["atoi"], &[Text], |_, args| in_radix(args.text(0), 10).map(Value::int)),
    fixed(&["toDecimal"], &[Any], |context, args| in_radix(&format::to_text(context, args.get(0))?, 8).map(int64)),
    variadic(&["add"], &[], Any, |_, args| integers(args, i64::wrapping_add)),
    fixed(&["add1"], &[Any], |_, args| Ok(int64(to_integer(args.get(0))?.wrapping_add(1)))),
    fixed(&["sub"], &[Any, Any], |_, args| integers(args, i64::wrapping_sub)),
    variadic(&["mul"], &[Any], Any, |_, args| integers(args, i64::wrapping_mul)),
    fixed(&["div"], &[Any, Any], |_, args| divide(args, i64::wrapping_div)),
    fixed(&["mod"], &[Any, Any], |_, args| divide(args, i64::wrapping_rem)),
    variadic(&["max", "biggest"], &[Any], Any, |_, args| integers(args, i64::max)),
    variadic(&["min"], &[Any], Any, |_, args| integers(args, i64::min)),
    variadic(&["maxf"], &[Any], Any, |_, args| floats(args, |a, b| std::cmp::max_by(a, b, f64::total_cmp))),
    variadic(&["minf"], &[Any], Any, |_, args| floats(args, |a, b| std::cmp::min_by(a, b, f64::total_cmp))),
    fixed(&["floor"], &[Any], |_, args| Ok(Value::Float(to_float(args.get(0))?.floor()))),
    fixed(&["ceil"], &[Any], |_, args| Ok(Value::Float(to_float(args.get(0))?.ceil()))),
    variadic(&["round"], &[Any, Int], Float, round),
    fixed(&["until"], &[Int], |context, args| {
        let items = progression(context, 0, args.int(0), args.int(0).signum())?;
        context.list(ItemType::Int, items)
    }),
    fixed(&["untilStep"], &[Int, Int, Int], |context, args| {
        let items = progression(context, args.int(0), args.int(1), args.int(2))?;
        context.list(ItemType::Int, items)
    }),
    variadic(&["seq"], &[], Int, sequence),
];

pub(super) const BY_ZERO: &str = "divides by zero, which an unset value counts as too; test the divisor first with if";

fn int64(number: i64) -> Value {
    Value::Integer(IntegerType::Int64, number)
}

pub(super) fn to_integer(value: &Value) -> Result<i64, Fault> {
    match value {
        Value::Integer(_, number) => Ok(*number),
        Value::Float(number) => truncate(*number).ok_or(UNUSUAL_NUMBER),
        Value::Bool(truth) => Ok((*truth).into()),
        Value::Text(text) => {
            let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
            let whole = match text.split_once('.') {
                Some((whole, fraction)) if is_digits(whole.trim_start_matches(['+', '-'])) && is_digits(fraction) => {
                    whole
                }
                _ => text,
            };
            Ok(parse_integer(whole).and_then(|number| number.try_into().ok()).unwrap_or(0))
        }
        _ => Ok(0),
    }
}

pub(super) fn to_float(value: &Value) -> Result<f64, Fault> {
    match value {
        Value::Float(number) => Ok(*number),
        Value::Text(text) => Ok(parse_float(text)?.unwrap_or(0.0)),
        _ => Ok(to_integer(value)? as f64),
    }
}

fn in_radix(text: &str, radix: u32) -> Result<i64, Fault> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match i64::from_str_radix(text, radix) {
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => Err(UNUSUAL_NUMBER),
        result => Ok(result.unwrap_or(0)),
    }
}

fn integers(args: Arguments, combine: fn(i64, i64) -> i64) -> Outcome {
    args.rest(1).iter().try_fold(to_integer(args.get(0))?, |sum, next| Ok(combine(sum, to_integer(next)?))).map(int64)
}

fn floats(args: Arguments, combine: fn(f64, f64) -> f64) -> Outcome {
    args.rest(1)
        .iter()
        .try_fold(to_float(args.get(0))?, |sum, next| Ok(combine(sum, to_float(next)?)))
        .map(Value::Float)
}

fn divide(args: Arguments, divide: fn(i64, i64) -> i64) -> Outcome {
    if to_integer(args.get(1))? == 0 { Err(Fault::fails(BY_ZERO)) } else { integers(args, divide) }
}

/// Rounds up from a fraction of one half, or of the third argument. So a negative number is always rounded down.
fn round(_: &mut Context, args: Arguments) -> Outcome {
    let places = u32::try_from(args.int(1)).ok().and_then(|places| 10_u64.checked_pow(places));
    let scale = places.ok_or(Fault::Unknown("is given a negative or very large number of places"))? as f64;
    let threshold = if let Value::Float(threshold) = args.get(2) { *threshold } else { 0.5 };
    let scaled = to_float(args.get(0))? * scale;
    let rounded = if scaled.fract() >= threshold { scaled.ceil() } else { scaled.floor() };
    if rounded.is_finite() { Ok(Value::Float(rounded / scale)) } else { Err(UNUSUAL_NUMBER) }
}

/// The integers from `start` up to but without `stop`. There are none if `step` leads away from `stop`.
fn progression(context: &mut Context, start: i64, stop: i64, step: i64) -> Result<Vec<Value>, Fault> {
    let mut items = Vec::new();
    let mut next = start;
    while step > 0 && next < stop || step < 0 && next > stop {
        context.spend(1)?;
        Limit::Memory.check(items.len() * ITEM_BYTES)?;
        items.push(Value::int(next));
        next = next.checked_add(step).ok_or(UNUSUAL_NUMBER)?;
    }
    Ok(items)
}

/// Like the shell's `seq`, but it also counts down.
fn sequence(context: &mut Context, args: Arguments) -> Outcome {
    let (first, step, last) = match args.0.len() {
        1 => (1, None, args.int(0)),
        2 => (args.int(0), None, args.int(1)),
        3 => (args.int(0), Some(args.int(1)), args.int(2)),
        _ => return Ok("".into()),
    };
    let direction = if last < first { -1 } else { 1 };
    let stop = last.checked_add(direction).ok_or(UNUSUAL_NUMBER)?;
    let items = progression(context, first, stop, step.unwrap_or(direction))?;
    strings::joined(context, items.iter(), " ", format::print)?.into_value(context)
}
