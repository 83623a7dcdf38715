//! Sprig's `semver` and `semverCompare`, and the methods of a version.

use std::cmp::Ordering;
use std::rc::Rc;

use super::Parameter::{self, Text};
use super::{Arguments, Function, Outcome, fixed, lacking};
use crate::context::Context;
use crate::error::Fault;
use crate::number::UNUSUAL_NUMBER;
use crate::semver::{self, Version};
use crate::value::{IntegerType, Value};

const VERSION: &[Parameter] = &[Parameter::Version];

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["semverCompare"], &[Text, Text], |context, args| {
        context.spend(args.text(0).len().saturating_mul(1 + args.text(1).len() / 32))?;
        semver::satisfies(&parse(context, args.text(1))?, args.text(0)).map(Value::Bool)
    }),
    fixed(&["semver"], &[Text], |context, args| Ok(Value::Version(Rc::new(parse(context, args.text(0))?)))),
];

pub(super) const METHODS: &[Function] = &[
    fixed(&["Major"], &[], |_, args| number(version(args, 0)?.major)),
    fixed(&["Minor"], &[], |_, args| number(version(args, 0)?.minor)),
    fixed(&["Patch"], &[], |_, args| number(version(args, 0)?.patch)),
    fixed(&["Prerelease"], &[], |context, args| context.text(&version(args, 0)?.prerelease)),
    fixed(&["Metadata"], &[], |context, args| context.text(&version(args, 0)?.metadata)),
    fixed(&["Original"], &[], |context, args| context.text(&version(args, 0)?.original)),
    fixed(&["String"], &[], |context, args| context.text(&version(args, 0)?.to_string())),
    fixed(&["Compare"], VERSION, |_, args| Ok(Value::int(order(args)? as i64))),
    fixed(&["Equal"], VERSION, |_, args| Ok(order(args)?.is_eq().into())),
    fixed(&["LessThan"], VERSION, |_, args| Ok(order(args)?.is_lt().into())),
    fixed(&["LessThanEqual"], VERSION, |_, args| Ok(order(args)?.is_le().into())),
    fixed(&["GreaterThan"], VERSION, |_, args| Ok(order(args)?.is_gt().into())),
    fixed(&["GreaterThanEqual"], VERSION, |_, args| Ok(order(args)?.is_ge().into())),
    lacking(&[
        "IncMajor",
        "IncMinor",
        "IncPatch",
        "MarshalJSON",
        "MarshalText",
        "Scan",
        "SetMetadata",
        "SetPrerelease",
        "UnmarshalJSON",
        "UnmarshalText",
        "Value",
    ]),
];

fn parse(context: &mut Context, text: &str) -> Result<Version, Fault> {
    context.spend(8 + text.len() / 2)?;
    context.allocate(text.len().saturating_mul(2))?;
    Version::parse(text).ok_or(Fault::fails("is given an invalid version; its last argument must be like v1.33.4"))
}

fn version(args: Arguments<'_>, index: usize) -> Result<&Version, Fault> {
    if let Value::Version(version) = args.get(index) { Ok(version) } else { Err(Fault::Unknown("is given no version")) }
}

fn number(part: u64) -> Outcome {
    i64::try_from(part).map(|part| Value::Integer(IntegerType::Uint64, part)).map_err(|_| UNUSUAL_NUMBER)
}

/// How the receiver, which comes last, compares with the argument.
fn order(args: Arguments) -> Result<Ordering, Fault> {
    Ok(version(args, 1)?.compare(version(args, 0)?))
}
