use std::ops::Range;
use std::rc::Rc;

use async_trait::async_trait;
use futures::future::LocalBoxFuture;
use js_sys::{Array, Float32Array, Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::convert::{failure_from_js, from_js, to_js};
use super::storage::ByteStore;
use crate::host::Result;
use crate::models::{Folder, Installer, LocalModels, Origin, Pair, Role, Share, Team};

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = "
export interface ModelRunnerOptions {
  origin?: string | undefined;
  keep_downloads: boolean;
  read_file?: ((path: string, start: number, end: number) => Promise<Uint8Array>) | undefined;
  /** Without it, this worker holds the whole of each model. */
  team?: {
    place: number;
    size: number;
    /** `step` is a view of wasm memory, and holds only during the call. */
    ask: (role: import('../../pkg/core-types').Role, step: Uint8Array) => Promise<unknown[]>;
    /** Hands back the answers, once they have been read. */
    reuse: (answers: Float32Array<ArrayBuffer>[]) => void;
  };
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ModelRunnerOptions")]
    pub type Options;

    #[wasm_bindgen(method, getter)]
    fn origin(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn keep_downloads(this: &Options) -> bool;
    #[wasm_bindgen(method, getter)]
    fn read_file(this: &Options) -> Option<Function>;
    #[wasm_bindgen(method, getter)]
    fn team(this: &Options) -> Option<Workers>;

    #[derive(Clone)]
    type Workers;

    #[wasm_bindgen(method, getter)]
    fn place(this: &Workers) -> usize;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Workers) -> usize;
    #[wasm_bindgen(method, js_name = ask)]
    fn ask_each(this: &Workers, role: JsValue, step: &[u8]) -> Promise;
    #[wasm_bindgen(method)]
    fn reuse(this: &Workers, answers: &Array);
}

impl Team for Option<Workers> {
    fn share(&self) -> Share {
        self.as_ref().map_or(Share::WHOLE, |it| Share { place: it.place(), of: it.size() })
    }

    fn ask(&self, role: Role, step: &[u8]) -> LocalBoxFuture<'static, Result<Vec<Vec<f32>>>> {
        let asked = self.clone().map(|it| (JsFuture::from(it.ask_each(to_js(&role), step)), it));
        Box::pin(async {
            let Some((asked, workers)) = asked else { return Ok(Vec::new()) };
            let answers: Array = asked.await.map_err(failure_from_js)?.unchecked_into();
            let updates = answers.iter().map(|it| it.unchecked_into::<Float32Array>().to_vec());
            let updates = updates.collect();
            workers.reuse(&answers);
            Ok(updates)
        })
    }
}

struct FileReader(Function);

#[async_trait(?Send)]
impl Folder for FileReader {
    async fn read(&self, path: &str, range: Range<usize>) -> Result<Vec<u8>> {
        let Range { start, end } = range;
        let reading = self.0.call3(&JsValue::NULL, &path.into(), &start.into(), &end.into());
        let reading: Promise = reading.map_err(failure_from_js)?.unchecked_into();
        let bytes = JsFuture::from(reading).await.map_err(failure_from_js)?;
        Ok(bytes.unchecked_into::<Uint8Array>().to_vec())
    }
}

/// Runs models on the calling thread, which should be a worker's. Calls reject with a `Failure`.
#[wasm_bindgen]
pub struct ModelRunner(LocalModels);

#[wasm_bindgen]
impl ModelRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(
        store: ByteStore,
        options: &Options,
        #[wasm_bindgen(
            unchecked_param_type = "(progress: import('../../pkg/core-types').ModelProgress) => void"
        )]
        on_progress: Function,
    ) -> Result<Self> {
        let origin = match options.read_file() {
            Some(read_file) => Origin::Folder(Box::new(FileReader(read_file))),
            None => Origin::server(super::network(), options.origin().as_deref())?,
        };
        Ok(Self(LocalModels::new(
            Installer {
                storage: Rc::new(store),
                origin,
                keep_downloads: options.keep_downloads(),
                // A listener that throws must not stop a download.
                on_progress: Box::new(move |progress| {
                    let _ = on_progress.call1(&JsValue::NULL, &to_js(&progress));
                }),
            },
            Rc::new(options.team()),
        )))
    }

    pub async fn prepare(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
    ) -> Result<()> {
        self.0.prepare(from_js(role)?).await
    }

    /// Fetches whatever is missing of the model's published files, and keeps them.
    pub async fn complete_downloads(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
    ) -> Result<()> {
        self.0.complete_downloads(from_js(role)?).await
    }

    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub async fn embed(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
        texts: Vec<String>,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.embed(from_js(role)?, &texts).await?))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub async fn rank(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
        query: String,
        passages: Vec<String>,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.rank(from_js(role)?, &query, &passages).await?))
    }

    #[wasm_bindgen(unchecked_return_type = "import('../../pkg/core-types').Entailment[]")]
    pub async fn judge(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Pair[]")]
        pairs: JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.judge(from_js(role)?, &from_js::<Vec<Pair>>(pairs)?).await?))
    }

    /// This worker's part of what the first of its team asks, written over the step in its buffer.
    pub async fn step(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
        step: Uint8Array,
    ) -> Result<Float32Array> {
        let update = self.0.step(from_js(role)?, &step.to_vec()).await?;
        let answer = Float32Array::new(&step.buffer()).subarray(0, update.len() as u32);
        answer.copy_from(&update);
        Ok(answer)
    }

    /// Only the engine reads the result.
    #[wasm_bindgen(unchecked_return_type = "unknown[]")]
    pub async fn tag(&self, texts: Vec<String>) -> Result<JsValue> {
        Ok(to_js(&self.0.tag(&texts).await?))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub async fn token_ids(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../../pkg/core-types').Role")] role: JsValue,
        first: String,
        second: Option<String>,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.token_ids(from_js(role)?, &first, second.as_deref()).await?))
    }
}
