//! YAML inside a string field.

use std::rc::Rc;

use capi_yaml::{Documents, Error, Limits, Node, Problem};

/// A valid Container Linux Config is 8 levels deep, and the CRD allows it 32 KiB.
const LIMITS: Limits = Limits { depth: 64, alias_bytes: 1 << 20 };
const MAX_BYTES: usize = 256 << 10;

/// The first document, which is all that the controllers read; `None` if there is none.
pub(crate) fn parse(text: &str) -> Result<Option<Rc<Node>>, Error> {
    if text.is_empty() {
        return Ok(None);
    }
    if text.len() > MAX_BYTES {
        return Err(Error { problem: Problem::TooLong(MAX_BYTES), offset: 0 });
    }
    Documents::new(text.strip_prefix('\u{feff}').unwrap_or(text), LIMITS).next().transpose()
}
