//! The functions that a template can call. Each file has a table of names and signatures, and then their bodies.

mod builtin;
mod cases;
mod comparison;
mod decimals;
mod defaults;
mod encodings;
mod json;
mod lists;
mod maps;
mod numbers;
mod paths;
mod patterns;
mod strings;
mod versions;

use std::rc::Rc;

use crate::context::Context;
use crate::error::Fault;
use crate::syntax::Dialect;
use crate::value::{List, Map, Value};

type Outcome = Result<Value, Fault>;

pub(crate) struct Function {
    names: &'static [&'static str],
    parameters: &'static [Parameter],
    /// The type of any further arguments.
    rest: Option<Parameter>,
    pub(crate) body: Body,
}

/// The Go type of a parameter.
#[derive(Clone, Copy)]
pub(crate) enum Parameter {
    Any,
    Text,
    Int,
    Float,
    Bool,
    Map,
    Version,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    Run(fn(&mut Context, Arguments) -> Outcome),
    /// `and` and `or`, which evaluate nothing after the first argument with this truth.
    StopAt(bool),
    /// `fail`, whose message depends on how its argument is written.
    Fail,
}

/// Sprig's functions whose results differ from run to run.
const UNPREDICTABLE: Function = variadic(
    &[
        "ago",
        "bcrypt",
        "encryptAES",
        "genCA",
        "genCAWithKey",
        "genPrivateKey",
        "genSelfSignedCert",
        "genSelfSignedCertWithKey",
        "genSignedCert",
        "genSignedCertWithKey",
        "htpasswd",
        "randInt",
        "shuffle",
    ],
    &[],
    Parameter::Any,
    |_, _| Err(Fault::Unknown("gives a different result each time")),
);

/// The rest of Sprig's functions, which parse but are not implemented.
const LACKING: Function = lacking(&[
    "abbrevboth",
    "b32dec",
    "b32enc",
    "buildCustomCert",
    "decryptAES",
    "derivePassword",
    "duration",
    "durationRound",
    "mustDateModify",
    "mustToDate",
    "must_date_modify",
    "sha1sum",
    "sha512sum",
    "toDate",
    "unixEpoch",
    "urlJoin",
    "urlParse",
    "wrap",
    "wrapWith",
]);

static GO: [&[Function]; 2] = [comparison::FUNCTIONS, builtin::FUNCTIONS];

/// The most used come first, since the search is linear.
static SPRIG: [&[Function]; 13] = [
    defaults::FUNCTIONS,
    lists::FUNCTIONS,
    strings::FUNCTIONS,
    versions::FUNCTIONS,
    maps::FUNCTIONS,
    json::FUNCTIONS,
    patterns::FUNCTIONS,
    numbers::FUNCTIONS,
    decimals::FUNCTIONS,
    cases::FUNCTIONS,
    encodings::FUNCTIONS,
    paths::FUNCTIONS,
    &[UNPREDICTABLE, LACKING],
];

pub(crate) fn find(name: &str, dialect: Dialect) -> Option<&'static Function> {
    search(&GO, name).or_else(|| match dialect {
        Dialect::Patch => search(&SPRIG, name),
        Dialect::Naming => search(&[builtin::HIDDEN_BY_SPRIG], name),
    })
}

/// A method of what `semver` returns.
pub(crate) fn version_method(name: &str) -> Option<&'static Function> {
    search(&[versions::METHODS], name)
}

fn search(tables: &[&'static [Function]], name: &str) -> Option<&'static Function> {
    tables.iter().find_map(|table| table.iter().find(|function| function.names.contains(&name)))
}

const fn fixed(
    names: &'static [&'static str],
    parameters: &'static [Parameter],
    run: fn(&mut Context, Arguments) -> Outcome,
) -> Function {
    Function { names, parameters, rest: None, body: Body::Run(run) }
}

const fn variadic(
    names: &'static [&'static str],
    parameters: &'static [Parameter],
    rest: Parameter,
    run: fn(&mut Context, Arguments) -> Outcome,
) -> Function {
    Function { names, parameters, rest: Some(rest), body: Body::Run(run) }
}

const fn lacking(names: &'static [&'static str]) -> Function {
    variadic(names, &[], Parameter::Any, |_, _| Err(Fault::Unknown("is not implemented here")))
}

impl Function {
    pub(crate) fn parameter(&self, index: usize) -> Parameter {
        self.parameters.get(index).copied().or(self.rest).unwrap_or(Parameter::Any)
    }

    pub(crate) fn check_count(&self, count: usize) -> Result<(), Fault> {
        let wanted = self.parameters.len();
        if count == wanted || count > wanted && self.rest.is_some() {
            return Ok(());
        }
        let at_least = if self.rest.is_some() { "at least " } else { "" };
        let plural = if wanted == 1 { "" } else { "s" };
        Err(Fault::fails(format!(
            "takes {at_least}{wanted} argument{plural}, but is given {count}; count a piped value too, \
             and put an inner call in parentheses"
        )))
    }
}

impl Parameter {
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::Text => "a string",
            Self::Int => "an int",
            Self::Float => "a float64",
            Self::Bool => "a boolean",
            Self::Map => "a map",
            Self::Version => "a version",
        }
    }
}

/// A call's arguments. Their number and their declared types are already checked, and an absent value has become null.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a>(pub(crate) &'a [Value]);

impl<'a> Arguments<'a> {
    pub(crate) fn get(self, index: usize) -> &'a Value {
        self.0.get(index).unwrap_or(&Value::Null)
    }

    /// The arguments from `index` on.
    fn rest(self, index: usize) -> &'a [Value] {
        self.0.get(index..).unwrap_or_default()
    }

    fn text(self, index: usize) -> &'a str {
        if let Value::Text(text) = self.get(index) { text } else { "" }
    }

    fn int(self, index: usize) -> i64 {
        if let Value::Integer(_, number) = self.get(index) { *number } else { 0 }
    }

    fn list(self, index: usize) -> Result<&'a Rc<List>, Fault> {
        if let Value::List(list) = self.get(index) {
            Ok(list)
        } else {
            Err(Fault::Argument { index, wanted: "a list" })
        }
    }

    fn map(self, index: usize) -> Result<&'a Rc<Map>, Fault> {
        if let Value::Map(map) = self.get(index) { Ok(map) } else { Err(Fault::Argument { index, wanted: "a map" }) }
    }
}

/// A count or an offset, or `None` if it is negative. One that is too large for this platform stays too large.
fn size(number: i64) -> Option<usize> {
    (number >= 0).then(|| usize::try_from(number).unwrap_or(usize::MAX))
}
