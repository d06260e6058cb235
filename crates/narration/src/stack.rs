//! The stack as it is drawn: frames, the records in them, and the chain through those.

use std::ops::Range;

use rustc_hash::FxHashSet;
use trylevel_protocol::{FrameKind, Stack, StackField, StackFrame, StackNode, State};
use trylevel_sim::layout::STACK;
use trylevel_sim::{
    DISPATCHER, Event, Exception, Field, Frame, Guard, Hook, Moment, Node, Owner, Personality,
    Phase, Process, Record,
};
use trylevel_views::text::count;
use trylevel_x86::machine::Region;

use crate::Loaded;
use crate::objects::Objects;
use crate::raised::exception_and_context;

/// How many frames are shown at the old end of a deep stack, and at the young end.
const OLDEST: usize = 3;
const YOUNGEST: usize = 14;
/// How many records are shown with all their fields.
const OPEN_RECORDS: usize = 3;

/// The process, and what is needed to say what stands out in it.
struct Scene<'a> {
    now: &'a Process,
    earlier: &'a Process,
    frames: Vec<Frame>,
    earlier_frames: Vec<Frame>,
    on_chain: FxHashSet<u32>,
    /// The node that the event is about.
    consulted: Option<u32>,
    /// The index of the youngest dispatcher's frame.
    dispatcher: Option<usize>,
}

impl Scene<'_> {
    /// The nodes that lie in a frame.
    fn nodes_in(&self, index: usize) -> &[Node] {
        let (nodes, extent) = (self.now.nodes(), self.extent(index));
        let above = |address| nodes.partition_point(|node| node.address >= address);
        nodes.get(above(extent.end)..above(extent.start)).unwrap_or_default()
    }

    fn extent(&self, index: usize) -> Range<u32> {
        self.frames.get(index + 1).map_or(STACK.start, |younger| younger.top)
            ..self.frames[index].top
    }

    fn is_consulted(&self, index: usize) -> bool {
        self.nodes_in(index).iter().any(|node| Some(node.address) == self.consulted)
    }

    /// Whether the frame has a node, or had one, that an unwind has since taken off the chain.
    fn is_unwound(&self, index: usize, is_catch: bool) -> bool {
        // The node of a catch is its guard, in the frame of the handler that called it.
        let nodes = self.nodes_in(index.saturating_sub(is_catch.into()));
        let is_off_chain = !nodes.iter().any(|node| self.on_chain.contains(&node.address));
        let is_under_runtime = || self.frames[index + 1..].iter().any(|it| it.routine().is_some());
        (is_catch || !nodes.is_empty()) && is_off_chain && is_under_runtime()
    }
}

