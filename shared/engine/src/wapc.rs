//! The waPC entry points, and look-ups through the host. Use [`export_policy!`](crate::export_policy).

use kubewarden_policy_sdk::host_capabilities::kubernetes::{GetResourceRequest, get_resource};
use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use serde_json::value::RawValue;
use wapc_guest::{CallResult, register_function};

use crate::{LookupError, ObjectSource, Policy, Query, Settings, admission};

type Handler = fn(&[u8]) -> CallResult;

pub fn register(validate: Handler, validate_settings: Handler) {
    register_function("validate", validate);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", protocol_version_guest);
}

pub fn validate(policy: &Policy, payload: &[u8]) -> CallResult {
    Ok(admission::validate(policy, payload, &Host))
}

pub fn validate_settings(policy: &Policy, payload: &[u8]) -> CallResult {
    let message = Settings::parse(policy, &String::from_utf8_lossy(payload)).err();
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}

struct Host;

impl ObjectSource for Host {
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
}
