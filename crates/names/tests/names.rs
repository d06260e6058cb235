use trylevel_names::{short, signature, type_name};

#[test]
fn symbols() {
    let cases = [
        ("?step@@YAXH@Z", "step", "step(int)"),
        ("??1Guard@@QAE@XZ", "Guard::~Guard", "Guard::~Guard()"),
        ("??0Part@@QAE@PBD_N@Z", "Part::Part", "Part::Part(char const*, bool)"),
        ("??3@YAXPAXI@Z", "operator delete", "operator delete(void*, unsigned int)"),
        ("?count@@3HA", "count", "count"),
        ("\u{1}?f@@YAXXZ", "f", "f()"),
        ("__ehhandler$?work@@YAHH@Z", "__ehhandler$work", "__ehhandler$work"),
        ("?filt$0@0@main@@", "main::filt$0", "main::filt$0"),
        ("?fin$1@0@run@Task@@", "Task::run::fin$1", "Task::run::fin$1"),
        ("??_R0H@8", "typeid(int)", "typeid(int)"),
        ("_TI1H", "ThrowInfo(int)", "ThrowInfo(int)"),
        ("_TIC2PAD", "ThrowInfo(char*)", "ThrowInfo(char*)"),
        ("_RNvCs2OpA4fNwd7R_1r10two_guards", "r::two_guards", "r::two_guards"),
        ("main", "main", "main"),
        ("?", "?", "?"),
    ];
    for (symbol, name, with_parameters) in cases {
        assert_eq!((&*short(symbol), &*signature(symbol)), (name, with_parameters));
    }
}

#[test]
fn types() {
    let cases = [
        (".H", "int"),
        (".PAD", "char*"),
        (".?AUGuard@@", "Guard"),
        ("??_R0?AVruntime_error@std@@@8", "std::runtime_error"),
        ("??_R0PAUBoth@@@8", "Both*"),
        (".?AU?$Pair@UKey@@U1@@@", "Pair<Key, Key>"),
        ("mine", "mine"),
    ];
    for (descriptor, name) in cases {
        assert_eq!(type_name(descriptor), name);
    }
}

#[test]
fn symbols_that_would_explode_stay_as_they_are() {
    let deep = format!("?f@@YAX{}H@Z", "PA".repeat(100_000));
    let levels: String =
        (0..9).map(|level| format!("P6AX{}@Z", level.to_string().repeat(20))).collect();
    let wide = format!("?f@@YAXPAH{levels}@Z");
    for symbol in [deep, wide] {
        assert_eq!(signature(&symbol), symbol);
    }
}

#[test]
fn numbers_that_would_overflow_the_demangler_do_no_harm() {
    assert_eq!(short("??_C@_03PMGGPEJJ@?$CFd?6?$AA@"), "`string'");
    assert_eq!(short("??_C@_03PMGGPEJJ@?$00@"), "`string'");
    for symbol in ["?x@@_03PMGGPEJJ@?$00@", "?$TSS99999999999@?1??f@@YAXXZ@4HA"] {
        assert_eq!(short(symbol), symbol);
    }
}

#[test]
fn plain_itanium_names_are_read_and_others_are_left() {
    for (symbol, name, with_parameters) in [
        ("_Z4workv", "work", "work()"),
        ("_ZL4stepPij", "step", "step(int*, unsigned int)"),
        ("_ZN5GuardD1Ev", "Guard::~Guard", "Guard::~Guard()"),
        // Overloads must stay apart in the list of functions.
        ("_ZNK2ui6Widget4drawER5Guard", "ui::Widget::draw", "_ZNK2ui6Widget4drawER5Guard"),
    ] {
        assert_eq!([short(symbol), signature(symbol)], [name, with_parameters]);
    }
    for symbol in ["_Z1fIiEvv", "_ZNSt6vectorIiE4sizeEv", "_ZTIi", "_Z9cut", "_ZN", "_ZNE", "_Z1é"]
    {
        assert_eq!(short(symbol), symbol);
    }
}
