//! What the keyboard does in a diff.

use trylevel_protocol::{Row, Side};

#[derive(Debug, PartialEq)]
pub enum Command {
    /// To this one of the drawn rows.
    MoveTo(usize),
    Start,
    End,
    Side(Side),
    Activate,
    Clear,
}

/// `at` is the chosen one of `rows`, and `page` how many are in view.
pub fn command(key: &str, rows: &[Row], at: Option<usize>, page: usize) -> Option<Command> {
    let last = rows.len().checked_sub(1)?;
    let by = |step: isize| at.map_or(0, |at| at.saturating_add_signed(step).min(last));
    let is_change = |index: &usize| rows[*index].is_change();
    Some(match key {
        "ArrowDown" => Command::MoveTo(by(1)),
        "ArrowUp" => Command::MoveTo(by(-1)),
        "PageDown" => Command::MoveTo(by(page as isize)),
        "PageUp" => Command::MoveTo(by(-(page as isize))),
        "n" => Command::MoveTo((at.map_or(0, |at| at + 1)..=last).find(is_change).unwrap_or(last)),
        "p" => Command::MoveTo((0..at.unwrap_or(0)).rfind(is_change).unwrap_or(0)),
        "Home" => Command::Start,
        "End" => Command::End,
        "ArrowLeft" => Command::Side(Side::Left),
        "ArrowRight" => Command::Side(Side::Right),
        "Enter" | " " => Command::Activate,
        "Escape" => Command::Clear,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use trylevel_protocol::Line;

    use super::*;

    #[test]
    fn moves_stay_within_the_rows() {
        let same = || Row::Same { left: Line::default(), right: Line::default() };
        let rows = [same(), same(), Row::Added(Line::default()), same()];
        for (key, at, expected) in [
            ("ArrowDown", None, 0),
            ("ArrowUp", Some(0), 0),
            ("PageDown", Some(1), 3),
            ("n", None, 2),
            ("p", Some(3), 2),
        ] {
            assert_eq!(command(key, &rows, at, 10), Some(Command::MoveTo(expected)), "{key}");
        }
        assert_eq!(command("ArrowDown", &[], None, 10), None);
    }
}
