//! Sprig's functions that choose between values, or ask about their types.

use super::Parameter::{Any, Bool, Text};
use super::{Arguments, Body, Function, Outcome, comparison, fixed, variadic};
use crate::context::Context;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["empty"], &[Any], |context, args| Ok((!context.is_true(args.get(0))).into())),
    variadic(&["default"], &[Any], Any, |context, args| {
        Ok(args.get(usize::from(context.is_true(args.get(1)))).clone())
    }),
    fixed(&["ternary"], &[Any, Any, Bool], |context, args| {
        Ok(args.get(usize::from(!context.is_true(args.get(2)))).clone())
    }),
    variadic(&["all"], &[], Any, |context, args| Ok(args.0.iter().all(|value| context.is_true(value)).into())),
    variadic(&["any"], &[], Any, |context, args| Ok(args.0.iter().any(|value| context.is_true(value)).into())),
    variadic(&["coalesce"], &[], Any, |context, args| {
        Ok(args.0.iter().find(|value| context.is_true(value)).cloned().unwrap_or(Value::Null))
    }),
    Function { names: &["fail"], parameters: &[Text], rest: None, body: Body::Fail },
    fixed(&["kindOf"], &[Any], |_, args| Ok(kind(args.get(0)).into())),
    fixed(&["kindIs"], &[Text, Any], |_, args| Ok((args.text(0) == kind(args.get(1))).into())),
    fixed(&["typeOf"], &[Any], |_, args| Ok(args.get(0).go_type().into())),
    fixed(&["typeIs"], &[Text, Any], |_, args| Ok((args.text(0) == args.get(1).go_type()).into())),
    fixed(&["typeIsLike"], &[Text, Any], type_is_like),
    fixed(&["deepEqual"], &[Any, Any], |context, args| {
        comparison::deep_equal(context, args.get(0), args.get(1), 0).map(Value::Bool)
    }),
];

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Absent | Value::Null => "invalid",
        Value::List(_) => "slice",
        Value::Map(_) => "map",
        Value::Version(_) => "ptr",
        _ => value.go_type(),
    }
}

fn type_is_like(_: &mut Context, args: Arguments) -> Outcome {
    let name = args.get(1).go_type();
    Ok((name == args.text(0) || name.strip_prefix('*') == Some(args.text(0))).into())
}
