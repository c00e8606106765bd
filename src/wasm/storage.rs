use async_trait::async_trait;
use js_sys::Uint8Array;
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
}

// Bytes are copied out: a view of wasm memory goes stale when the memory grows during the write.
#[async_trait(?Send)]
impl Storage for ByteStore {
    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let found = self.js_get(key).await.map_err(failure_from_js)?;
        Ok((!found.is_undefined()).then(|| found.unchecked_into::<Uint8Array>().to_vec()))
    }

    async fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.js_put(key, bytes.into()).await.map(drop).map_err(failure_from_js)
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
}
