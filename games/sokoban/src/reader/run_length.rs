//! The run-length encoding of rows and solutions: `3r2(uL)` is `rrruLuL`.

/// Why text could not be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// A count repeats nothing, or brackets do not pair up.
    Malformed,
    TooLong,
}

/// Fills an empty list with the expanded text, giving up before it would pass `limit` characters.
pub(super) fn expand(
    text: impl Iterator<Item = char>,
    limit: usize,
    expanded: &mut Vec<char>,
) -> Result<(), Fault> {
    let mut open_groups = Vec::new();
    let mut count: Option<usize> = None;
    for mark in text {
        if let Some(digit) = mark.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (start, times) = match (mark, count.take()) {
            (_, Some(0)) | (')', Some(_)) => return Err(Fault::Malformed),
            ('(', _) if open_groups.len() >= limit => return Err(Fault::TooLong),
            ('(', count) => {
                open_groups.push((expanded.len(), count.unwrap_or(1)));
                continue;
            }
            (')', None) => open_groups.pop().ok_or(Fault::Malformed)?,
            (_, count) => {
                expanded.push(mark);
                (expanded.len() - 1, count.unwrap_or(1))
            }
        };
        let once = start..expanded.len();
        if once.is_empty() {
            return Err(Fault::Malformed);
        }
        if once.len().saturating_mul(times) > limit - start {
            return Err(Fault::TooLong);
        }
        (1..times).for_each(|_| expanded.extend_from_within(once.clone()));
    }
    if count.is_some() || !open_groups.is_empty() { Err(Fault::Malformed) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, Fault> {
        let mut marks = Vec::new();
        expand(text.chars(), 12, &mut marks).map(|()| String::from_iter(marks))
    }

    #[test]
    fn counts_repeat_characters_and_nested_groups() {
        assert_eq!(expanded("4#2-$").unwrap(), "####--$");
        assert_eq!(expanded("2(#2(-.))(a)").unwrap(), "#-.-.#-.-.a");
        assert_eq!(expanded("12r").unwrap().len(), 12);
    }

    #[test]
    fn broken_and_endless_text_is_refused() {
        for text in ["#5", "2(#", "#)", "(3)", "0#", "99999999999()"] {
            assert_eq!(expanded(text), Err(Fault::Malformed), "{text}");
        }
        for text in ["13r", "12rr", "9(9(9(9r)))", "99999999999999999999999r"] {
            assert_eq!(expanded(text), Err(Fault::TooLong), "{text}");
        }
    }
}
