//! The Marking tab: paste the links that a class has handed in, and get a table of marks.

use std::rc::Rc;

use trylevel_homework::{Marking, Row, csv};
use trylevel_protocol::{Answer, Question};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::engine::use_reply;
use crate::glue;
use crate::state::{Action, Class, Store, use_store};
use crate::widgets::prose;

const KEPT: [&str; 2] = ["class-links", "class-set"];

#[component]
pub fn MarkingView() -> Html {
    let store = use_store();
    use_keeping(&store);
    let marking = use_state(|| None::<Result<Rc<Marking>, String>>);
    use_effect_with(store.class.clone(), {
        let marking = marking.setter();
        move |Class { links, set }| {
            let set = Some(set.trim()).filter(|set| !set.is_empty());
            marking.set((!links.trim().is_empty()).then(|| Marking::new(links, set).map(Rc::new)));
        }
    });
    let under_way = marking.as_ref().and_then(|it| it.as_ref().ok()).cloned();
    let question = under_way.as_ref().and_then(|it| it.question());
    let question = question.map(|question| Question::Homework(question.into()));
    let reply =
        use_reply(question.clone()).filter(|reply| Some(&reply.question) == question.as_ref());
    use_effect_with(reply, {
        let (marking, under_way) = (marking.setter(), under_way.clone());
        move |reply| match (reply.as_ref().map(|reply| &reply.answer), under_way) {
            (Some(Answer::Homework(answer)), Some(mut next)) => {
                Rc::make_mut(&mut next).take(answer.clone());
                marking.set(Some(Ok(next)));
            }
            (Some(Answer::Unavailable(why)), _) => {
                marking.set(Some(Err(format!("The exercise cannot be marked. {}", why.message))))
            }
            _ => {}
        }
    });

    let Class { links, set } = store.class.clone();
    let set_links = {
        let set = set.clone();
        store.on(move |event: InputEvent| {
            let links = event.target_unchecked_into::<HtmlTextAreaElement>().value().into();
            Action::Mark(Class { links, set: set.clone() })
        })
    };
    let set_exercise = {
        let links = links.clone();
        store.on(move |event: InputEvent| {
            let set = event.target_unchecked_into::<HtmlInputElement>().value().into();
            Action::Mark(Class { links: links.clone(), set })
        })
    };
    let done = under_way.clone().filter(|_| question.is_none());
    let status = match &*marking {
        None => "Paste the links above, or drop the students' files on the page.".into(),
        Some(Err(why)) => prose(why),
        Some(Ok(marking)) => summary(marking).into(),
    };
    html! {
        <div class="marking">
            <div class="form">
                <label>
                    {"The students' links, one on each line"}
                    <textarea rows="4" wrap="off" spellcheck="false" value={links} oninput={set_links} />
                </label>
                <label>
                    {"The link that you set. Without it, the exercise is the one that most of the links are for."}
                    <input spellcheck="false" value={set} oninput={set_exercise} />
                </label>
                <div class="marking-bar">
                    <p role="status" aria-label="Marking">{status}</p>
                    if let Some(done) = done {
                        <button class="primary" onclick={move |_| download(done.rows())}>{"Download as CSV"}</button>
                    }
                </div>
            </div>
            if let Some(marking) = under_way.filter(|it| !it.rows().is_empty()) {
                <table aria-label="Marks">
                    <thead><tr>{for ["Name", "Right", "Total", "What went wrong"].map(|it| html! { <th>{it}</th> })}</tr></thead>
                    <tbody>{for marking.rows().iter().map(row)}</tbody>
                </table>
            }
        </div>
    }
}

/// The links outlast a reload, though they are not in the address.
#[hook]
fn use_keeping(store: &Store) {
    let is_first = use_mut_ref(|| true);
    let restore = store.on(Action::Mark);
    use_effect_with(store.class.clone(), move |class| {
        if is_first.replace(false) && *class == Class::default() {
            let [links, set] = KEPT.map(|name| glue::load_for_tab(name).into());
            restore.emit(Class { links, set });
        } else {
            KEPT.iter()
                .zip([&class.links, &class.set])
                .for_each(|(name, text)| glue::save_for_tab(name, text));
        }
    });
}

fn summary(marking: &Marking) -> String {
    let marked = marking.rows().iter().filter(|row| row.score.is_some()).count();
    match (marking.rows().len(), marking.links()) {
        (done, all) if done < all => format!("Marking link {} of {all}…", done + 1),
        (_, all) => format!("{marked} of {all} marked."),
    }
}

fn row(Row { name, score, notes }: &Row) -> Html {
    html! {
        <tr>
            <td><bdi>{name}</bdi></td>
            <td>{score.map(|(right, _)| right)}</td>
            <td>{score.map(|(_, total)| total)}</td>
            <td>{for notes.iter().map(|note| html! { <p>{prose(note)}</p> })}</td>
        </tr>
    }
}

/// Without a byte order mark, Excel garbles any name that is not ASCII.
fn download(rows: &[Row]) {
    let text = csv(rows);
    glue::download("marks.csv", &if text.is_ascii() { text } else { format!("\u{FEFF}{text}") });
}
