//! The whole request path, of every policy. A look-up is answered with what follows a NUL byte.
#![no_main]

use capi_engine::{LookupError, ObjectSource, Query, admission};

struct Answer<'a>(Option<&'a [u8]>);

impl ObjectSource for Answer<'_> {
    fn get(&self, _: &Query<'_>) -> Result<String, LookupError> {
        self.0.map(|bytes| String::from_utf8_lossy(bytes).into()).ok_or(LookupError::NotFound)
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let (payload, answer) = (parts.next().unwrap(), Answer(parts.next()));
    for policy in capi_catalog::policies() {
        let response = admission::validate(policy, payload, &answer);
        // A repaired object keeps what it came with, which may be deeper than this test can parse.
        match serde_json::from_slice(&response) {
            Ok(response) => capi_fuzz::assert_in_form(&response),
            Err(_) => assert!(response.starts_with(br#"{"accepted":true,"warnings":["#)),
        }
    }
});
