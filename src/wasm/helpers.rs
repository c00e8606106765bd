//! The engine's worker does no long computation. It hands that to helper workers.

use std::rc::Rc;

use async_trait::async_trait;
use js_sys::{Function, Promise, Reflect, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::convert::{failure_from_js, from_js, to_js};
use crate::host::Result;
use crate::library::{self, GraphBuilder};
use crate::models::{Entailment, Judge, Models, Pair, Role, Tagging};

/// Takes a `ModelCall` of `pkg/runtime/model-worker.ts`, and returns a promise.
pub struct Helpers(pub Function);

impl Helpers {
    pub async fn call(&self, call: JsValue) -> Result<JsValue> {
        let promise: Promise =
            self.0.call1(&JsValue::NULL, &call).map_err(failure_from_js)?.unchecked_into();
        JsFuture::from(promise).await.map_err(failure_from_js)
    }
}

pub struct HelperModels {
    pub helpers: Rc<Helpers>,
    pub judge: Judge,
}

#[async_trait(?Send)]
impl Models for HelperModels {
    async fn prepare(&self, role: Role) -> Result<()> {
        self.helpers.call(to_js(&json!({"method": "prepare", "role": role}))).await.map(drop)
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        from_js(
            self.helpers
                .call(to_js(
                    &json!({"method": "embed", "role": self.judge.roles()[0], "texts": texts}),
                ))
                .await?,
        )
    }

    async fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        from_js(
            self.helpers
                .call(to_js(&json!({"method": "rank", "role": self.judge.roles()[1], "query": query, "passages": passages})))
                .await?,
        )
    }

    async fn judge(&self, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        let call = json!({"method": "judge", "role": self.judge.role(), "pairs": pairs});
        from_js(self.helpers.call(to_js(&call)).await?)
    }

    fn which_judge(&self) -> Judge {
        self.judge
    }

    async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        from_js(self.helpers.call(to_js(&json!({"method": "tag", "texts": texts}))).await?)
    }
}

#[async_trait(?Send)]
impl GraphBuilder for Helpers {
    async fn build(&self, points: Vec<u8>) -> Result<Vec<u8>> {
        let call = to_js(&json!({"method": "build_graph"}));
        Reflect::set(&call, &"points".into(), &Uint8Array::from(&points[..]))
            .map_err(failure_from_js)?;
        Ok(self.call(call).await?.unchecked_into::<Uint8Array>().to_vec())
    }
}

#[wasm_bindgen]
pub fn build_graph(points: &[u8]) -> Result<Vec<u8>> {
    library::build_graph(points)
}
