//! The waPC entry points, and look-ups through the host. Use [`export_policy!`](crate::export_policy).

use kubewarden_policy_sdk::host_capabilities::kubernetes::{GetResourceRequest, ListAllResourcesRequest, get_resource};
use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use serde::Deserialize;
use serde_json::value::RawValue;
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

    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let request = GetResourceRequest {
            api_version: [query.kind.group(), query.version].join("/"),
            kind: query.kind.name.into(),
            name: query.name.into(),
            namespace: Some(query.namespace.into()),
            disable_cache: query.uncached,
            field_masks: Some(query.masks.iter().cloned().collect()),
        };
        match get_resource::<Box<RawValue>>(&request) {
            Ok(object) => Ok(Box::<str>::from(object).into()),
            Err(error) => Err(LookupError::from_host_text(&error.to_string(), query)),
        }
    }

    /// The SDK's function needs a Rust type for the kind, and would parse every item.
    fn list(&self, query: &ListQuery<'_>) -> Result<Vec<String>, LookupError> {
        #[derive(Deserialize)]
        struct List<'a> {
            #[serde(borrow)]
            items: Vec<&'a RawValue>,
        }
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
        let list: List<'_> = serde_json::from_slice(&answer).map_err(|_| LookupError::Failed)?;
        Ok(list.items.into_iter().map(|item| item.get().into()).collect())
    }
}
