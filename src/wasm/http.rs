use async_trait::async_trait;
use gloo_net::http::{Method as FetchMethod, RequestBuilder};
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStream, ReadableStreamDefaultReader, ReadableStreamReadResult,
    ReferrerPolicy, RequestCache, RequestCredentials, RequestRedirect,
};

use crate::host::{Http, Method, NetworkError, Redirects, Request, Response};

pub struct Fetch;

#[async_trait(?Send)]
impl Http for Fetch {
    async fn send(&self, request: Request) -> Result<Response, NetworkError> {
        // `Headers.set` throws on these, and its message would repeat the key.
        let is_header_text = |value: &str| value.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        if !request.headers.iter().all(|(_, value)| is_header_text(value)) {
            return Err(NetworkError::Unreachable);
        }
        let abort = AbortOnDrop(AbortController::new().map_err(|_| NetworkError::Unreachable)?);
        let mut builder = RequestBuilder::new(request.url.as_str())
            .method(match request.method {
                Method::Get => FetchMethod::GET,
                Method::Post => FetchMethod::POST,
                Method::Put => FetchMethod::PUT,
            })
            .redirect(match request.redirects {
                Redirects::Refuse => RequestRedirect::Manual,
                Redirects::Follow => RequestRedirect::Follow,
            })
            .credentials(RequestCredentials::Omit)
            .referrer_policy(ReferrerPolicy::NoReferrer)
            .cache(RequestCache::NoStore)
            .abort_signal(Some(&abort.0.signal()));
        for (name, value) in &request.headers {
            builder = builder.header(name, value);
        }
        let built = match request.body {
            Some(body) => builder.body(body),
            None => builder.build(),
        };
        // Fetch's own errors say nothing useful, and may repeat an address that holds a key.
        let sent = built.map_err(|_| NetworkError::Unreachable)?.send().await;
        let response = sent.map_err(|_| NetworkError::Unreachable)?;
        // A browser gives a redirect that it has not followed the status 0.
        if matches!(response.status(), 0 | 301..=303 | 307 | 308) {
            return Err(NetworkError::Redirected);
        }
        let body = match response.body() {
            Some(stream) => read_to_end(&stream, request.max_bytes).await?,
            None => Vec::new(),
        };
        Ok(Response {
            status: response.status(),
            headers: response.headers().entries().collect(),
            body,
        })
    }

    fn is_browser(&self) -> bool {
        Reflect::has(&js_sys::global(), &"WorkerGlobalScope".into()).unwrap_or(false)
    }
}

async fn read_to_end(stream: &ReadableStream, max_bytes: usize) -> Result<Vec<u8>, NetworkError> {
    let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    let mut body = Vec::new();
    loop {
        let read = JsFuture::from(reader.read()).await.map_err(|_| NetworkError::Interrupted)?;
        let read: ReadableStreamReadResult = read.unchecked_into();
        if read.get_done().unwrap_or(true) {
            return Ok(body);
        }
        let chunk: Uint8Array = read.get_value().unchecked_into();
        let filled = body.len();
        if filled + chunk.length() as usize > max_bytes {
            return Err(NetworkError::TooLarge(max_bytes));
        }
        body.resize(filled + chunk.length() as usize, 0);
        chunk.copy_to(&mut body[filled..]);
    }
}

pub struct AbortOnDrop(pub AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}
