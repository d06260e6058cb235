use expect_test::expect;
use trylevel_testkit::generate;

use super::*;

fn graph(page: &mut Page, part: u32) -> Graph {
    match page.ask(Question::Graph(GraphPart::Index(part))) {
        Answer::Graph(graph) => graph,
        other => panic!("no graph: {other:?}"),
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

#[test]
fn blocks_edges_and_funclets() {
    let graph = graph(&mut Page::with_sample("clean.ll"), 0);
    let mut text = String::new();
    for (index, block) in (0..).zip(&graph.blocks) {
        let funclet = graph.funclets.iter().find(|frame| overlap(frame.rect, block.rect));
        let spell = |line: &GraphLine| {
            line.text.clone() + &line.badge.map_or(String::new(), |b| format!(" [{}]", b.state.0))
        };
        text += &format!(
            "{}{}\n",
            spell(&block.title),
            funclet.map_or(String::new(), |frame| format!(" in {}", frame.title))
        );
        text.extend(block.lines.iter().map(|line| format!("  {}\n", spell(line))));
        let edges = graph.edges.iter().filter(|edge| edge.from == index);
        text.extend(edges.map(|edge| {
            format!("  {:?} to {}\n", edge.kind, graph.blocks[edge.to as usize].title.text)
        }));
    }
    expect![[r#"
        entry:
          state = -1 [-1]
          link the record
          Guard::Guard(%outer) [-1]
          state = 1 [1]
          Guard::Guard(%inner) [1]
          Normal to invoke.cont:
          Unwind to catch.dispatch:
        invoke.cont: [1]
          state = 2 [2]
          step(%n) [2]
          Normal to invoke.cont2:
          Unwind to ehcleanup:
        invoke.cont2: [2]
          quiet() [2]
          step(%add) [2]
          Normal to invoke.cont3:
          Unwind to ehcleanup:
        ehcleanup: in cleanup
          cleanuppad [2]
          Guard::~Guard(%inner) [1]
          cleanupret
          Unwind to catch.dispatch:
        catch.dispatch:
          catchswitch [1]
          Unwind to ehcleanup6:
          Unwind to catch:
        catch: in catch
          catch (int) [3]
          quiet() [3]
          catchret
          CatchRet to cleanup:
        invoke.cont3: [2]
          Guard::~Guard(%inner) [2]
          state = 0 [0]
          step(0) [0]
          Normal to cleanup:
          Unwind to ehcleanup6:
        ehcleanup6: in cleanup
          cleanuppad [0]
          Guard::~Guard(%outer) [-1]
          cleanupret, to the caller
        cleanup:
          Guard::~Guard(%outer)
          unlink the record
          ret
    "#]]
    .assert_eq(&text);
}

#[test]
fn nothing_in_a_drawing_hides_anything_else() {
    for seed in 0..25 {
        let mut page = Page::with(&generate::funclet_module(seed, generate::Personality::Cxx));
        for function in page.overview().functions {
            page.options.function = Some(function.name);
            check_geometry(&graph(&mut page, 0));
        }
    }
}

fn check_geometry(graph: &Graph) {
    let blocks: Vec<_> = graph.blocks.iter().map(|block| block.rect).collect();
    let frames: Vec<_> = graph.funclets.iter().map(|frame| frame.rect).collect();
    for rects in [&blocks, &frames] {
        for (index, &rect) in rects.iter().enumerate() {
            assert!(
                rect.x >= 0
                    && rect.y >= 0
                    && rect.x + rect.width <= graph.width
                    && rect.y + rect.height <= graph.height
            );
            assert!(!rects[..index].iter().any(|&other| overlap(rect, other)));
        }
    }
    let mut segments = Vec::new();
    for edge in &graph.edges {
        let (from, to) = (blocks[edge.from as usize], blocks[edge.to as usize]);
        let (start, end) = (edge.points[0], edge.points[edge.points.len() - 1]);
        assert!(
            start.1 == from.y + from.height && (from.x..from.x + from.width).contains(&start.0)
        );
        assert!(end.1 == to.y && (to.x..to.x + to.width).contains(&end.0));
        for pair in edge.points.windows(2) {
            let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
            let segment = Rect {
                x: x0.min(x1),
                y: y0.min(y1),
                width: (x1 - x0).abs(),
                height: (y1 - y0).abs(),
            };
            assert!(
                !blocks.iter().any(|&block| overlap(block, segment)),
                "{edge:?} crosses a block"
            );
            segments.push((edge, segment));
        }
    }
    // Edges may run together only if they share an end; otherwise neither could be followed.
    let thicken = |r: Rect| Rect { width: r.width.max(1), height: r.height.max(1), ..r };
    for (index, &(edge, a)) in segments.iter().enumerate() {
        for &(other, b) in &segments[..index] {
            let parallel = (a.width == 0 && b.width == 0) || (a.height == 0 && b.height == 0);
            let strangers = edge.to != other.to && edge.from != other.from;
            assert!(
                !(strangers && parallel && overlap(thicken(a), thicken(b))),
                "{edge:?} runs along {other:?}"
            );
        }
    }
}

#[test]
fn a_large_function_comes_in_parts_that_cover_it() {
    let mut page = Page::with(&long_function(1000));
    let parts: Vec<_> =
        (0..graph(&mut page, 0).part_count).map(|part| graph(&mut page, part)).collect();
    assert_eq!(parts.iter().map(|part| part.blocks.len()).sum::<usize>(), 1003);
    assert!(parts.iter().all(|part| part.blocks.len() <= 120));
    assert!(parts[0].blocks[119].lines.iter().any(|line| line.text == "to part 2: b120"));
    assert_eq!(graph(&mut page, u32::MAX), parts[parts.len() - 1]);
}

#[test]
fn a_graph_in_parts_opens_where_the_chosen_state_is() {
    let mut page = Page::with(&function_with_a_late_state(200));
    for (state, part) in [(0, 0), (1, 1), (9, 0)] {
        let around = GraphPart::Around(Focus::State(State(state)));
        let Answer::Graph(graph) = page.ask(Question::Graph(around)) else { panic!("no graph") };
        assert_eq!((graph.part, graph.part_count), (part, 2), "state {state}");
    }
}
