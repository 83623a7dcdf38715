//! Go's own functions, apart from the comparisons.

use super::Parameter::{Any, Text};
use super::{Arguments, Body, Function, Outcome, fixed, size, strings, variadic};
use crate::context::Context;
use crate::error::Fault;
use crate::format::{self, Output};
use crate::unicode;
use crate::value::{IntegerType, ItemType, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    variadic(&["index"], &[Any], Any, index),
    Function { names: &["and"], parameters: &[Any], rest: Some(Any), body: Body::StopAt(false) },
    Function { names: &["or"], parameters: &[Any], rest: Some(Any), body: Body::StopAt(true) },
    fixed(&["not"], &[Any], |context, args| Ok((!context.is_true(args.get(0))).into())),
    fixed(&["len"], &[Any], length),
    variadic(&["printf"], &[Text], Any, |context, args| {
        format::printf(context, args.text(0), args.rest(1))?.into_value(context)
    }),
    variadic(&["print"], &[], Any, |context, args| print(context, args.0)?.into_value(context)),
    variadic(&["println"], &[], Any, print_line),
    variadic(&["html"], &[], Any, |context, args| escape(context, args, html)),
    variadic(&["js"], &[], Any, |context, args| escape(context, args, javascript)),
    variadic(&["urlquery"], &[], Any, |context, args| escape(context, args, query)),
    variadic(&["call"], &[Any], Any, |_, _| {
        Err(Fault::fails("needs a function as a value, and the data has none; remove it"))
    }),
];

pub(super) const HIDDEN_BY_SPRIG: &[Function] = &[variadic(&["slice"], &[Any], Any, slice)];

fn index(context: &mut Context, args: Arguments) -> Outcome {
    let mut item = args.get(0).clone();
    let not_a_collection = Fault::Argument { index: 0, wanted: "a list or a map" };
    if item.is_nil() {
        return Err(not_a_collection);
    }
    for (index, key) in args.0.iter().enumerate().skip(1) {
        let out_of_range = || Fault::fails("is given a position that is out of range; test the length first with len");
        item = match (&item, key) {
            (Value::Map(map), Value::Text(key)) => match context.look_up(map, key)? {
                None if map.item_type == ItemType::Text => "".into(),
                found => found.unwrap_or(Value::Null),
            },
            (Value::Map(_), _) => return Err(Fault::Argument { index, wanted: Text.description() }),
            (Value::List(list), Value::Integer(_, position)) => {
                let items = context.items(list)?;
                size(*position).and_then(|position| items.get(position)).ok_or_else(out_of_range)?.clone()
            }
            (Value::Text(text), Value::Integer(_, position)) => {
                let byte =
                    size(*position).and_then(|position| text.as_bytes().get(position)).ok_or_else(out_of_range)?;
                Value::Integer(IntegerType::Uint8, (*byte).into())
            }
            (Value::List(_) | Value::Text(_), _) => {
                return Err(Fault::Argument { index, wanted: super::Parameter::Int.description() });
            }
            _ if index == 1 => return Err(not_a_collection),
            _ => {
                let found = if item.is_nil() { "nothing" } else { item.description() };
                return Err(Fault::fails(format!(
                    "finds {found} at argument {index}, and cannot go further; test that step first with if"
                )));
            }
        };
    }
    Ok(item)
}

fn length(context: &mut Context, args: Arguments) -> Outcome {
    let length = match args.get(0) {
        Value::Text(text) => text.len(),
        Value::List(list) => list.len(),
        Value::Map(map) => context.entries(map).len(),
        _ => return Err(Fault::Argument { index: 0, wanted: "a list, a map or a string" }),
    };
    Ok(Value::int(length as i64))
}

/// Go's `slice`, which only naming templates have. Their data holds no lists.
fn slice(context: &mut Context, args: Arguments) -> Outcome {
    let text = match args.get(0) {
        Value::Text(text) => text,
        Value::List(_) => return Err(Fault::Unknown("is implemented here only for strings")),
        _ => return Err(Fault::Argument { index: 0, wanted: Text.description() }),
    };
    match args.rest(1) {
        [] => context.text(text),
        [Value::Integer(_, start)] => strings::bytes(context, text, *start, text.len() as i64),
        [Value::Integer(_, start), Value::Integer(_, end)] => strings::bytes(context, text, *start, *end),
        _ => Err(Fault::fails("takes a string and at most two integers; correct the positions")),
    }
}

/// Puts a space between two values only if neither is a string.
fn print(context: &mut Context, values: &[Value]) -> Result<Output, Fault> {
    let mut output = Output::default();
    let mut wants_space = false;
    for value in values {
        let is_text = matches!(value, Value::Text(_));
        output.push(if wants_space && !is_text { " " } else { "" })?;
        format::print(context, &mut output, value)?;
        wants_space = !is_text;
    }
    Ok(output)
}

fn print_line(context: &mut Context, args: Arguments) -> Outcome {
    let mut output = strings::joined(context, args.0.iter(), " ", format::print)?;
    output.push("\n")?;
    output.into_value(context)
}

fn escape(context: &mut Context, args: Arguments, write: fn(&mut Output, char) -> Result<(), Fault>) -> Outcome {
    let values: Vec<_> =
        args.0.iter().map(|value| if value.is_nil() { format::NO_VALUE.into() } else { value.clone() }).collect();
    let text = print(context, &values)?;
    context.spend(text.as_str().len())?;
    let mut output = Output::default();
    text.as_str().chars().try_for_each(|c| write(&mut output, c))?;
    output.into_value(context)
}

fn html(output: &mut Output, c: char) -> Result<(), Fault> {
    match c {
        '<' => output.push("&lt;"),
        '>' => output.push("&gt;"),
        '&' => output.push("&amp;"),
        '"' => output.push("&#34;"),
        '\'' => output.push("&#39;"),
        '\0' => output.push_char(char::REPLACEMENT_CHARACTER),
        _ => output.push_char(c),
    }
}

fn javascript(output: &mut Output, c: char) -> Result<(), Fault> {
    match c {
        '\\' | '\'' | '"' => output.push_char('\\').and_then(|()| output.push_char(c)),
        _ if c == '\x7f' || !"<>&=".contains(c) && unicode::is_printable(c)? => output.push_char(c),
        _ => output.push(&format!("\\u{:04X}", u32::from(c))),
    }
}

fn query(output: &mut Output, c: char) -> Result<(), Fault> {
    match c {
        ' ' => output.push("+"),
        _ if c.is_ascii_alphanumeric() || "-_.~".contains(c) => output.push_char(c),
        _ => c.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| output.push(&format!("%{byte:02X}"))),
    }
}
