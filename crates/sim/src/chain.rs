//! The chain at `fs:[0]`, and the instructions that keep it and the states true.

use trylevel_win32::{Field, Personality};
use trylevel_x86::machine::{Operand, Role};

use crate::event::{End, Event};
use crate::image::Instruction;
use crate::layout::{INSTRUCTION_SIZE, THREAD_BLOCK};
use crate::node::{Node, Owner, Record};
use crate::process::{Process, Trap};
use crate::scenario::Switch;

impl Process {
    /// The nodes in live frames, the oldest first.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn dead_node(&self) -> Option<Node> {
        self.dead_node
    }

    /// What `fs:[0]` holds.
    pub fn chain_head(&self) -> u32 {
        self.memory.word(THREAD_BLOCK).unwrap_or_default()
    }

    /// The live nodes that can be reached from `fs:[0]`, the youngest first.
    pub fn chain(&self) -> impl Iterator<Item = Node> {
        std::iter::successors(self.node(self.chain_head()), |node| {
            self.memory
                .word(node.address)
                .ok()
                .filter(|&next| next > node.address)
                .and_then(|next| self.node(next))
        })
    }

    pub(crate) fn node(&self, address: u32) -> Option<Node> {
        Some(self.nodes[self.position_of(address).ok()?])
    }

    fn position_of(&self, address: u32) -> Result<usize, usize> {
        self.nodes.binary_search_by(|node| address.cmp(&node.address))
    }

    pub(crate) fn record(&self, node: u32) -> Record {
        self.node(node).map_or(Record { node, function: None }, Node::record)
    }

    /// The node that the chain leads to after `previous`. Each must be older than the one before.
    pub(crate) fn follow_chain(&self, previous: u32, address: u32) -> Result<Node, End> {
        self.node(address).filter(|_| address > previous).ok_or_else(|| {
            let dead = self.dead_node.filter(|dead| dead.address == address);
            End::BrokenChain {
                node: address,
                left_by: dead.and_then(|dead| dead.record().function),
            }
        })
    }

    fn note_node(&mut self, address: u32, owner: Owner) {
        match self.position_of(address) {
            Ok(index) => self.nodes[index].owner = owner,
            Err(index) => self.nodes.insert(index, Node { address, owner }),
        }
    }

    /// Links a node of the runtime's.
    pub(crate) fn link(&mut self, address: u32, owner: Owner, handler: u32) -> Result<(), Trap> {
        self.memory.set_words(address, &[self.chain_head(), handler])?;
        self.note_node(address, owner);
        Ok(self.memory.set_word(THREAD_BLOCK, address)?)
    }

    /// Takes a node off the chain, with any that are younger.
    pub(crate) fn unlink(&mut self, node: u32) -> Result<(), Trap> {
        self.memory.set_word(THREAD_BLOCK, self.memory.word(node)?)?;
        if let Ok(index) = self.position_of(node)
            && matches!(self.nodes[index].owner, Owner::Guard(_))
        {
            self.nodes.remove(index);
        }
        Ok(())
    }

    pub(crate) fn state(&self, record: Record, personality: Personality) -> Result<i32, Trap> {
        Ok(self.memory.word(record.address_of(personality, Field::State))? as i32)
    }

    pub(crate) fn set_state(
        &mut self,
        record: Record,
        personality: Personality,
        state: i32,
    ) -> Result<(), Trap> {
        Ok(self.memory.set_word(record.address_of(personality, Field::State), state as u32)?)
    }

    /// Runs the instruction like any other. A switch then puts another value in the place of its own.
    pub(crate) fn store_state(&mut self, instruction: &Instruction) -> Result<(), Trap> {
        let Operand::Mem(field) = instruction.inst.dst else {
            return self.cpu.execute(&mut self.memory, &instruction.inst);
        };
        let field = self.cpu.address(&field);
        let old = self.memory.word(field).unwrap_or_default() as i32;
        self.cpu.execute(&mut self.memory, &instruction.inst)?;
        let written = self.memory.word(field)? as i32;
        let switch = self.switch_on(instruction);
        let new = switch.map_or(written, |switch| switch.value.unwrap_or(old));
        self.memory.set_word(field, new as u32)?;

        let first = matches!(instruction.role, Role::InitialState(_));
        let node = |personality: Personality| {
            field.wrapping_add_signed(-personality.offset_from_node(Field::State))
        };
        if let Some(personality) = self.image.personality(instruction.unit).filter(|_| first) {
            self.note_node(node(personality), Owner::Function(instruction.unit));
        }
        // The store may be in another function than the record: an outlined handler's.
        let owner = self.node(node(Personality::Cxx)).or(self.node(node(Personality::Seh3)));
        if let Some(record) = owner.map(Node::record) {
            self.tell(Event::Store {
                record,
                old,
                new,
                written,
                first,
                switched: switch.is_some(),
            });
        }
        Ok(())
    }

    /// A store to the thread's block: a link or an unlink, be it the pass's or written by hand.
    pub(crate) fn write_chain_head(&mut self, instruction: &Instruction) -> Result<(), Trap> {
        let (old, frame) = (self.chain_head(), self.frames.last().map_or(0, |frame| frame.top));
        let own_node =
            self.nodes.last().filter(|node| node.address < frame).map(|node| node.record());
        if let Some(record) = own_node.filter(|_| self.switch_on(instruction).is_some()) {
            self.cpu.eip += INSTRUCTION_SIZE;
            self.tell(Event::UnlinkSwitchedOff { record });
            return Ok(());
        }
        self.cpu.execute(&mut self.memory, &instruction.inst)?;
        let new = self.chain_head();
        let in_own_frame = (self.cpu.esp()..frame).contains(&new);
        if instruction.role == Role::Link || in_own_frame && new < old {
            self.note_node(new, Owner::Function(instruction.unit));
            self.tell(Event::Link { record: self.record(new), next: old });
        } else if let Some(record) = own_node.filter(|_| new != old) {
            self.tell(Event::Unlink { record, next: new });
        }
        Ok(())
    }

    /// The frame whose return address was at `top` is about to go.
    pub(crate) fn check_for_dead_record(&mut self, top: u32) {
        if self.nodes.last().is_some_and(|node| node.address < top)
            && let Some(node) = self.node(self.chain_head()).filter(|node| node.address < top)
        {
            self.dead_node = Some(node);
            self.tell(Event::DeadRecord { record: node.record() });
        }
    }

    fn switch_on(&self, instruction: &Instruction) -> Option<Switch> {
        let site = instruction.site().filter(|_| instruction.is_switchable())?;
        self.scenario.switches.iter().find(|switch| switch.site == site).copied()
    }
}
