//! What a built module says about itself.

use serde_json::Value;
use wasmparser::{Parser, Payload};

/// The custom section without which PolicyServer refuses a module.
pub const METADATA_SECTION: &str = "io.kubewarden.metadata";

/// A module's metadata, if it is an annotated Wasm module.
pub fn module_metadata(module: &[u8]) -> Option<Value> {
    Parser::new(0).parse_all(module).map_while(Result::ok).find_map(|payload| match payload {
        Payload::CustomSection(section) if section.name() == METADATA_SECTION => {
            serde_json::from_slice(section.data()).ok()
        }
        _ => None,
    })
}
