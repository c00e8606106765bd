//! The edge to JavaScript, and the only folder that knows of it. Only plain data crosses.

mod clock;
mod convert;
mod engine;
mod helpers;
mod http;
mod links;
mod model_runner;
mod storage;

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::host::Network;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

fn network() -> Network {
    Network::new(Rc::new(http::Fetch), Rc::new(clock::Timers))
}
