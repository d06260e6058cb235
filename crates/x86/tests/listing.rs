//! What listings say, and what the back end says when it must refuse. No outside tool is needed.

mod common;

use std::rc::Rc;

use expect_test::{Expect, expect, expect_file};
use trylevel_ir::Diagnostic;
use trylevel_sim::{End, Image, Process, Scenario};
use trylevel_testkit::generate::{Personality, Shape, bench_module, funclet_module, shape};
use trylevel_testkit::{pasted, seeds};
use trylevel_x86::listing::{self, LineKind, Piece, Syntax};
use trylevel_x86::machine::{Item, Op, Program, Role};

/// Each `listings/NAME.ll` gives `NAME.s`. `UPDATE_EXPECT=1` rewrites those.
#[test]
fn listings_are_as_recorded() {
    for file in common::files("listings", &["ll"]) {
        let text = listing::text(&common::compiled(&file.text).unwrap(), Syntax::Intel);
        let body = text.strip_prefix(listing::header(Syntax::Intel)).unwrap();
        expect_file![file.path.with_extension("s")].assert_eq(body.trim_start_matches('\n'));
    }
}

#[test]
fn without_its_exception_code_a_function_is_an_ordinary_one() {
    let program = common::compiled(include_str!("listings/destructor.ll")).unwrap();
    let lines = program.units.iter().flat_map(|unit| listing::lines(unit, Syntax::Att));
    let mut text = String::new();
    lines
        .filter(|line| !line.facts.exception_code && line.facts.kind != LineKind::Directive)
        .for_each(|line| line.write_to(&mut text));
    expect![[r#"
        "?work@@YAXXZ":                              # work
            pushl   %ebp
            movl    %esp, %ebp
            subl    $20, %esp
            pushl   $1
            calll   "?step@@YAXH@Z"                  # step
            addl    $4, %esp
            leal    -20(%ebp), %ecx                  # guard
            calll   "??1Guard@@QAE@XZ"               # Guard::~Guard
            leave
            retl
    "#]]
    .assert_eq(&text);
}

#[test]
fn pieces_and_remarks_make_up_the_whole_line() {
    let mut spellings = std::collections::BTreeSet::new();
    for file in
        common::files("listings", &["ll"]).into_iter().chain(common::files("programs", &["ll"]))
    {
        for unit in &common::compiled(&file.text).unwrap().units {
            for line in [Syntax::Intel, Syntax::Att]
                .into_iter()
                .flat_map(|syntax| listing::lines(unit, syntax))
            {
                assert_eq!(line.pieces().map(|(_, text)| text).collect::<String>(), line.text);
                let remarks: Vec<_> = line.remarks().map(|(_, text)| text).collect();
                assert_eq!(remarks.join(", "), line.comment);
                assert_eq!(line.opcode().is_none(), line.facts.kind == LineKind::Label);
                for (piece, text) in line.pieces() {
                    if let Piece::Symbol(id) = piece {
                        assert_eq!(text.trim_matches('"'), unit.symbol(id).name);
                    }
                    spellings.insert(format!("{piece:?} {text}"));
                }
            }
        }
    }
    let expected = [
        "Mnemonic movl",
        "Register %ebp",
        "Segment fs",
        "Width(Dword) dword ptr ",
        "Number -1",
        "Directive .safeseh",
    ];
    assert_eq!(expected.map(|spelling| spellings.contains(spelling)), [true; 6]);
}

#[test]
fn each_state_store_is_one_mov_that_can_be_switched_off() {
    let module = common::lowered(&pasted::text("clean.ll"));
    let (id, body) = module.bodies().next().unwrap();
    let mut unit = trylevel_x86::compile_global(&module, id).unwrap();
    let stores: Vec<_> =
        unit.code.iter().filter(|line| line.role.state().is_some()).copied().collect();
    let states: Vec<_> = stores.iter().map(|line| line.role).collect();
    assert_eq!(
        states,
        [Role::InitialState(-1), Role::StoreState(1), Role::StoreState(2), Role::StoreState(0)]
    );
    for store in &stores {
        assert!(
            matches!(store.item, Item::Inst(inst) if inst.op == Op::Mov && inst.src.as_number() == store.role.state())
        );
        assert_eq!(body.op(store.origin.unwrap()).opcode(), "store");
        let folded = unit.folded.iter().filter(|(_, user)| Some(*user) == store.origin);
        assert_eq!(
            folded.map(|&(inst, _)| body.op(inst).opcode()).collect::<Vec<_>>(),
            ["getelementptr"]
        );
    }
    assert_eq!(unit.switch_off(|line| line.origin == stores[2].origin), 1);
    assert!(
        listing::lines(&unit, Syntax::Intel)
            .iter()
            .all(|line| line.facts.state != Some(2) || line.facts.kind == LineKind::Data)
    );
}

#[test]
fn every_usable_paste_compiles() {
    let instructions = |name| {
        let program =
            common::compiled(&pasted::text(name)).unwrap_or_else(|why| panic!("{name}: {why}"));
        let lines = program.units.iter().flat_map(|unit| &unit.code);
        lines
            .filter_map(|line| {
                if let Item::Inst(inst) = line.item { Some((inst.op, line.role)) } else { None }
            })
            .collect::<Vec<_>>()
    };
    for name in ["already-lowered.ll", "debug-info.ll"] {
        assert_eq!(instructions(name), instructions("clean.ll"), "{name}");
    }
    for name in ["typed-pointers.ll", "rustc.ll", "explorer-asm-pane.ll", "missing-bundle.ll"] {
        assert!(instructions(name).contains(&(Op::Mov, Role::Link)), "{name}");
    }
}

#[test]
fn printing_unit_by_unit_gives_the_same_text() {
    let module = common::lowered(&bench_module(12_000));
    let whole = listing::text(&trylevel_x86::compile(&module).0, Syntax::Intel);
    let (pieces, problems) = trylevel_x86::assembly(&module, Syntax::Intel);
    assert!((pieces.concat(), problems) == (whole, Vec::new()));
}

#[test]
fn numbered_variables_are_named_from_debug_information() {
    let program = common::compiled(
        r#"define void @f() {
             %1 = alloca i32
               #dbg_declare(ptr %1, !1, !DIExpression(), !2)
             store i32 7, ptr %1
             ret void
           }
           !llvm.dbg.cu = !{}
           !1 = !DILocalVariable(name: "answer")"#,
    );
    assert_eq!(program.unwrap().units[0].frame.slots[0].name, "answer");
}

#[test]
fn names_cannot_leave_their_line() {
    let program = common::compiled(include_str!("programs/odd_names.ll")).unwrap();
    for line in program.units.iter().flat_map(|unit| listing::lines(unit, Syntax::Intel)) {
        assert!(
            !line.text.contains(char::is_control) && !line.comment.contains(char::is_control),
            "{line:?}"
        );
    }
}

#[test]
fn every_label_of_a_random_function_is_defined_once() {
    for (seed, personality) in
        seeds(30).zip([Personality::Cxx, Personality::Seh3, Personality::Seh4].into_iter().cycle())
    {
        let text = listing::text(
            &common::compiled(&funclet_module(seed, personality)).unwrap(),
            Syntax::Att,
        );
        let (mut defined, mut used) = (Vec::new(), Vec::new());
        let words = text.split([' ', '\n', '"', ',']).map(|word| word.trim_start_matches('$'));
        for word in words.filter(|word| word.starts_with("LBB") || word.starts_with("Ltmp")) {
            match word.strip_suffix(':') {
                Some(label) => defined.push(label),
                None => used.push(word),
            }
        }
        defined.sort_unstable();
        used.sort_unstable();
        used.dedup();
        assert_eq!(defined, used, "seed {seed}");
    }
}

/// Shows each message after the text that it points at, and then what was still compiled.
fn report(text: &str, (program, diagnostics): (Program, Vec<Diagnostic>)) -> String {
    let messages =
        diagnostics.iter().map(|found| format!("{}\n  {}\n", found.span.of(text), found.message));
    let compiled = program.units.iter().map(|unit| format!("compiled {}\n", unit.name));
    messages.chain(compiled).collect()
}

fn check_refusals(text: &str, expected: Expect) {
    expected.assert_eq(&report(text, trylevel_x86::compile(&common::lowered(text))));
}

#[test]
fn what_is_unsupported_is_named_and_stays_local() {
    check_refusals(
        r#"module asm "nop"
           %Unknown = type opaque
           @difference = global i32 sub (i32 ptrtoint (ptr @fine to i32), i32 ptrtoint (ptr @asm to i32))
           define void @asm() {
             call void asm "nop", ""()
             ret void
           }
           define void @extended(ptr %p) {
             %x = load volatile x86_fp80, ptr %p
             ret void
           }
           define i128 @quotient(i128 %a, i128 %b) {
             %q = udiv i128 %a, %b
             ret i128 %q
           }
           define x86_vectorcallcc void @convention() {
             ret void
           }
           define i64 @clock() {
             %now = call i64 @llvm.x86.rdtsc()
             ret i64 %now
           }
           define void @vector() {
             call void @foreign(<4 x float> zeroinitializer)
             ret void
           }
           define void @unsized() {
             %object = alloca %Unknown
             ret void
           }
           define void @huge() {
             %object = alloca i64, i64 -1
             ret void
           }
           define void @many(ptr %p) {
             %all = load volatile [100000000 x i8], ptr %p
             ret void
           }
           define void @explosive(ptr %p) {
             %x = load <256 x i512>, ptr %p
             %square = mul <256 x i512> %x, %x
             store <256 x i512> %square, ptr %p
             ret void
           }
           define void @fine() {
             call void asm sideeffect "", "~{memory}"()
             ret void
           }
           declare i64 @llvm.x86.rdtsc()
           declare void @foreign(<4 x float>)"#,
        expect![[r#"
            module asm "nop"
              the back end does not support inline assembly
            call void asm "nop", ""()
              the back end does not support inline assembly
            %x = load volatile x86_fp80, ptr %p
              the back end does not support the type `x86_fp80`
            %q = udiv i128 %a, %b
              the back end does not support dividing integers wider than 64 bits
            define x86_vectorcallcc void @convention() {
              the back end does not support the calling convention `x86_vectorcallcc`
            %now = call i64 @llvm.x86.rdtsc()
              the back end does not support the intrinsic `llvm.x86.rdtsc`, or not with these types
            call void @foreign(<4 x float> zeroinitializer)
              the back end does not support passing vectors to or from a function of another module
            %object = alloca %Unknown
              the size of `%Unknown` is unknown; add its definition
            %object = alloca i64, i64 -1
              the back end does not support frames larger than 1 GB, or aligned to more than 4096 bytes
            %all = load volatile [100000000 x i8], ptr %p
              the back end does not support a value of more than 256 members or 64 levels
            %square = mul <256 x i512> %x, %x
              the back end does not support a function that grows this much when its values are taken apart
            @difference = global i32 sub (i32 ptrtoint (ptr @fine to i32), i32 ptrtoint (ptr @asm to i32))
              the back end does not support arithmetic between two addresses in a constant
            compiled fine
        "#]],
    );
}

/// Each `left_out/NAME.ll` gives the messages and the units of `NAME.txt`.
#[test]
fn what_needs_something_left_out_goes_with_it() {
    for file in common::files("left_out", &["ll"]) {
        let report = report(&file.text, common::compiled_in_part(&file.text));
        expect_file![file.path.with_extension("txt")].assert_eq(&report);
    }
}

#[test]
fn pads_with_phis_may_nest_deeply_but_not_without_end() {
    assert!(common::compiled(&shape(Shape::PadPhis, 100)).is_ok());
    let refusal = common::compiled(&shape(Shape::PadPhis, 1000)).unwrap_err();
    assert!(refusal.contains("nested so deeply") && refusal.contains("@main"), "{refusal}");
}

/// So many values cross so many blocks that the register allocator stops following them.
#[test]
fn values_that_are_not_followed_to_their_end_survive() {
    let each = |line: &dyn Fn(u32) -> String| (0..800).map(line).collect::<String>();
    let values = each(&|i| format!("%v{i} = call i32 @same(i32 {i})\n"));
    let blocks = each(&|i| format!("br label %b{i}\nb{i}:\n"));
    let sums = each(&|i| format!("%m{i} = mul i32 %s{i}, 3\n%s{} = add i32 %m{i}, %v{i}\n", i + 1));
    let program = common::compiled(&format!(
        "define i32 @same(i32 %x) {{\nret i32 %x\n}}\n\
         define i32 @main() {{\n{values}{blocks}%s0 = call i32 @same(i32 0)\n{sums}ret i32 %s800\n}}"
    ));
    let image =
        Rc::new(Image::load(program.unwrap().units.into_iter().map(Rc::new).collect()).unwrap());
    let scenario = Scenario::plain(image.function("main").unwrap());
    let expected = (0..800).fold(0i32, |sum, i| sum.wrapping_mul(3).wrapping_add(i));
    assert_eq!(Process::new(image, scenario).run(|_, _| {}), End::Exited(expected as _));
}

#[test]
fn inline_assembly_that_only_traps_is_understood() {
    let program = common::compiled(
        r#"define i32 @f() {
             call void asm sideeffect "ud2", ""()
             %eax = call i32 asm sideeffect inteldialect "int $$3", "={eax},~{dirflag},~{fpsr},~{flags}"()
             ret i32 %eax
           }"#,
    );
    let lines = listing::lines(&program.unwrap().units[0], Syntax::Intel);
    let code = lines.iter().filter(|line| line.facts.kind == LineKind::Instruction);
    assert_eq!(code.map(|line| &line.text).collect::<Vec<_>>(), ["ud2", "int3", "ret"]);
}
