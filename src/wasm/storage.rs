use async_trait::async_trait;
use js_sys::{Function, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::{failure_from_js, from_js};
use crate::host::{Result, Storage};

#[wasm_bindgen]
extern "C" {
    /// `ByteStore` in `pkg/storage/store.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type ByteStore;

    #[wasm_bindgen(method, catch, js_name = get)]
    async fn js_get(this: &ByteStore, key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = put)]
    async fn js_put(this: &ByteStore, key: &str, bytes: Uint8Array) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = swap)]
    async fn js_swap(
        this: &ByteStore,
        key: &str,
        expected: Option<Uint8Array>,
        bytes: Uint8Array,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = remove)]
    async fn js_remove(this: &ByteStore, key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = keys)]
    async fn js_keys(this: &ByteStore) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, js_name = pathOf)]
    fn js_path_of(this: &ByteStore, key: &str) -> Option<String>;
}

// Bytes are copied out: a view of wasm memory goes stale when the memory grows during the write.
#[async_trait(?Send)]
impl Storage for ByteStore {
    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let found = self.js_get(key).await.map_err(failure_from_js)?;
        if found.is_undefined() {
            return Ok(None);
        }
        let found: Uint8Array = found.unchecked_into();
        let bytes = found.to_vec();
        free(&found);
        Ok(Some(bytes))
    }

    async fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        let copy = Uint8Array::from(bytes);
        let outcome = self.js_put(key, copy.clone()).await;
        // Not before: a write goes on when its job is cancelled.
        free(&copy);
        outcome.map(drop).map_err(failure_from_js)
    }

    async fn swap(&self, key: &str, expected: Option<&[u8]>, bytes: &[u8]) -> Result<bool> {
        let swapped = self.js_swap(key, expected.map(Into::into), bytes.into()).await;
        from_js(swapped.map_err(failure_from_js)?)
    }

    async fn remove(&self, key: &str) -> Result<()> {
        self.js_remove(key).await.map(drop).map_err(failure_from_js)
    }

    async fn keys(&self) -> Result<Vec<String>> {
        from_js(self.js_keys().await.map_err(failure_from_js)?)
    }

    fn path_of(&self, key: &str) -> Option<String> {
        self.js_path_of(key)
    }
}

/// Left to the garbage collector, the copies of a model's parts pile up by hundreds of megabytes.
fn free(bytes: &Uint8Array) {
    let buffer = bytes.buffer();
    // Node cuts small arrays out of one shared buffer, and before version 21 has no `transfer`.
    if buffer.byte_length() == bytes.byte_length()
        && let Ok(transfer) = Reflect::get(&buffer, &"transfer".into())
        && let Some(transfer) = transfer.dyn_ref::<Function>()
    {
        let _ = transfer.call1(&buffer, &0.into());
    }
}
