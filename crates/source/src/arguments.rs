//! The one list of clang's arguments.

use trylevel_protocol::Target;

use crate::headers;
use crate::settings::{Exceptions, Language, Optimisation, Settings};

/// One compilation. The paths are as clang is to see them.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub settings: Settings,
    pub source: &'a str,
    /// The file that holds `source`.
    pub file: &'a str,
    /// The folder that holds [`headers::FILES`].
    pub include: &'a str,
}

/// What clang's driver would choose for each target. The front end is started
/// directly, since in the page the driver takes longer than the compilation.
const WIN32: &str =
    "-triple i686-pc-windows-msvc19.33.0 -target-cpu i686 -mrelocation-model static";
const WIN64: &str = "-triple x86_64-pc-windows-msvc19.33.0 -target-cpu x86-64 -funwind-tables=2";
const WINDOWS: &str = "-tune-cpu generic -mconstructor-aliases -relaxed-aliasing -fno-use-cxa-atexit \
    -fmath-errno -fms-volatile -fms-extensions -fms-compatibility \
    -fms-compatibility-version=19.33 -fexceptions";

const LINUX: &str = "-triple x86_64-unknown-linux-gnu -target-cpu x86-64 -funwind-tables=2 \
    -mconstructor-aliases -fmath-errno -fms-extensions -fexceptions";
const EMSCRIPTEN: &str =
    "-triple wasm32-unknown-emscripten -fvisibility=hidden -fms-extensions -fexceptions";
const WASM_EXCEPTIONS: &str =
    "-exception-model=wasm -target-feature +exception-handling -mllvm -wasm-enable-eh";

/// Short IR, with the line tables that link it to the source, and no time spent on tidying up.
const OUTPUT: &str = "-disable-free -disable-llvm-verifier \
    -emit-llvm -disable-lifetime-markers -fno-ident -gno-column-info \
    -debug-info-kind=line-tables-only -dwarf-version=4 -fdebug-compilation-dir=.";

/// One line for each message, which is the form that [`Job::problems`] reads.
const MESSAGES: &str = "-fno-caret-diagnostics -fno-diagnostics-fixit-info \
    -fdiagnostics-print-source-range-info -ferror-limit 20";

/// Microsoft's compiler only warns of these, so tutorials have them.
const C: &str = "-Wno-error=implicit-function-declaration -Wno-error=implicit-int \
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types";

/// A template's body is parsed only if it is used, which keeps the headers cheap.
const CXX: &str = "-std=c++20 -fcxx-exceptions -fdelayed-template-parsing \
    -Wno-error=dynamic-exception-spec -Wno-error=register";

impl Job<'_> {
    /// What follows `clang`. It writes the IR to `output`, which may be `-`.
    pub fn arguments(&self, output: &str) -> Vec<String> {
        self.arguments_for(Target::Win32, output)
    }

    pub fn arguments_for(&self, target: Target, output: &str) -> Vec<String> {
        let Settings { language, optimisation, exceptions } = self.settings;
        let (machine, system) = match target {
            Target::Win32 => (WIN32, WINDOWS),
            Target::Win64 => (WIN64, WINDOWS),
            Target::Linux => (LINUX, ""),
            Target::Emscripten => (EMSCRIPTEN, ""),
            Target::WasmExceptions => (EMSCRIPTEN, WASM_EXCEPTIONS),
        };
        let flags = [
            "-cc1",
            machine,
            system,
            OUTPUT,
            MESSAGES,
            match language {
                Language::C => C,
                Language::Cxx => CXX,
            },
            match optimisation {
                Optimisation::O0 => "-O0 -mframe-pointer=all",
                Optimisation::O1 => "-O1 -fno-inline",
                Optimisation::O2 => "-O2",
            },
            match exceptions {
                Exceptions::Asynchronous if system == WINDOWS => "-fasync-exceptions",
                _ => "",
            },
        ];
        let words = flags.iter().flat_map(|flags| flags.split_whitespace());
        let mut arguments: Vec<String> = words.map(String::from).collect();
        let mut add = |words: &[&str]| arguments.extend(words.iter().map(|&word| word.into()));

        let include = self.include;
        add(&["-nostdsysteminc", "-nobuiltininc", "-isystem", include]);
        add(&[&format!("-fdebug-prefix-map={include}=trylevel")]);
        for spelling in self.headers_in_another_case() {
            let name = spelling.to_ascii_lowercase();
            add(&["-remap-file", &format!("{include}/{spelling};{include}/{name}")]);
        }
        if self.has_void_main() {
            add(&["-Dmain(...)=_before_main(); int main(__VA_ARGS__)", "-Wno-return-mismatch"]);
        }
        let base_name = self.file.rsplit(['/', '\\']).next().unwrap_or(self.file);
        add(&["-main-file-name", base_name, "-o", output, "-x", language.keyword(), self.file]);
        arguments
    }

    /// Microsoft's compiler allows that, and clang does not. A macro gives the `void` to a
    /// declaration that is never used.
    fn has_void_main(&self) -> bool {
        let words = self.source.split(|c: char| !c.is_alphanumeric() && c != '_');
        let words = words.filter(|word| !matches!(*word, "" | "__cdecl" | "_cdecl"));
        let mut pairs = words.clone().zip(words.skip(1));
        pairs.any(|pair| matches!(pair, ("void" | "VOID", "main" | "_tmain")))
    }

    /// Windows ignores the case of a file's name, and programs written there rely on that. The
    /// commonest spelling is always known, for the sake of the user's own headers.
    fn headers_in_another_case(&self) -> Vec<&str> {
        let directives = self.source.split(['\n', '\r']).filter(|line| line.contains("include"));
        let mut names: Vec<&str> = directives
            .filter_map(|line| line.split(['<', '>', '"']).nth(1))
            .filter(|name| name.bytes().any(|byte| byte.is_ascii_uppercase()))
            .filter(|name| headers::names().any(|ours| ours.eq_ignore_ascii_case(name)))
            .chain(["Windows.h"])
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
