use std::time::Duration;

use async_trait::async_trait;
use futures::channel::oneshot;
use jiff::Timestamp;
use wasm_bindgen::prelude::*;

use crate::host::Clock;

// The globals, since Node has neither `window` nor `self`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Closure<dyn FnMut()>, milliseconds: f64) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: &JsValue);
}

pub struct Timers;

#[async_trait(?Send)]
impl Clock for Timers {
    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default()
    }

    async fn sleep(&self, duration: Duration) {
        let (ring, rung) = oneshot::channel();
        let callback = Closure::once(move || {
            let _ = ring.send(());
        });
        let _timer = ClearOnDrop(set_timeout(&callback, duration.as_secs_f64() * 1000.0));
        let _ = rung.await;
    }
}

struct ClearOnDrop(JsValue);

impl Drop for ClearOnDrop {
    fn drop(&mut self) {
        clear_timeout(&self.0);
    }
}
