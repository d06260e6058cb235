//! The engine as a wasm program of its own. `web/glue/workers/engine.ts` runs it in a web worker, so
//! that neither a large module nor a panic can stop the page.

use std::cell::RefCell;

use js_sys::Function;
use trylevel_engine::Engine;
use trylevel_protocol::{Request, Response};
use wasm_bindgen::prelude::*;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static PANIC_REPORTER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Smaller and quicker than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {}

#[wasm_bindgen]
pub fn respond(request: &[u8]) -> Vec<u8> {
    encode(&ENGINE.with_borrow_mut(|engine| engine.respond(decode(request))))
}

/// For the page's own instance of this program: see `web/glue/short-cut.ts`.
#[wasm_bindgen(js_name = respondAlone)]
pub fn respond_alone(request: &[u8]) -> Option<Vec<u8>> {
    Engine::respond_alone(decode(request)).as_ref().map(encode)
}

fn decode(request: &[u8]) -> Request {
    postcard::from_bytes(request).expect("the page and the engine are built together")
}

fn encode(response: &Response) -> Vec<u8> {
    postcard::to_allocvec(response).expect("a response is plain data")
}

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics(report: Function) {
    PANIC_REPORTER.set(Some(report));
    std::panic::set_hook(Box::new(|panic| {
        if let Some(report) = PANIC_REPORTER.take() {
            // Nothing is left to do if even this fails.
            let _ = report.call1(&JsValue::NULL, &panic.to_string().into());
        }
    }));
}
