//! How unwind edges must respect the nesting of pads.
//!
//! The runtime's tables give each pad a single "where next", and lead outwards. So an edge may
//! leave any number of pads but enter only one, all edges that leave a pad must agree, and
//! following them must reach the caller. Here a pad is known by its block, and `None` stands for
//! the function's top level as a parent and for the caller as a destination.

use super::{Report, Verdict, Verifier, fault};
use crate::{BlockId, Diagnostic, InstId, Op, SecondaryMap, Span, Traits, Value};
use std::ops::Range;

type Pad = Option<BlockId>;

#[derive(Clone, Copy)]
struct Edge {
    terminator: InstId,
    /// The innermost pad that the edge starts in.
    from: Pad,
    to: Pad,
}

struct Nesting<'a> {
    verifier: Verifier<'a>,
    pads: Vec<BlockId>,
    of_token: SecondaryMap<InstId, Pad>,
    parents: SecondaryMap<BlockId, Pad>,
    /// A pad's place in a walk of the tree, up to the place after its last descendant.
    places: SecondaryMap<BlockId, Range<u32>>,
    /// The first edge found that leaves each pad.
    exits: SecondaryMap<BlockId, Option<Edge>>,
}

impl Verifier<'_> {
    pub(super) fn unwinding(&self, report: &mut Report) {
        let Some(mut nesting) = Nesting::new(*self) else { return };
        if !report.check(|| nesting.is_a_tree()) {
            return;
        }
        let mut edges: Vec<Edge> =
            self.body.order.iter().filter_map(|&b| nesting.edge(b)).collect();
        edges.retain(|&edge| report.check(|| nesting.leads_outwards(edge)));
        // A catchswitch goes first, as it speaks for its handlers.
        let of_switch =
            |edge: &&Edge| matches!(self.body.op(edge.terminator), Op::CatchSwitch { .. });
        for &edge in edges.iter().filter(of_switch).chain(edges.iter().filter(|it| !of_switch(it)))
        {
            report.check(|| nesting.agrees(edge));
        }
        report.check(|| nesting.reaches_the_caller());
    }
}

impl<'a> Nesting<'a> {
    /// `None` if a pad or a token was lost to an error in the text.
    fn new(verifier: Verifier<'a>) -> Option<Nesting<'a>> {
        let body = verifier.body;
        let mut nesting = Nesting {
            verifier,
            pads: Vec::new(),
            of_token: SecondaryMap::new(),
            parents: SecondaryMap::new(),
            places: SecondaryMap::new(),
            exits: SecondaryMap::new(),
        };
        for &block in body.order.iter().filter(|&&block| parent_token(verifier, block).is_some()) {
            nesting.pads.push(block);
            nesting.of_token[body.head(block)] = Some(block);
        }
        let mut children: SecondaryMap<BlockId, Vec<BlockId>> = SecondaryMap::new();
        let mut to_visit = Vec::new();
        for &pad in &nesting.pads {
            nesting.parents[pad] = nesting.pad(parent_token(verifier, pad)?)?;
            match nesting.parents[pad] {
                Some(parent) => children[parent].push(pad),
                None => to_visit.push((pad, false)),
            }
        }
        let mut place = 0;
        while let Some((pad, is_done)) = to_visit.pop() {
            if is_done {
                nesting.places[pad].end = place;
            } else {
                nesting.places[pad].start = place;
                place += 1;
                to_visit.push((pad, true));
                to_visit.extend(children[pad].iter().map(|&child| (child, false)));
            }
        }
        Some(nesting)
    }

    /// `None` if the token names no pad at all.
    fn pad(&self, token: &Value) -> Option<Pad> {
        match token {
            Value::None => Some(None),
            _ => self.of_token[self.verifier.body.definition(token)?].map(Some),
        }
    }

    fn op(&self, pad: BlockId) -> &'a Op {
        self.verifier.body.op(self.verifier.body.head(pad))
    }

    /// Whether `inner` is `outer` or lies within it.
    fn encloses(&self, outer: Pad, inner: Pad) -> bool {
        outer.is_none_or(|outer| {
            inner.is_some_and(|it| self.places[outer].contains(&self.places[it].start))
        })
    }

    fn is_a_tree(&self) -> Verdict {
        let Some(&pad) = self.pads.iter().find(|&&pad| self.places[pad].is_empty()) else {
            return Ok(());
        };
        fault(
            self.verifier.span(self.verifier.body.head(pad)),
            "the parents of this pad go round in a circle".into(),
            "following `within` from pad to pad must end at `none`",
        )
    }

    /// The unwind edge that ends `block`, if there is one that these rules apply to.
    fn edge(&self, block: BlockId) -> Option<Edge> {
        let Verifier { module, body, .. } = self.verifier;
        let terminator = body.terminator(block);
        let (from, to) = match body.op(terminator) {
            Op::CatchSwitch { unwind, .. } => (Some(block), *unwind),
            Op::CleanupRet { pad, unwind } => (self.pad(pad)?, *unwind),
            Op::Invoke { unwind, .. } if matches!(self.op(*unwind), Op::LandingPad { .. }) => {
                return None;
            }
            Op::Invoke { call, unwind, .. } => {
                (self.pad(call.funclet().unwrap_or(&Value::None))?, Some(*unwind))
            }
            _ => return None,
        };
        let edge = Edge { terminator, from, to };
        // A marker such as `llvm.seh.scope.begin` is invoked, but nothing travels along its edge.
        let is_marker = body.op(terminator).as_call().is_some_and(|call| {
            call.callee.as_global().is_some_and(|callee| module.globals[callee].is_intrinsic())
                && module.call_traits(call).contains(Traits::NOUNWIND)
        });
        (!is_marker
            || self.encloses(to.and_then(|to| self.parents[to]), from) && !self.encloses(to, from))
        .then_some(edge)
    }

