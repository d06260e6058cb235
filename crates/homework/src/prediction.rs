//! A prediction against what the program prints.

/// Where the prediction first goes wrong, if it does. Spaces and line breaks do not count.
pub fn mistake_in(prediction: &str, output: &str) -> Option<String> {
    const LONGEST_WORD: usize = 40;
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    // The simulator's own remarks are no part of what the program prints.
    let own = output.lines().filter(|line| !line.starts_with("[trylevel: "));
    let output = own.collect::<Vec<_>>().join("\n");
    let (predicted, printed) = (squeezed(prediction), squeezed(&output));
    if predicted == printed {
        return None;
    }
    let agreed = predicted.chars().zip(printed.chars()).take_while(|(a, b)| a == b).count();
    let word_at = |text: &str| {
        let mut passed = 0;
        let word = text.split_whitespace().find(|word| {
            passed += word.chars().count();
            passed > agreed
        })?;
        Some(word.replace('`', "'").chars().take(LONGEST_WORD).collect::<String>())
    };
    Some(match (word_at(prediction), word_at(&output)) {
        (None, _) if agreed == 0 => "There is no prediction.".into(),
        (Some(said), Some(is)) => {
            format!("The prediction has `{said}` where the program prints `{is}`.")
        }
        (Some(said), None) => {
            format!("The prediction goes on with `{said}` after the output has ended.")
        }
        (None, is) => format!("The prediction stops where the program prints `{}`.", is?),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_wrong_word_is_named() {
        let mistake =
            |prediction| super::mistake_in(prediction, "~b ~a\ncaught 3\n").unwrap_or_default();
        assert_eq!(mistake(" ~b~a caught\r\n3"), "");
        assert_eq!(
            mistake("~b ~c caught 3"),
            "The prediction has `~c` where the program prints `~a`."
        );
        assert_eq!(mistake("~b ~a"), "The prediction stops where the program prints `caught`.");
        assert_eq!(
            mistake("~b ~a caught 3 é"),
            "The prediction goes on with `é` after the output has ended."
        );
        assert_eq!(mistake(" "), "There is no prediction.");
    }
}
