//! A module that accepts without reading or, with the feature `sdk-parse`, after the SDK has parsed the request.

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
extern "C" fn wapc_init() {
    use kubewarden_policy_sdk::request::ValidationRequest;
    use wapc_guest::register_function;

    register_function("protocol_version", kubewarden_policy_sdk::protocol_version_guest);
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
    register_function("validate", |payload| {
        if cfg!(feature = "sdk-parse") {
            std::hint::black_box(ValidationRequest::<serde_json::Value>::new(payload)?);
        }
        Ok(br#"{"accepted":true}"#.into())
    });
}
