//! The trylevel page.
//!
//! It knows nothing of exception handling. One [`state::State`] says what the user has chosen, the link
//! is derived from it, and components draw what the [`engine`] answers from its web worker.

mod address;
mod app;
mod clang;
mod diff;
mod drafts;
mod engine;
mod glossary;
mod glue;
mod header;
mod input;
mod lesson;
mod loading;
mod results;
mod state;
mod tabs;
mod widgets;
mod workspace;

/// Smaller and quicker than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    glossary::explain_terms();
    loading::before_first_view(|| {
        let root = glue::document().get_element_by_id("app").expect("index.html has this element");
        yew::Renderer::<app::App>::with_root(root).render();
    });
}
