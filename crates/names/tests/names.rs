use trylevel_names::{answers_to, short, shortened, signature, type_info_name, type_name};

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
        ("\u{1}_work@4", "work", "work"),
        ("\u{1}@work@8", "work", "work"),
        ("\u{1}work@@8", "work", "work"),
        ("__ehhandler$_work@4", "__ehhandler$work", "__ehhandler$work"),
        ("_work@4", "_work@4", "_work@4"),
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
    let tables = format!("??_7A@@6B{}", "?0???_7A@@6B".repeat(300));
    for symbol in [deep, format!("?f@@YAX{}H@Z", "PA".repeat(1000)), wide, tables] {
        assert_eq!(signature(&symbol), symbol);
    }
}

#[test]
fn typed_names_may_be_spelled_in_several_ways() {
    let destructor = "??1?$Guard@V<lambda_6>@?0??main@@9@@@QAE@XZ";
    for (symbol, name) in [
        (destructor, "Guard<main::<lambda_6>>::~Guard"),
        (destructor, "Guard<`main'::`1'::<lambda_6> >::~Guard<`main'::`1'::<lambda_6> >()"),
        ("?helper@?A0xCA0480CB@@YAXXZ", "helper"),
        ("?helper@?A0xCA0480CB@@YAXXZ", "`anonymous namespace'::helper"),
        ("?f@@YAXPBDH@Z", "f(char const *,int)"),
        (".?AUOops@?1??main@@9@", "`main'::`2'::Oops"),
    ] {
        assert!(answers_to(symbol, name), "{name}");
    }
    assert!(!answers_to(destructor, "Guard") && !answers_to("?f@@YAXPBDH@Z", "f(int)"));
}

#[test]
fn type_info_has_microsofts_spelling() {
    for (stored, name) in [
        (".?AVruntime_error@std@@", "class std::runtime_error"),
        (".PBD", "char const *"),
        ("._K", "unsigned __int64"),
        (".?AW4Colour@@", "enum Colour"),
        (".?AU?$Pair@HU?$Box@H@@@@", "struct Pair<int,struct Box<int> >"),
        (".?AUHidden@?A0xCA0480CB@@", "struct `anonymous namespace'::Hidden"),
    ] {
        assert_eq!(type_info_name(stored), name);
    }
}

const CLANGS: &str = include_str!("clang.txt");

fn clangs_symbols() -> impl Iterator<Item = &'static str> {
    CLANGS.lines().filter(|line| !line.starts_with(' '))
}

/// `clang.txt` has symbols as clang 22 writes them, each with its short name and its signature.
#[test]
fn lambdas_templates_operators_and_local_classes() {
    let entry = |symbol| format!("{symbol}\n    {}\n    {}\n", short(symbol), signature(symbol));
    expect_test::expect_file!["clang.txt"]
        .assert_eq(&clangs_symbols().map(entry).collect::<String>());
}

#[test]
fn damaged_symbols_do_no_harm() {
    let mut random = fastrand::Rng::with_seed(1);
    let symbols: Vec<&str> = clangs_symbols().collect();
    for _ in 0..20_000 {
        let [a, b] = [(); 2].map(|()| *random.choice(&symbols).unwrap());
        let middle = random.choice(["", "é", "9", "?", "@", "$", "PPPPPPPPPPPPPPPPP@"]).unwrap();
        let symbol =
            format!("{}{middle}{}", &a[..random.usize(..a.len())], &b[random.usize(..b.len())..]);
        assert!(
            signature(&symbol).len() < 30_000 && type_name(&format!(".{symbol}")).len() < 30_000
        );
    }
}

#[test]
fn itanium_names_are_read_and_broken_ones_are_left() {
    for (symbol, name, with_parameters) in [
        ("_Z4workv", "work", "work()"),
        ("_ZL4stepPij", "step", "step(int*, unsigned int)"),
        ("_ZN5GuardD1Ev", "Guard::~Guard", "Guard::~Guard()"),
        ("_ZNK2ui6Widget4drawER5Guard", "ui::Widget::draw", "ui::Widget::draw(Guard&) const"),
        ("_ZNSt6vectorIiE4sizeEv", "std::vector<int>::size", "std::vector<int>::size()"),
        ("_ZN3BoxltEi", "Box::operator<", "Box::operator<(int)"),
    ] {
        assert_eq!([short(symbol), signature(symbol)], [name, with_parameters]);
    }
    assert_eq!([type_name("_ZTIi"), type_name("_ZTISt9bad_alloc")], ["int", "std::bad_alloc"]);
    for symbol in ["_Z9cut", "_ZN", "_ZNE", "_Z1é"] {
        assert_eq!(signature(symbol), symbol);
    }
}

#[test]
fn a_name_that_does_not_fit_loses_its_scopes_before_its_end() {
    let send = "company::network::Session::send(%this)";
    for (text, room, fitted) in [
        (send, 38, send),
        (send, 37, "…::network::Session::send(%this)"),
        (send, 25, "…::Session::send(%this)"),
        (send, 20, "…::send(%this)"),
        (send, 8, "…::send…"),
        ("net::Guard<net::Socket>::~Guard(%a)", 20, "…::~Guard(%a)"),
        ("catch (company::network::Timeout&)", 24, "catch (…::Timeout&)"),
        ("Task::run(int) const::<lambda_1>::operator()", 30, "…::<lambda_1>::operator()"),
        ("__ehhandler$company::work", 20, "__ehhandler$…::work"),
        ("größer>>::)::", 3, "gr…"),
    ] {
        assert_eq!(shortened(text, room), fitted);
    }
}

#[test]
fn constructors_and_destructors_name_their_class() {
    use trylevel_names::Structor::{Constructor, Destructor, WholeDestructor};
    let symbols = [
        ("??0Guard@@QAE@H@Z", Some((Constructor, "Guard"))),
        ("??$?0H@Box@app@@QAE@H@Z", Some((Constructor, "app::Box"))),
        ("??1?$Stack@H@@QAE@XZ", Some((Destructor, "Stack<int>"))),
        ("??_DBoth@@QAEXXZ", Some((WholeDestructor, "Both"))),
        ("??2@YAPAXI@Z", None),
        ("?step@@YAXH@Z", None),
        ("??1", None),
    ];
    for (symbol, expected) in symbols {
        let expected = expected.map(|(kind, class)| (kind, class.to_owned()));
        assert_eq!(trylevel_names::structor(symbol), expected, "{symbol}");
    }
}
