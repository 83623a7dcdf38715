//! The waPC entry points, and look-ups through the host. Use [`export_policy!`](crate::export_policy).

use capi_model::{Cursor, budget};
use kubewarden_policy_sdk::host_capabilities::kubernetes::ListAllResourcesRequest;
use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use wapc_guest::{CallResult, host_call, register_function};

use crate::{ListQuery, LookupError, ObjectSource, Policy, Query, Settings, admission};

type Handler = fn(&[u8]) -> CallResult;

pub fn register(validate: Handler, validate_settings: Handler) {
    register_function("validate", validate);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", protocol_version_guest);
}

pub fn validate(policy: &Policy, payload: &[u8]) -> CallResult {
    validate_with_masks(policy, payload, None)
}

pub fn validate_with_masks(policy: &Policy, payload: &[u8], mask_table: Option<&'static str>) -> CallResult {
    Ok(admission::validate(policy, payload, &Host { mask_table }))
}

pub fn validate_settings(policy: &Policy, payload: &[u8]) -> CallResult {
    let message = Settings::parse(policy, &String::from_utf8_lossy(payload)).err();
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}

struct Host {
    mask_table: Option<&'static str>,
}

impl ObjectSource for Host {
    fn mask_table(&self) -> Option<&str> {
        self.mask_table
    }

    /// The request is the SDK's `GetResourceRequest`. Sorting and escaping the masks, as the SDK does, would cost a
    /// fifth of a usual judgement, and they are only names of fields.
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let Query { kind, version, name, namespace, masks, uncached, .. } = *query;
        let [name, namespace] = [name, namespace].map(|text| serde_json::to_string(text).unwrap_or_default());
        let (group, masks) = (kind.group(), masks.join(r#"",""#));
        let request = format!(
            r#"{{"api_version":"{group}/{version}","kind":"{kind}","name":{name},"namespace":{namespace},"disable_cache":{uncached},"field_masks":["{masks}"]}}"#
        );
        match host_call("kubewarden", "kubernetes", "get_resource", request.as_bytes()) {
            Ok(object) => String::from_utf8(object).map_err(|_| LookupError::Failed),
            Err(error) => Err(LookupError::from_host_text(&error.to_string(), query)),
        }
    }

    /// The SDK's function needs a Rust type for the kind, and would parse every item.
    fn list(&self, query: &ListQuery<'_>) -> Result<Vec<String>, LookupError> {
        let request = ListAllResourcesRequest {
            api_version: [query.kind.group(), query.version].join("/"),
            kind: query.kind.name.into(),
            label_selector: None,
            field_selector: None,
            field_masks: Some(query.masks.iter().cloned().collect()),
        };
        let request = serde_json::to_vec(&request).map_err(|_| LookupError::Failed)?;
        let answer = host_call("kubewarden", "kubernetes", "list_resources_all", &request)
            .map_err(|error| LookupError::from_host_text_of_list(&error.to_string()))?;
        let answer = simdutf8::basic::from_utf8(&answer).ok().filter(|answer| budget::pay_for_search(answer));
        answer.and_then(items_of).ok_or(LookupError::Failed)
    }
}

fn items_of(list: &str) -> Option<Vec<String>> {
    let mut items = Vec::new();
    Cursor::read_all(Cursor::member(list, "items")?, |cursor| {
        cursor.items(|_, cursor| cursor.value().map(|item| items.push(item.into())))
    })?;
    Some(items)
}
