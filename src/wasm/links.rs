//! Links are fetched and read by `pkg/runtime/links.ts`. What may be fetched is decided in Rust.

use std::net::IpAddr;

use async_trait::async_trait;
use js_sys::{Reflect, Uint8Array};
use serde::Deserialize;
use serde_json::json;
use url::Url;
use wasm_bindgen::prelude::*;
use web_sys::AbortController;

use super::convert::{failure_from_js, from_js, to_js};
use super::helpers::Helpers;
use super::http::AbortOnDrop;
use crate::host::{NetworkError, Response, Result};
use crate::sources::{FileContents, LinkHost};

#[derive(Deserialize)]
struct Head {
    status: u16,
    headers: Vec<(String, String)>,
}

impl Helpers {
    async fn call_until_dropped(&self, call: JsValue) -> Result<JsValue> {
        let abort = AbortOnDrop(AbortController::new().map_err(failure_from_js)?);
        Reflect::set(&call, &"signal".into(), &abort.0.signal()).map_err(failure_from_js)?;
        self.call(call).await
    }
}

#[async_trait(?Send)]
impl LinkHost for Helpers {
    async fn resolve(&self, name: &str) -> Result<Vec<IpAddr>, NetworkError> {
        let found = self.call(to_js(&json!({"method": "resolve_name", "name": name}))).await;
        found.and_then(from_js).map_err(|_| NetworkError::Unreachable)
    }

    async fn get(
        &self,
        url: &Url,
        addresses: &[IpAddr],
        max_bytes: usize,
    ) -> Result<Response, NetworkError> {
        let call = json!({"method": "get_link", "url": url, "addresses": addresses, "max_bytes": max_bytes});
        let reply = self.call_until_dropped(to_js(&call)).await;
        let reply = reply.map_err(|_| NetworkError::Unreachable)?;
        let body = Reflect::get(&reply, &"body".into()).unwrap_or_default();
        let body = match body.as_string().as_deref() {
            None => body.unchecked_into::<Uint8Array>().to_vec(),
            Some("too_large") => return Err(NetworkError::TooLarge(max_bytes)),
            Some(_) => return Err(NetworkError::Interrupted),
        };
        let Head { status, headers } = from_js(reply).map_err(|_| NetworkError::Unreachable)?;
        Ok(Response { status, headers, body })
    }

    async fn read(&self, name: &str, url: &Url, response: &Response) -> Result<FileContents> {
        let content_type = response.header("content-type");
        let call = to_js(
            &json!({"method": "read_link", "name": name, "url": url, "content_type": content_type}),
        );
        Reflect::set(&call, &"bytes".into(), &Uint8Array::from(&response.body[..]))
            .map_err(failure_from_js)?;
        from_js(self.call_until_dropped(call).await?)
    }
}