impl Loaded<'_> {
    /// What differs from `earlier` is marked. `past` holds the events so far.
    pub(crate) fn stack(
        &self,
        now: &Process,
        earlier: &Process,
        past: &[Moment],
        objects: &Objects,
    ) -> Stack {
        let frames: Vec<Frame> = now.frames().collect();
        let scene = Scene {
            now,
            earlier,
            earlier_frames: earlier.frames().collect(),
            on_chain: now.chain().map(|node| node.address).collect(),
            consulted: record_in_question(now, past).and_then(|event| match event {
                Event::OuterAccepts => now.nodes().first().map(|outer| outer.address),
                _ => event.record().map(|record| record.node),
            }),
            dispatcher: frames.iter().rposition(|frame| frame.routine() == Some(DISPATCHER)),
            frames,
        };
        // Neighbouring frames of the library share one box.
        let is_hidden = |&index: &usize| self.hides_frame(&scene.frames[index]);
        let indices: Vec<usize> = (0..scene.frames.len()).collect();
        let boxes: Vec<_> = indices.chunk_by(|a, b| is_hidden(a) && is_hidden(b)).collect();
        let (mut drawn, mut omitted, mut open) = (Vec::<StackFrame>::new(), 0, 0);
        for (place, &frames) in boxes.iter().enumerate().rev() {
            let index = frames[0];
            if place >= OLDEST && place + YOUNGEST < boxes.len() && !scene.is_consulted(index) {
                omitted += frames.len();
                continue;
            }
            if omitted > 0 {
                let title = count(std::mem::take(&mut omitted), "more frame");
                drawn.push(plain_frame(FrameKind::Omitted, title, ""));
            }
            let frame = match is_hidden(&index) {
                true => self.library_frames(&scene, frames),
                false => StackFrame {
                    objects: self.objects_in(objects, Some(index), now.steps()),
                    ..self.frame(&scene, index, open < OPEN_RECORDS)
                },
            };
            open += usize::from(frame.nodes.iter().any(|node| !node.fields.is_empty()));
            // What the runtime did about earlier exceptions needs only one box for each.
            let is_history = scene.dispatcher.is_some_and(|youngest| index + 2 < youngest);
            let joins =
                |younger: &StackFrame| [younger.kind, frame.kind] == [FrameKind::Runtime; 2];
            match drawn
                .last_mut()
                .filter(|younger| is_history && frame.nodes.is_empty() && joins(younger))
            {
                Some(younger) => younger.note = "and its callers".into(),
                None => drawn.push(frame),
            }
            if scene.dispatcher == Some(index) && self.asks_the_program(&scene, index) {
                let parts = exception_and_context(&scene.frames[index], now, earlier);
                drawn.extend(parts.into_iter().rev());
            }
        }
        drawn.reverse();
        drawn.extend(self.dead_frame(now));
        let objects = self.objects_in(objects, None, now.steps());
        if !objects.is_empty() {
            let heap = plain_frame(FrameKind::Heap, "heap".into(), "not part of the stack");
            drawn.push(StackFrame { objects, ..heap });
        }
        let head = now.chain_head();
        Stack { frames: drawn, head, head_changed: head != earlier.chain_head() }
    }

    /// Whether the dispatcher has turned to a handler that the program installed by itself.
    fn asks_the_program(&self, scene: &Scene, dispatcher: usize) -> bool {
        let is_by_hand = |node: &Node| match node.owner {
            Owner::Function(unit) => self.image.personality(unit).is_none(),
            _ => false,
        };
        let hook = scene.frames.get(dispatcher + 1).and_then(|callee| callee.hook);
        matches!(hook, Some(Hook::VectoredHandler | Hook::UnhandledFilter))
            || scene.now.chain().any(|it| Some(it.address) == scene.consulted && is_by_hand(&it))
    }

    fn frame(&self, scene: &Scene, index: usize, has_room: bool) -> StackFrame {
        let (frame, nodes) = (&scene.frames[index], scene.nodes_in(index));
        let region = self.image.instruction(frame.pc).map(|at| self.image.line(at).region);
        let (name, consulted) = (self.name_at(frame.pc), scene.is_consulted(index));
        let shares = match self.funclet_in_source(frame.pc) {
            Some(words) => format!("of {name}, {}", words.replace('`', "")),
            None => format!("a funclet of {name}"),
        };
        // Between exceptions a state may be out of date, so only one that is being read is named.
        let is_read = consulted && scene.now.phase() != Phase::Running;
        let meaning = nodes.iter().filter(|_| is_read).find_map(|&node| {
            let State(state) = self.state_of(scene.now, node)?;
            Some(self.meaning_in_source(node.record().function?, state)?.replace('`', ""))
        });
        let (kind, title, note) = match (frame.routine(), region) {
            (Some(routine), _) => {
                let is_searching =
                    scene.dispatcher == Some(index) && scene.now.phase() == Phase::Searching;
                let is_outer = nodes.iter().any(|node| node.owner == Owner::Outer);
                let calls =
                    |hook| scene.frames.get(index + 1).is_some_and(|it| it.hook == Some(hook));
                let notes = [
                    (calls(Hook::VectoredHandler), "has not looked at the chain yet"),
                    (calls(Hook::UnhandledFilter), "has passed the end of the chain"),
                    (is_searching, "searches the chain"),
                    (is_outer, "catches everything"),
                ];
                (
                    FrameKind::Runtime,
                    routine.into(),
                    notes.iter().find(|it| it.0).map_or("", |it| it.1),
                )
            }
            (_, Some(Region::Catch)) => (FrameKind::Funclet, "catch block".into(), &*shares),
            (_, Some(Region::Cleanup)) => (FrameKind::Funclet, "cleanup".into(), &*shares),
            (_, Some(Region::Except)) => (FrameKind::Function, name, "in its __except block"),
            (_, Some(Region::Body)) => (
                FrameKind::Function,
                name,
                meaning.as_deref().or(frame.hook.map(hook_name)).unwrap_or(""),
            ),
            _ if self.image.is_undefined(frame.pc) => (FrameKind::Function, name, "only declared"),
            _ => (FrameKind::Runtime, name, ""),
        };
        let source = self.as_source(scene, index).filter(|_| frame.routine().is_none());
        let unwound =
            kind != FrameKind::Runtime && scene.is_unwound(index, region == Some(Region::Catch));
        let was_there = |old: &Frame| (old.top, old.routine()) == (frame.top, frame.routine());
        let is_open = consulted || has_room && !unwound;
        let shown = nodes.iter().filter(|_| is_open || !unwound);
        StackFrame {
            is_new: !scene.earlier_frames.get(index).is_some_and(was_there),
            consulted,
            unwound,
            is_source: source.is_some(),
            state: nodes.iter().find_map(|&node| self.state_of(scene.now, node)),
            nodes: shown.map(|&node| self.node(scene, node, is_open)).collect(),
            ..plain_frame(kind, title, source.as_deref().unwrap_or(note))
        }
    }

    /// One node stands for all that the frames have on the chain, so that its arrows stay true.
    fn library_frames(&self, scene: &Scene, frames: &[usize]) -> StackFrame {
        let title = format!("{} of the library", count(frames.len(), "frame"));
        let source = frames.iter().find_map(|&index| self.as_source(scene, index));
        let nodes = frames.iter().flat_map(|&index| scene.nodes_in(index));
        let linked: Vec<_> = nodes.filter(|node| scene.on_chain.contains(&node.address)).collect();
        let stand_in = linked.first().zip(linked.last()).map(|(oldest, youngest)| StackNode {
            address: youngest.address,
            label: count(linked.len(), "record"),
            next: scene.now.memory().word(oldest.address).ok(),
            fields: Vec::new(),
        });
        StackFrame {
            nodes: stand_in.into_iter().collect(),
            consulted: frames.iter().any(|&index| scene.is_consulted(index)),
            is_source: source.is_some(),
            ..plain_frame(FrameKind::Omitted, title, source.as_deref().unwrap_or(""))
        }
    }

    /// What the frame has to do with the exception, if that comes from it.
    fn as_source(&self, scene: &Scene, index: usize) -> Option<String> {
        match scene.now.exception()? {
            thrown @ Exception::Cxx { object, .. } => {
                scene.extent(index).contains(&object).then(|| {
                    format!(
                        "holds the thrown {}",
                        self.exception(thrown, scene.now.memory()).replace('`', "")
                    )
                })
            }
            _ => (scene.dispatcher == Some(index + 1)).then(|| "faulted here".into()),
        }
    }

    fn node(&self, scene: &Scene, node: Node, is_open: bool) -> StackNode {
        let label = match node.owner {
            Owner::Function(_) | Owner::Outer => "record",
            Owner::Guard(Guard::Catch) => "catch guard",
            Owner::Guard(Guard::Translator) => "translator guard",
            Owner::Guard(_) => "guard record",
        };
        let next = scene
            .now
            .memory()
            .word(node.address)
            .ok()
            .filter(|_| scene.on_chain.contains(&node.address));
        let fields = match node.owner {
            Owner::Function(unit) if is_open => {
                self.fields(scene, node.record(), self.image.personality(unit))
            }
            _ => Vec::new(),
        };
        StackNode { address: node.address, label: label.into(), next, fields }
    }

    /// A node that was linked by hand has no personality, and only Next and Handler are known.
    fn fields(
        &self,
        scene: &Scene,
        record: Record,
        personality: Option<Personality>,
    ) -> Vec<StackField> {
        let was_known =
            scene.earlier.nodes().iter().rev().any(|known| known.address == record.node);
        let layout = personality.unwrap_or(Personality::Cxx);
        let known = layout
            .record_fields()
            .iter()
            .filter(|field| personality.is_some() || field.is_in_node());
        let draw = |&field: &Field| {
            let address = record.address_of(layout, field);
            let word = scene.now.memory().word(address).ok()?;
            let value = match field {
                Field::State => (word as i32).to_string(),
                Field::Handler => self.name_at(word),
                Field::ScopeTable if layout == Personality::Seh4 && word != 0 => {
                    format!("{word:08X} (encoded)")
                }
                _ => format!("{word:08X}"),
            };
            let state = (field == Field::State).then_some(State(word as i32));
            let changed =
                scene.earlier.memory().word(address) != Ok(word) || !was_known && state.is_some();
            Some(StackField { address, name: field.name().into(), value, state, changed })
        };
        known.rev().filter_map(draw).collect()
    }

    fn state_of(&self, now: &Process, node: Node) -> Option<State> {
        let personality = self.image.personality(node.record().function?)?;
        Some(State(
            now.memory().word(node.record().address_of(personality, Field::State)).ok()? as i32
        ))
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
pub(crate) fn record_in_question(now: &Process, past: &[Moment]) -> Option<Event> {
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

fn hook_name(hook: Hook) -> &'static str {
    match hook {
        Hook::VectoredHandler => "vectored handler",
        Hook::UnhandledFilter => "unhandled-exception filter",
        Hook::Translator => "translator",
        Hook::TerminateHandler => "terminate handler",
    }
}

pub(crate) fn plain_frame(kind: FrameKind, title: String, note: &str) -> StackFrame {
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
        objects: Vec::new(),
    }
}
