//! LLVM bitcode, which clang turns into IR.
//!
//! Clang gives such a module the target that it was asked to compile for, so a module for x64 would
//! come out labelled as 32-bit. The true target is therefore read here, and clang is asked for that.

mod stream;

use stream::{Entry, Stream};

const MAGIC: &[u8] = b"BC\xC0\xDE";
/// Apple's targets put a header in front, whose third word says where the bitcode starts.
const WRAPPER_MAGIC: &[u8] = b"\xDE\xC0\x17\x0B";

const IDENTIFICATION_BLOCK: u64 = 13;
const PRODUCER_RECORD: u8 = 1;
const MODULE_BLOCK: u64 = 8;
const TRIPLE_RECORD: u8 = 2;

const MAKE_TEXT: &str = "add `-S` to the command that made it, or convert it with the `llvm-dis` of the LLVM that made it";

/// What a file of bitcode says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitcode {
    /// The major version of the LLVM that wrote it. Apple's and the oldest do not say.
    pub version: Option<u32>,
    pub triple: Option<String>,
}

impl Bitcode {
    /// Whether a file starts as bitcode does, whatever its name.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC)
    }

    /// The error is a message for the user.
    pub fn read(bytes: &[u8]) -> Result<Bitcode, String> {
        read_header(bytes).ok_or_else(|| {
            "This bitcode is damaged or cut off. Make it again, and copy it as a binary file."
                .into()
        })
    }

    /// What follows `clang`. It writes the IR in `file`, as it is, to `output`, which may be `-`.
    pub fn arguments(&self, file: &str, output: &str) -> Vec<String> {
        // Like text, a module that names no target is taken to be for 32-bit Windows.
        let triple = self.triple.as_deref().unwrap_or("i686-pc-windows-msvc");
        let flags = ["-cc1", "-emit-llvm", "-disable-llvm-passes", "-w", "-triple", triple];
        flags.into_iter().chain(["-o", output, "-x", "ir", file]).map(String::from).collect()
    }

    /// Why clang, of the major version `clang`, failed or crashed. It printed `stderr`.
    pub fn failure(&self, clang: Option<u32>, stderr: &str) -> String {
        let reason = stderr.lines().find_map(|line| Some(line.split_once("error: ")?.1));
        let reason = reason.map(|reason| &reason[..reason.floor_char_boundary(200)]);
        match (self.version.zip(clang), reason, &self.triple) {
            (Some((writer, reader)), ..) if writer > reader => format!(
                "This bitcode is from LLVM {writer}, which is too new for clang {reader} to read. Text is read from any version, so {MAKE_TEXT}."
            ),
            (_, Some(reason), Some(triple)) if reason.starts_with("unknown target") => format!(
                "This bitcode is for `{triple}`, a target that clang does not know. Compile for `i686-pc-windows-msvc`."
            ),
            _ => format!(
                "This bitcode is damaged, or from an LLVM that clang cannot read ({}). Make it again, or {MAKE_TEXT}.",
                reason.unwrap_or("clang crashed")
            ),
        }
    }
}

fn read_header(mut bytes: &[u8]) -> Option<Bitcode> {
    if bytes.starts_with(WRAPPER_MAGIC) {
        let offset = u32::from_le_bytes(bytes.get(8..12)?.try_into().ok()?);
        bytes = bytes.get(offset as usize..)?;
    }
    let mut file = Stream::new(bytes.strip_prefix(MAGIC)?);
    let mut version = None;
    loop {
        match file.entry()? {
            Entry::Block(IDENTIFICATION_BLOCK, block) => {
                let producer = string_in(block, PRODUCER_RECORD)?;
                let number = producer.strip_prefix("LLVM").and_then(|it| it.split('.').next());
                version = number.and_then(|major| major.parse().ok());
            }
            Entry::Block(MODULE_BLOCK, block) => {
                let triple = string_in(block, TRIPLE_RECORD)?;
                return Some(Bitcode { version, triple: Some(triple).filter(|it| !it.is_empty()) });
            }
            Entry::Block(..) => {}
            Entry::Record(_) | Entry::End => return None,
        }
    }
}

/// The text of the block's first record with this code; empty if there is none.
fn string_in(mut block: Stream, code: u8) -> Option<String> {
    loop {
        match block.entry()? {
            Entry::Record(values) if values.first() == Some(&code) => {
                let is_printable = |text: &String| !text.contains(char::is_control);
                return String::from_utf8(values[1..].to_vec()).ok().filter(is_printable);
            }
            Entry::End => return Some(String::new()),
            _ => {}
        }
    }
}
