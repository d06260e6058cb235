//! The stack as it is drawn: frames, the records in them, and the chain through those.

use rustc_hash::FxHashSet;
use trylevel_protocol::{FrameKind, Stack, StackField, StackFrame, StackNode, State};
use trylevel_sim::layout::STACK;
use trylevel_sim::{Event, Exception, Frame, Guard, Moment, Node, Owner, Phase, Process, Scheme};
use trylevel_x86::machine::Region;

use super::Loaded;

/// How many frames are shown at the old end of a deep stack, and at the young end.
const OLDEST: usize = 3;
const YOUNGEST: usize = 12;
/// How many records are shown with all their fields.
const OPEN_RECORDS: usize = 3;

/// The process, and what is needed to say what stands out in it.
struct Scene<'a> {
    now: &'a Process,
    earlier: &'a Process,
    on_chain: FxHashSet<u32>,
}

impl Loaded<'_> {
    /// What differs from `earlier` is marked. `past` holds the events so far.
    pub(super) fn stack(&self, now: &Process, earlier: &Process, past: &[Moment]) -> Stack {
        let on_chain = now.chain().map(|node| node.address).collect();
        let consulted = record_in_question(now, past).and_then(|event| match event {
            Event::OuterAccepts => now.nodes().first().map(|outer| outer.address),
            _ => event.record().map(|record| record.node),
        });
        let scene = Scene { now, earlier, on_chain };
        let (frames, before): (Vec<Frame>, Vec<Frame>) =
            (now.frames().collect(), earlier.frames().collect());

        let (mut drawn, mut omitted, mut open) = (Vec::new(), 0, 0);
        let mut nodes = now.nodes();
        for (index, frame) in frames.iter().enumerate().rev() {
            let (older, own) =
                nodes.split_at(nodes.partition_point(|node| node.address >= frame.top));
            nodes = older;
            let is_consulted = own.iter().any(|node| Some(node.address) == consulted);
            if !is_consulted && index >= OLDEST && index + YOUNGEST < frames.len() {
                omitted += 1;
                continue;
            }
            if omitted > 0 {
                drawn.push(plain_frame(
                    FrameKind::Omitted,
                    crate::text::count(std::mem::take(&mut omitted), "more frame"),
                    "",
                ));
            }
            let has_record = own.iter().any(|node| matches!(node.owner, Owner::Function(_)));
            open += usize::from(has_record);
            let is_open = is_consulted || open <= OPEN_RECORDS;
            let floor = frames.get(index + 1).map_or(STACK.start, |younger| younger.top);
            let is_new = before
                .get(index)
                .is_none_or(|old| (old.top, old.routine()) != (frame.top, frame.routine()));
            let mut picture = self.frame(now, frame, floor);
            picture.nodes = own.iter().map(|&node| self.node(&scene, node, is_open)).collect();
            picture.state = own.iter().find_map(|&node| self.state_of(now, node));
            let is_popped =
                has_record && !own.iter().any(|node| scene.on_chain.contains(&node.address));
            picture.unwound =
                is_popped && frames[index + 1..].iter().any(|younger| younger.routine().is_some());
            drawn.push(StackFrame { is_new, consulted: is_consulted, ..picture });
        }
        drawn.reverse();
        drawn.extend(self.dead_frame(now));
        Stack {
            frames: drawn,
            head: now.chain_head(),
            head_changed: now.chain_head() != earlier.chain_head(),
        }
    }

    /// `floor` is where the next frame starts.
    fn frame(&self, now: &Process, frame: &Frame, floor: u32) -> StackFrame {
        if let Some(name) = frame.routine() {
            let note = match name {
                "dispatcher" => "walks the chain",
                "outer frame" => "catches everything",
                _ => "",
            };
            return plain_frame(FrameKind::Runtime, name.into(), note);
        }
        let name = self.name_at(frame.pc);
        let instruction = self.image.instruction(frame.pc);
        let region = instruction.map(|instruction| self.image.line(instruction).region);
        let shares = format!("in the frame of {name}");
        let mut picture = match region {
            Some(Region::Catch) => plain_frame(FrameKind::Funclet, "catch funclet".into(), &shares),
            Some(Region::Cleanup) => {
                plain_frame(FrameKind::Funclet, "cleanup funclet".into(), &shares)
            }
            Some(Region::Except) => plain_frame(FrameKind::Function, name, "in its __except block"),
            Some(Region::Body) => plain_frame(FrameKind::Function, name, ""),
            None if self.image.is_undefined(frame.pc) => {
                plain_frame(FrameKind::Function, name, "only declared")
            }
            None => plain_frame(FrameKind::Runtime, name, ""),
        };
        let dispatcher = now.frames().rfind(|younger| younger.routine() == Some("dispatcher"));
        match now.exception() {
            Some(exception @ Exception::Cxx { object, .. })
                if (floor..frame.top).contains(&object) =>
            {
                picture.note = format!(
                    "holds the thrown {}",
                    self.exception(exception, now.memory()).replace('`', "")
                );
                picture.is_source = true;
            }
            Some(Exception::Cxx { .. }) | None => {}
            Some(_) if dispatcher.is_some_and(|dispatcher| dispatcher.top == floor) => {
                picture.note = "faulted here".into();
                picture.is_source = true;
            }
            Some(_) => {}
        }
        picture
    }

    fn node(&self, scene: &Scene, node: Node, is_open: bool) -> StackNode {
        let label = match node.owner {
            Owner::Function(_) | Owner::Outer => "node",
            Owner::Guard(Guard::Catch) => "catch guard",
            Owner::Guard(_) => "guard",
        };
        let next = scene
            .now
            .memory()
            .word(node.address)
            .ok()
            .filter(|_| scene.on_chain.contains(&node.address));
        let fields = match node.owner {
            Owner::Function(unit) if is_open => {
                self.fields(scene, node.address, self.image.scheme(unit))
            }
            _ => Vec::new(),
        };
        StackNode { address: node.address, label: label.into(), next, fields }
    }

    /// A node that was linked by hand has no scheme, and only Next and Handler are known.
    fn fields(&self, scene: &Scene, node: u32, scheme: Option<Scheme>) -> Vec<StackField> {
        let seh = scheme.filter(|&scheme| scheme != Scheme::Cxx);
        let layout = [
            ("State", scheme.map(Scheme::state)),
            ("ScopeTable", seh.and(Some(Scheme::SCOPE_TABLE))),
            ("Handler", Some(Scheme::HANDLER)),
            ("Next", Some(Scheme::NEXT)),
            ("ExceptionPointers", seh.and(Some(Scheme::EXCEPTION_POINTERS))),
            ("SavedESP", scheme.map(Scheme::saved_esp)),
        ];
        let was_known = scene.earlier.nodes().iter().rev().any(|known| known.address == node);
        let field = |(name, offset): (&str, Option<i32>)| {
            let address = node.wrapping_add_signed(offset?);
            let word = scene.now.memory().word(address).ok()?;
            let value = match name {
                "State" => (word as i32).to_string(),
                "Handler" => self.name_at(word),
                "ScopeTable" if scheme == Some(Scheme::Seh4) && word != 0 => {
                    format!("{word:08X} (encoded)")
                }
                _ => format!("{word:08X}"),
            };
            let changed =
                scene.earlier.memory().word(address) != Ok(word) || !was_known && name == "State";
            let state = (name == "State").then_some(State(word as i32));
            Some(StackField { address, name: name.into(), value, state, changed })
        };
        layout.into_iter().filter_map(field).collect()
    }

    fn state_of(&self, now: &Process, node: Node) -> Option<State> {
        let scheme = self.image.scheme(node.record().function?)?;
        Some(State(now.memory().field(node.address, scheme.state()).ok()? as i32))
    }

    /// A record that its function left behind, for as long as `fs:[0]` points at it.
    fn dead_frame(&self, now: &Process) -> Option<StackFrame> {
        let dead = now
            .dead_node()
            .filter(|dead| dead.address == now.chain_head() && now.chain().next().is_none())?;
        let mut frame =
            plain_frame(FrameKind::Dead, self.name_of(dead.record().function?), "has returned");
        let next = now.memory().word(dead.address).ok();
        frame.nodes.push(StackNode {
            address: dead.address,
            label: "dead record".into(),
            next,
            fields: Vec::new(),
        });
        Some(frame)
    }
}

/// The event that says which record matters now. While the runtime is at work, that stays so through
/// the instructions of a thunk, a filter or a cleanup.
pub(super) fn record_in_question(now: &Process, past: &[Moment]) -> Option<Event> {
    const MEMORY: usize = 50;
    let is_about_record = |event: Event| event.record().is_some() || event == Event::OuterAccepts;
    let latest = past.last()?;
    if latest.step == now.steps() && is_about_record(latest.event) {
        return Some(latest.event);
    }
    let recent = past.iter().rev().take(MEMORY).map(|moment| moment.event);
    let mut recent = recent.take_while(|event| now.phase() != Phase::Running && !event.is_throw());
    let is_the_programs =
        |event| matches!(event, Event::Store { .. } | Event::Link { .. } | Event::Unlink { .. });
    recent.find(|&event| is_about_record(event) && !is_the_programs(event))
}

fn plain_frame(kind: FrameKind, title: String, note: &str) -> StackFrame {
    StackFrame {
        kind,
        title,
        note: note.into(),
        is_new: false,
        consulted: false,
        unwound: false,
        is_source: false,
        state: None,
        nodes: Vec::new(),
    }
}
