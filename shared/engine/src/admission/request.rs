//! The request, borrowed from the payload. The SDK's `ValidationRequest` copies all of it, and its error repeats it.

use std::borrow::Cow;

use capi_model::RawObject;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Operation;

#[derive(Deserialize)]
pub(super) struct Payload<'a> {
    #[serde(borrow)]
    pub(super) request: Request<'a>,
    pub(super) settings: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request<'a> {
    #[serde(borrow)]
    pub(super) kind: GroupVersionKind<'a>,
    pub(super) operation: Operation,
    pub(super) object: Option<RawObject<'a>>,
    pub(super) old_object: Option<RawObject<'a>>,
    sub_resource: Option<String>,
    namespace: Option<String>,
    user_info: Option<UserInfo>,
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

impl Request<'_> {
    pub(super) fn is_for_subresource(&self) -> bool {
        filled(&self.sub_resource).is_some()
    }

    pub(super) fn namespace(&self) -> Option<&str> {
        filled(&self.namespace)
    }

    pub(super) fn is_anonymous(&self) -> bool {
        self.user_info.as_ref().and_then(|user| filled(&user.username)).is_none()
    }
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}
