//! The simulator never reads the listing, so the bytes that `llvm-mc` makes of our variables and
//! tables are compared with those in the simulator's memory.

use std::collections::HashMap;
use std::rc::Rc;

use object::read::coff::CoffFile;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};
use trylevel_sim::Image;
use trylevel_testkit::{Level, Outcome, check_all, llvm, programs, seeds};
use trylevel_x86::listing::{self, Syntax};
use trylevel_x86::machine::{
    Inst, Item, Line, Op, Operand, Program, Region, Role, Size, SymbolId, Unit,
};

use crate::common;

#[test]
#[ignore = "needs LLVM 22"]
fn data_of_the_programs_is_the_simulators() {
    check_all(programs(), |program| {
        same_data(&program.ir(Level::O0), Syntax::Att)?;
        same_data(&program.ir(Level::O2), Syntax::Intel)
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn awkward_constants_are_the_simulators() {
    check_all(
        common::files("programs", &["ll"]).into_iter().chain(common::files("llvm", &["ll"])),
        |file| {
            [Syntax::Att, Syntax::Intel]
                .into_iter()
                .try_for_each(|syntax| same_data(&file.text, syntax))
        },
    );
}

/// Every length of significant bits, with either sign, as each type that has a spelling of its own.
#[test]
#[ignore = "needs LLVM 22"]
fn random_numbers_are_the_simulators() {
    check_all(seeds(2), |&seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut ir = String::new();
        for bits in [8, 16, 24, 32, 40, 64, 128] {
            for length in 0..bits {
                let number = random.i128(..) >> (127 - length);
                ir += &format!(
                    "@i{bits}.{length} = global [2 x i{bits}] [i{bits} {number}, i{bits} {}]\n",
                    !number
                );
            }
        }
        for length in 0..64 {
            let bits = random.i64(..) >> length;
            ir += &format!("@double.{length} = global double 0x{bits:016X}\n");
        }
        let bytes: String =
            (0..=255).map(|byte| format!("\\{byte:02X}{}", random.digit(10))).collect();
        ir += &format!("@bytes = constant [512 x i8] c\"{bytes}\"\n");
        same_data(&ir, Syntax::Att)
    });
}

fn same_data(ir: &str, syntax: Syntax) -> Outcome {
    let program = common::compiled(ir)?;
    let object = llvm::assemble_with_labels(&listing::text(&program, syntax))?;
    let object: CoffFile = CoffFile::parse(&object[..]).unwrap();
    let (image, addresses) = load(&program);

    let mut sections = HashMap::new();
    for unit in &program.units {
        for data in &unit.data {
            let name = unit.symbol(data.symbol).name.as_str();
            let symbol =
                object.symbol_by_name(name).ok_or(format!("{name} is not in the object"))?;
            let section = symbol.section_index().unwrap();
            let bytes =
                sections.entry(section).or_insert_with(|| relocated(&object, section, &addresses));
            let size: u32 = data.rows.iter().map(|row| row.datum.size()).sum();
            let assembled =
                bytes.get(symbol.address() as usize..).and_then(|rest| rest.get(..size as usize));
            let byte =
                |at: u32| image.memory().word(at & !3).unwrap().to_le_bytes()[at as usize % 4];
            let simulated: Vec<u8> = (addresses[name]..addresses[name] + size).map(byte).collect();
            if assembled != Some(&simulated) {
                return Err(format!(
                    "{name}: llvm-mc has {assembled:02X?}, the simulator {simulated:02X?}"
                ));
            }
        }
    }
    Ok(())
}

/// A section's bytes, had a linker put every symbol where the simulator does.
fn relocated(
    object: &CoffFile,
    section: object::SectionIndex,
    addresses: &HashMap<&str, u32>,
) -> Vec<u8> {
    let section = object.section_by_index(section).unwrap();
    let mut bytes = section.data().unwrap().to_vec();
    // `.bss` has only a size.
    bytes.resize(section.size() as usize, 0);
    for (offset, relocation) in section.relocations() {
        let RelocationTarget::Symbol(target) = relocation.target() else {
            panic!("{relocation:?}")
        };
        let address = addresses[object.symbol_by_index(target).unwrap().name().unwrap()];
        let word = bytes[offset as usize..].first_chunk_mut().unwrap();
        *word = u32::from_le_bytes(*word).wrapping_add(address).to_le_bytes();
    }
    bytes
}

/// The image, and the address of each symbol, which is read from an extra unit that jumps to them all.
fn load(program: &Program) -> (Image, HashMap<&str, u32>) {
    let symbols = || program.units.iter().flat_map(|unit| &unit.symbols);
    let jump = |symbol| Line {
        item: Item::Inst(Inst::new(
            Op::Jmp,
            Size::Dword,
            Operand::None,
            Operand::address(SymbolId(symbol)),
        )),
        origin: None,
        role: Role::Ordinary,
        region: Region::Body,
    };
    let code = (0..symbols().count() as u32).map(jump).collect();
    let probe = Unit { symbols: symbols().cloned().collect(), code, ..Unit::default() };
    let image =
        Image::load(program.units.iter().cloned().chain([probe]).map(Rc::new).collect()).unwrap();
    let targets =
        image.code_of(program.units.len() as u32).map(|(_, jump)| image.target(jump).unwrap());
    let addresses = symbols().map(|symbol| symbol.name.as_str()).zip(targets).collect();
    (image, addresses)
}
