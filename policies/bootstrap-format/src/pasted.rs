//! Values that Cluster API pastes into the YAML that it generates, without quotes.

use std::borrow::Cow;

use capi_yaml::{Node, Typed};

use crate::embedded;

/// The string that the generated YAML makes of a value. It drops spaces, quotes and a comment, for example.
pub(crate) fn text(value: &str) -> Cow<'_, str> {
    let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte));
    let read = || read_back(value, |node| Some(node.scalar()?.text().to_owned()));
    if is_plain { value.into() } else { read().map_or(value.into(), Cow::Owned) }
}

/// The whole number that the generated YAML makes of a value, if any.
pub(crate) fn number(value: &str) -> Option<i128> {
    read_back(value, |node| if let Typed::Integer(number) = node.typed()? { Some(number) } else { None })
}

fn read_back<T>(value: &str, read: impl FnOnce(&Node) -> Option<T>) -> Option<T> {
    read(embedded::parse(&["key: ", value].concat()).ok()??.get("key")?)
}
