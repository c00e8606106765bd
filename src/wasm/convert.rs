use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::host::{Failure, Result};

pub fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    value.serialize(&Serializer::json_compatible()).expect("plain data always serialises")
}

/// For values that our own TypeScript made, so a mismatch is our fault and not the user's.
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(Failure::internal)
}

/// What a rejected promise carries: a failure, a `PlumblineError` around one, or any other error.
pub fn failure_from_js(error: JsValue) -> Failure {
    let worded = js_sys::Reflect::get(&error, &"failure".into()).ok().filter(JsValue::is_object);
    from_js(worded.unwrap_or_else(|| error.clone())).unwrap_or_else(|_| {
        let message = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
        Failure::internal(message.unwrap_or_else(|| format!("{error:?}")))
    })
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        to_js(&failure)
    }
}