    fn span(&self, edge: Edge) -> Span {
        let verifier = self.verifier;
        edge.to
            .map_or(verifier.span(edge.terminator), |to| verifier.span_of_edge(edge.terminator, to))
    }

    fn token(&self, pad: Pad) -> String {
        let body = self.verifier.body;
        let token = pad.and_then(|pad| body.insts[body.head(pad)].result);
        token.map_or("none".to_owned(), |token| format!("%{}", body.locals[token].name))
    }

    fn destination(&self, to: Pad) -> String {
        to.map_or("unwind to caller".to_owned(), |to| {
            format!("unwind label %{}", self.verifier.label(to))
        })
    }

    fn leads_outwards(&self, edge: Edge) -> Verdict {
        let Some(to) = edge.to else { return Ok(()) };
        let (parent, name) = (self.parents[to], self.verifier.label(to));
        let is_invoke = matches!(self.verifier.body.op(edge.terminator), Op::Invoke { .. });
        let (message, help) = if self.encloses(edge.to, edge.from) {
            (
                format!("`%{name}` cannot handle an exception that is raised inside it"),
                "unwind to a pad further out, or to the caller".to_owned(),
            )
        } else if !self.encloses(parent, edge.from) {
            let (parent, own) = (self.token(parent), self.token(edge.from));
            let help = if is_invoke {
                format!(
                    "if the call is inside that pad, give it `[ \"funclet\"(token {parent}) ]`; if not, make `%{name}` `within {own}`"
                )
            } else {
                "unwind to a pad with the same parent as this one, or further out".to_owned()
            };
            (format!("`%{name}` is within `{parent}`, but this edge starts outside that pad"), help)
        } else if !is_invoke && parent == edge.from {
            (
                format!("a `cleanupret` must leave its cleanup, but `%{name}` is within it"),
                "unwind to a pad outside the cleanup, or to the caller".to_owned(),
            )
        } else {
            return Ok(());
        };
        fault(self.span(edge), message, help)
    }

    /// Notes the edge as the exit of each pad that it leaves. It stops at a pad that has one,
    /// since the pads further out have heard of that already.
    fn agrees(&mut self, edge: Edge) -> Verdict {
        let stays_in = edge.to.and_then(|to| self.parents[to]);
        let mut left = edge.from;
        while let Some(pad) = left.filter(|_| left != stays_in) {
            match self.exits[pad] {
                Some(earlier) if earlier.to == edge.to => break,
                Some(earlier) => return Err(Box::new(self.disagreement(pad, earlier, edge))),
                None => self.exits[pad] = Some(edge),
            }
            // A catchswitch has no way to say that it never unwinds, so its "to caller" binds nobody.
            if edge.to.is_none() && matches!(self.op(pad), Op::CatchSwitch { .. }) {
                break;
            }
            left = self.parents[pad];
        }
        Ok(())
    }

    #[cold]
    fn disagreement(&self, pad: BlockId, earlier: Edge, edge: Edge) -> Diagnostic {
        let (token, opcode) = (self.token(Some(pad)), self.op(pad).opcode());
        let (theirs, ours) = (self.destination(earlier.to), self.destination(edge.to));
        let message = format!(
            "exceptions leave the `{opcode}` `{token}` in two ways: `{ours}` and `{theirs}`"
        );
        Diagnostic::error(self.span(edge), message)
            .with_help("the tables have room for one destination, so make the two the same")
            .with_related(self.span(earlier), "the other way out")
    }

    fn reaches_the_caller(&self) -> Verdict {
        let mut reached_from: SecondaryMap<BlockId, Pad> = SecondaryMap::new();
        for &start in &self.pads {
            let mut pad = start;
            while reached_from[pad].is_none() {
                reached_from[pad] = Some(start);
                let Some(edge @ Edge { to: Some(next), .. }) = self.exits[pad] else { break };
                if reached_from[next] == Some(start) {
                    let (a, b) = (self.verifier.label(pad), self.verifier.label(next));
                    let message = format!("`%{a}` unwinds to `%{b}`, which leads back to it");
                    return fault(
                        self.span(edge),
                        message,
                        "make the outermost `unwind to caller`",
                    );
                }
                pad = next;
            }
        }
        Ok(())
    }
}

fn parent_token(verifier: Verifier<'_>, block: BlockId) -> Option<&Value> {
    match verifier.body.op(verifier.body.head(block)) {
        Op::CatchSwitch { parent, .. }
        | Op::CleanupPad { parent, .. }
        | Op::CatchPad { switch: parent, .. } => Some(parent),
        _ => None,
    }
}
