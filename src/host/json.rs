//! JSON passes through `Value`, or each type would bring its own parser and printer into the wasm.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

pub fn read_json<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::from_slice(json.as_ref())?)
}

pub fn write_json(value: &impl Serialize) -> Vec<u8> {
    json!(value).to_string().into_bytes()
}
