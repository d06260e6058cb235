//! The browser as `web/glue` wraps it. The TypeScript documents each function.

use wasm_bindgen::closure::{IntoWasmClosure, WasmClosure};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Window};

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// Hands `closure` over to JavaScript's garbage collector.
pub fn function<T: WasmClosure + ?Sized + 'static>(
    closure: impl IntoWasmClosure<T> + 'static,
) -> JsValue {
    Closure::<T>::new(closure).into_js_value()
}

#[wasm_bindgen(raw_module = "trylevel:glue")]
extern "C" {
    #[wasm_bindgen(js_name = fragmentAtStart)]
    pub fn fragment_at_start() -> String;
    #[wasm_bindgen(js_name = currentFragment)]
    pub fn current_fragment() -> String;
    #[wasm_bindgen(js_name = currentEntry)]
    pub fn current_entry() -> String;
    #[wasm_bindgen(js_name = newEntry)]
    pub fn new_entry() -> String;
    #[wasm_bindgen(js_name = pageUrl)]
    pub fn page_url() -> String;
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: &str, entry: &str, is_new: bool) -> bool;
    #[wasm_bindgen(js_name = onNavigation)]
    pub fn on_navigation(open: JsValue);
    #[wasm_bindgen(js_name = onLeaving)]
    pub fn on_leaving(latest_fragment: JsValue);

    pub type Draft;
    #[wasm_bindgen(method, getter)]
    pub fn fragment(this: &Draft) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Draft) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn when(this: &Draft) -> String;
    #[wasm_bindgen(js_name = listDrafts)]
    pub fn list_drafts() -> Vec<Draft>;
    #[wasm_bindgen(js_name = keepDraft)]
    pub fn keep_draft(key: &str, fragment: &str, name: &str, in_place_of: Option<&str>) -> bool;
    #[wasm_bindgen(js_name = hasDraft)]
    pub fn has_draft(key: &str, fragment: &str) -> bool;
    #[wasm_bindgen(js_name = hasDrafts)]
    pub fn has_drafts() -> bool;
    #[wasm_bindgen(js_name = forgetDrafts)]
    pub fn forget_drafts();
    #[wasm_bindgen(js_name = countForgotten)]
    pub fn count_forgotten() -> usize;
    #[wasm_bindgen(js_name = recallDrafts)]
    pub fn recall_drafts();

    #[wasm_bindgen(js_name = explainTerms)]
    pub fn explain_terms(look_up: JsValue);

    #[wasm_bindgen(js_name = loadPreference)]
    pub fn load_preference(name: &str) -> String;
    #[wasm_bindgen(js_name = savePreference)]
    pub fn save_preference(name: &str, value: &str);
    #[wasm_bindgen(js_name = applyPreference)]
    pub fn apply_preference(name: &str, value: &str);

    #[wasm_bindgen(js_name = loadForTab)]
    pub fn load_for_tab(name: &str) -> String;
    #[wasm_bindgen(js_name = saveForTab)]
    pub fn save_for_tab(name: &str, text: &str);

    #[wasm_bindgen(js_name = acceptFiles)]
    pub fn accept_files(max_bytes: usize, on_file: JsValue);
    #[wasm_bindgen(js_name = acceptText)]
    pub fn accept_text(take: JsValue);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str, done: JsValue);
    #[wasm_bindgen(js_name = saveSvg)]
    pub fn save_svg(name: &str, drawing: &Element);

    #[wasm_bindgen(js_name = fetchGallery)]
    pub fn fetch_gallery(done: JsValue);
    #[wasm_bindgen(js_name = fetchTheRest)]
    pub fn fetch_the_rest(on_failure: JsValue);

    pub fn focus(selector: &str);

    pub type ResizeObserver;
    #[wasm_bindgen(js_name = observeSize)]
    pub fn observe_size(element: &Element, on_resize: JsValue) -> ResizeObserver;
    #[wasm_bindgen(method)]
    pub fn disconnect(this: &ResizeObserver);

    pub type EnginePort;
    #[wasm_bindgen(constructor)]
    pub fn new(on_response: JsValue, on_crash: JsValue) -> EnginePort;
    #[wasm_bindgen(method)]
    pub fn send(this: &EnginePort, request: &[u8]);
    #[wasm_bindgen(method)]
    pub fn close(this: &EnginePort);

    #[wasm_bindgen(js_name = respondAtOnce)]
    pub fn respond_at_once(request: &[u8]) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = clangBytes)]
    pub fn clang_bytes() -> Option<u32>;
    #[wasm_bindgen(js_name = clangIsStarted)]
    pub fn clang_is_started() -> bool;
    #[wasm_bindgen(js_name = stopClang)]
    pub fn stop_clang();
    pub type ClangRun;
    #[wasm_bindgen(constructor)]
    pub fn new(arguments: Vec<String>, file: &str, input: &[u8], report: JsValue) -> ClangRun;
    #[wasm_bindgen(method)]
    pub fn withdraw(this: &ClangRun);

    /// Which of the other fields it has depends on its kind.
    pub type ClangNews;
    #[wasm_bindgen(method, getter)]
    pub fn kind(this: &ClangNews) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &ClangNews) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn reason(this: &ClangNews) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn succeeded(this: &ClangNews) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn stdout(this: &ClangNews) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn stderr(this: &ClangNews) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn crash(this: &ClangNews) -> String;

    pub type Edit;
    #[wasm_bindgen(method, getter)]
    pub fn ranges(this: &Edit) -> Vec<u32>;
    #[wasm_bindgen(method, getter)]
    pub fn insertions(this: &Edit) -> Vec<String>;
    #[wasm_bindgen(method, getter, js_name = replacesAll)]
    pub fn replaces_all(this: &Edit) -> bool;
    #[wasm_bindgen(method, getter, js_name = newLength)]
    pub fn new_length(this: &Edit) -> usize;
    #[wasm_bindgen(method)]
    pub fn text(this: &Edit) -> String;

    #[derive(Clone, PartialEq)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: &Element,
        label: &str,
        hint: &str,
        tokenize: JsValue,
        on_edit: JsValue,
        on_cursor: JsValue,
        on_point: JsValue,
    ) -> Editor;
    #[wasm_bindgen(method)]
    pub fn load(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn lock(this: &Editor, is_locked: bool);
    #[wasm_bindgen(method)]
    pub fn light(this: &Editor, line: u32);
    #[wasm_bindgen(method, js_name = scrollTo)]
    pub fn scroll_to(this: &Editor, line: u32, to_top: bool);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, line: u32, column: u32);
    #[wasm_bindgen(method, js_name = hasFocus)]
    pub fn has_focus(this: &Editor) -> bool;
    #[wasm_bindgen(method, js_name = addProblem)]
    pub fn add_problem(this: &Editor, from: u32, to: u32, severity: &str, message: &str);
    #[wasm_bindgen(method, js_name = markProblems)]
    pub fn mark_problems(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    #[derive(Clone, PartialEq)]
    pub type SourceMarks;
    #[wasm_bindgen(constructor)]
    pub fn new(
        editor: &Editor,
        on_point: JsValue,
        on_choose: JsValue,
        on_step: JsValue,
    ) -> SourceMarks;
    #[wasm_bindgen(method)]
    pub fn show(this: &SourceMarks, json: &str);
    #[wasm_bindgen(method)]
    pub fn emphasise(
        this: &SourceMarks,
        lit: &[u32],
        chosen: Option<u32>,
        last_store: Option<u32>,
        running_line: Option<u32>,
        switched_off: &[u32],
    );
    #[wasm_bindgen(method)]
    pub fn reveal(this: &SourceMarks, index: u32, even_under_pointer: bool);
}
