//! Sprig's arithmetic on floats, which it does in decimal, so that 0.1 and 0.2 add up to 0.3.

use super::Parameter::Any;
use super::numbers::{BY_ZERO, to_float};
use super::{Arguments, Function, Outcome, fixed, variadic};
use crate::context::Context;
use crate::error::Fault;
use crate::format::float;
use crate::number::parse_float;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    variadic(&["addf"], &[], Any, |context, args| decimals(context, args, Decimal::add)),
    fixed(&["add1f"], &[Any], |context, args| {
        decimals(context, Arguments(&[args.get(0).clone(), Value::int(1)]), Decimal::add)
    }),
    variadic(&["subf"], &[Any], Any, |context, args| decimals(context, args, Decimal::subtract)),
    variadic(&["mulf"], &[Any], Any, |context, args| decimals(context, args, Decimal::multiply)),
    variadic(&["divf"], &[Any], Any, |context, args| {
        for divisor in args.rest(1) {
            if to_float(divisor)? == 0.0 {
                return Err(Fault::fails(BY_ZERO));
            }
        }
        decimals(context, args, Decimal::divide)
    }),
];

const TOO_MANY_DIGITS: Fault = Fault::Unknown("meets a number with too many digits");

fn decimals(context: &mut Context, args: Arguments, combine: fn(Decimal, Decimal) -> Option<Decimal>) -> Outcome {
    context.spend(args.0.len() * 2 * float::STEPS)?;
    let mut result = Decimal::of(args.get(0))?;
    for next in args.rest(1) {
        result = combine(result, Decimal::of(next)?).ok_or(TOO_MANY_DIGITS)?;
    }
    parse_float(&format!("{}e{}", result.units, result.exponent))?.map(Value::Float).ok_or(TOO_MANY_DIGITS)
}

/// `units` times ten to the power of `exponent`. An operation gives `None` if the units would overflow.
#[derive(Clone, Copy)]
struct Decimal {
    units: i128,
    exponent: i32,
}

impl Decimal {
    fn of(value: &Value) -> Result<Self, Fault> {
        let number = to_float(value)?;
        let float::Digits { digits, exponent } = float::Digits::shortest(number);
        // Sprig's decimal library may choose other digits than Go does for the longest numbers.
        let units =
            digits.parse::<i64>().ok().filter(|_| digits.len() <= 15 && exponent.abs() < 20).ok_or(TOO_MANY_DIGITS)?;
        Ok(Self {
            units: (if number < 0.0 { -units } else { units }).into(),
            exponent: exponent + 1 - digits.len() as i32,
        })
    }

    /// The units for an exponent that is no larger than this number's own.
    fn units_at(self, exponent: i32) -> Option<i128> {
        self.units.checked_mul(10_i128.checked_pow(self.exponent.abs_diff(exponent))?)
    }

    fn add(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent);
        Some(Self { units: self.units_at(exponent)?.checked_add(other.units_at(exponent)?)?, exponent })
    }

    fn subtract(self, other: Self) -> Option<Self> {
        self.add(Self { units: -other.units, ..other })
    }

    fn multiply(self, other: Self) -> Option<Self> {
        Some(Self { units: self.units.checked_mul(other.units)?, exponent: self.exponent + other.exponent })
    }

    /// Rounds to 16 places, and a half away from zero.
    fn divide(self, other: Self) -> Option<Self> {
        const PLACES: i32 = 16;
        let dividend = Self { exponent: self.exponent + PLACES, ..self };
        let exponent = dividend.exponent.min(other.exponent);
        let (dividend, divisor) = (dividend.units_at(exponent)?, other.units_at(exponent)?);
        let doubled = dividend.checked_mul(2)?.checked_div(divisor)?;
        Some(Self { units: doubled / 2 + doubled % 2, exponent: -PLACES })
    }
}
