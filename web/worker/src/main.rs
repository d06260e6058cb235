//! The engine as a wasm program of its own. `web/glue/workers/engine.ts` runs it in a web worker, so
//! that neither a large module nor a panic can stop the page.

use std::cell::RefCell;

use js_sys::Function;
use trylevel_engine::Engine;
use wasm_bindgen::prelude::*;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static PANIC_REPORTER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

fn main() {}

#[wasm_bindgen]
pub fn respond(request: &[u8]) -> Vec<u8> {
    let request =
        postcard::from_bytes(request).expect("the page and the engine are built together");
    let response = ENGINE.with_borrow_mut(|engine| engine.respond(request));
    postcard::to_allocvec(&response).expect("a response is plain data")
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
