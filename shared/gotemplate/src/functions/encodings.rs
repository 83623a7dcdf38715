//! Sprig's encodings and checksums.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::Parameter::Text;
use super::{Arguments, Function, Outcome, fixed};
use crate::context::Context;
use crate::error::Fault;

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["b64enc"], &[Text], |context, args| context.text(&STANDARD.encode(args.text(0)))),
    fixed(&["b64dec"], &[Text], decode),
    fixed(&["sha256sum"], &[Text], |context, args| {
        context.spend(50 + args.text(0).len() / 2)?;
        context.text(&format!("{:x}", Sha256::digest(args.text(0))))
    }),
    fixed(&["adler32sum"], &[Text], adler32),
];

/// On bad input, Sprig returns the text of Go's error as if it were the result.
fn decode(context: &mut Context, args: Arguments) -> Outcome {
    let encoded: Vec<u8> = args.text(0).bytes().filter(|byte| !matches!(byte, b'\r' | b'\n')).collect();
    let text = STANDARD.decode(encoded).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    context.text(&text.ok_or(Fault::Unknown("is given something other than text in canonical base64"))?)
}

fn adler32(context: &mut Context, args: Arguments) -> Outcome {
    const MODULUS: u32 = 65521;
    let (low, high) = args.text(0).bytes().fold((1, 0), |(low, high), byte| {
        let low = (low + u32::from(byte)) % MODULUS;
        (low, (high + low) % MODULUS)
    });
    context.text(&(high << 16 | low).to_string())
}
