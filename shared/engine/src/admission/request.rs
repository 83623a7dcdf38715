//! The request, borrowed from the payload. The SDK's `ValidationRequest` copies all of it, and its error repeats it.

use std::borrow::Cow;

use capi_model::{Cursor, RawObject};
use serde::Deserialize;

use crate::Operation;

/// An AdmissionRequest, and the settings that came with it.
pub(super) struct Request<'a> {
    pub(super) kind: GroupVersionKind<'a>,
    pub(super) operation: Operation,
    pub(super) object: Option<RawObject<'a>>,
    pub(super) old_object: Option<RawObject<'a>>,
    pub(super) settings: &'a str,
    // These are still JSON, since most requests are answered without them.
    sub_resource: &'a str,
    namespace: &'a str,
    user_info: &'a str,
    options: &'a str,
}

#[derive(Deserialize)]
pub(super) struct GroupVersionKind<'a> {
    #[serde(borrow, default)]
    pub(super) group: Cow<'a, str>,
    #[serde(borrow)]
    pub(super) version: Cow<'a, str>,
    #[serde(borrow)]
    pub(super) kind: Cow<'a, str>,
}

#[derive(Deserialize)]
struct UserInfo {
    username: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DeleteOptions {
    propagation_policy: Option<String>,
}

impl<'a> Request<'a> {
    /// Reads `{"request": …, "settings": …}`.
    pub(super) fn parse(payload: &'a [u8]) -> Option<Self> {
        let [mut kind, mut operation, mut sub_resource, mut namespace, mut user_info, mut options, mut settings] =
            ["null"; 7];
        let (mut object, mut old_object) = (None, None);
        let mut read_member = |key: &str, cursor: &mut Cursor<'a>| {
            match key {
                "object" => object = optional_object(cursor)?,
                "oldObject" => old_object = optional_object(cursor)?,
                "kind" => kind = cursor.value()?,
                "operation" => operation = cursor.value()?,
                "subResource" => sub_resource = cursor.value()?,
                "namespace" => namespace = cursor.value()?,
                "userInfo" => user_info = cursor.value()?,
                "options" => options = cursor.value()?,
                _ => _ = cursor.value()?,
            }
            Some(())
        };
        Cursor::read_all(simdutf8::basic::from_utf8(payload).ok()?, |cursor| {
            cursor.members(|key, cursor| match key {
                "request" => cursor.members(&mut read_member).map(drop),
                "settings" => cursor.value().map(|text| settings = text),
                _ => cursor.value().map(drop),
            })
        })?;
        let (kind, operation) = (serde_json::from_str(kind).ok()?, serde_json::from_str(operation).ok()?);
        Some(Self { kind, operation, object, old_object, settings, sub_resource, namespace, user_info, options })
    }

    pub(super) fn is_for_subresource(&self) -> bool {
        !matches!(self.sub_resource, "null" | "\"\"")
    }

    pub(super) fn namespace(&self) -> Option<&'a str> {
        serde_json::from_str(self.namespace).ok().filter(|namespace: &&str| !namespace.is_empty())
    }

    pub(super) fn is_foreground_deletion(&self) -> bool {
        serde_json::from_str(self.options)
            .is_ok_and(|options: DeleteOptions| options.propagation_policy.as_deref() == Some("Foreground"))
    }

    pub(super) fn is_anonymous(&self) -> bool {
        serde_json::from_str(self.user_info)
            .ok()
            .and_then(|user: UserInfo| user.username)
            .is_none_or(|name| name.is_empty())
    }
}

fn optional_object<'a>(cursor: &mut Cursor<'a>) -> Option<Option<RawObject<'a>>> {
    if cursor.is_at_mapping() { RawObject::read(cursor).map(Some) } else { (cursor.value()? == "null").then_some(None) }
}
