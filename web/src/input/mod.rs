//! The left column: the source or the IR, what clang is doing, and the problems.

mod arrivals;
mod bar;
mod clang_notice;
mod colouring;
mod editor;
mod ir_pane;
mod marks;
mod problems;
mod source_pane;
mod splitter;

pub use arrivals::use_arrivals;
use bar::Bar;
use clang_notice::ClangNotice;
use ir_pane::IrPane;
pub use marks::MarksSwitch;
use problems::Problems;
use source_pane::{SourcePane, use_source};
pub use splitter::Splitter;
use yew::prelude::*;

/// Both editors stay mounted, so that each keeps its cursor and its undo history.
#[component]
pub fn Input() -> Html {
    let source = use_source();
    html! {
        <section id="input" class="input" aria-label="Input">
            <Bar source={source.clone()} />
            <SourcePane {source} />
            <IrPane />
            <ClangNotice />
            <Problems />
        </section>
    }
}
