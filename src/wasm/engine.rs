use std::rc::Rc;

use futures::future::{Either, select};
use js_sys::{Function, Promise};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::convert::to_js;
use super::helpers::{HelperModels, Helpers};
use super::storage::ByteStore;
use crate::engine::{self, Host};
use crate::host::{Failure, Storage};

#[wasm_bindgen]
pub struct Engine(engine::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        models: ByteStore,
        cache: ByteStore,
        records: ByteStore,
        library: Option<ByteStore>,
        call_helper: Function,
    ) -> Self {
        let helpers = Rc::new(Helpers(call_helper));
        let for_models = helpers.clone();
        Self(engine::Engine::new(Host {
            network: super::network(),
            models: Rc::new(move |judge| {
                Rc::new(HelperModels { helpers: for_models.clone(), judge })
            }),
            model_storage: Rc::new(models),
            cache_storage: Rc::new(cache),
            record_storage: Rc::new(records),
            library_storage: library.map(|store| Rc::new(store) as Rc<dyn Storage>),
            graphs: helpers.clone(),
            links: helpers,
        }))
    }

    /// Runs a task on its input, given as JSON, until it ends or `cancelled` settles.
    pub async fn run(
        &self,
        task: String,
        input: String,
        on_event: Function,
        cancelled: Promise,
    ) -> Result<JsValue, Failure> {
        let input = serde_json::from_str(&input).map_err(Failure::internal)?;
        let events = |event| drop(on_event.call1(&JsValue::NULL, &to_js(&json!(event))));
        let job = Box::pin(self.0.run(&task, input, &events));
        match select(job, JsFuture::from(cancelled)).await {
            Either::Left((output, _)) => Ok(to_js(&output?)),
            Either::Right((_, job)) => {
                drop(job);
                self.0.save_traces(&events).await;
                Err(Failure::cancelled())
            }
        }
    }
}
