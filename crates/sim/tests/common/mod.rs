//! Takes IR text through the pass and the back end, and into the simulator.

use std::rc::Rc;

use trylevel_eh::{Loss, Personality, Placement, register, switch_personality};
use trylevel_sim::{End, Event, Image, Process, Scenario, Stream};
use trylevel_testkit::{Level, microsoft};
use trylevel_x86::machine::Program;

pub fn compiled(text: &str) -> Program {
    let reading = trylevel_ir::read(text);
    assert!(!reading.diagnostics.iter().any(|found| found.is_error()), "{:?}", reading.diagnostics);
    let mut module = reading.module;
    register(&mut module).store_states(&mut module, Placement::Llvm);
    let (program, diagnostics) = trylevel_x86::compile(&module);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    program
}

/// The IR of a program that was recorded on Microsoft's runtime, after any `// switch:` in it.
#[allow(dead_code, reason = "not every test target needs it")]
pub fn as_recorded(program: &trylevel_testkit::Program) -> String {
    let ir = microsoft::ir(program, Level::O0);
    let personality = match program.source.lines().next() {
        Some("// switch: seh3") => Personality::Seh3,
        Some("// switch: seh4") => Personality::Seh4,
        _ => return ir,
    };
    let mut module = trylevel_ir::read(ir).module;
    let notes = switch_personality(&mut module, personality);
    for shown in [Loss::Rethrow, Loss::ThrownObjectLifetime] {
        assert!(notes.iter().any(|note| note.loss == shown), "no note on {shown:?}");
    }
    trylevel_ir::print::module(&module)
}

pub fn loaded(program: Program) -> Rc<Image> {
    Rc::new(Image::load(program.units.into_iter().map(Rc::new).collect()).unwrap())
}

pub fn from_main(image: &Image) -> Scenario {
    Scenario::plain(image.function("main").unwrap())
}

/// What the run prints on standard output, and how it ends.
pub fn run(image: &Rc<Image>, scenario: Scenario) -> (String, End) {
    let mut output = Vec::new();
    let end = Process::new(image.clone(), scenario).run(|process, moment| {
        if let Event::Output { stream: Stream::Stdout, .. } = moment.event {
            output.extend(process.printed());
        }
    });
    (String::from_utf8_lossy(&output).into(), end)
}

pub fn run_main(text: &str) -> (String, End) {
    let image = loaded(compiled(text));
    run(&image, from_main(&image))
}
