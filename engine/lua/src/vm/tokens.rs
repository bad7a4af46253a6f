//! Splits Lua source just far enough to tell code from strings and comments.

/// Each comment, string and run of dots, and each other character by itself.
pub(super) fn tokens(mut source: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (token, rest) = source.split_at(token_length(source));
        source = rest;
        Some(token).filter(|token| !token.is_empty())
    })
}

/// Code that is pasted from a web page often has no-break and zero-width spaces, which Lua refuses.
pub(super) fn with_plain_spaces(source: &str) -> String {
    let plain = |token| match token {
        "\u{200b}" | "\u{2060}" | "\u{feff}" => "",
        _ if !token.is_ascii() && token.trim().is_empty() => " ",
        _ => token,
    };
    tokens(source).map(plain).collect()
}

fn token_length(text: &str) -> usize {
    if let Some(comment) = text.strip_prefix("--") {
        let line_end = || comment.find(['\n', '\r']).unwrap_or(comment.len());
        return 2 + long_bracket_length(comment).unwrap_or_else(line_end);
    }
    match text.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let mut is_escaped = false;
            let is_end = |character| {
                let is_end = character == quote && !is_escaped;
                is_escaped = character == '\\' && !is_escaped;
                is_end
            };
            text[1..].find(is_end).map_or(text.len(), |end| end + 2)
        }
        Some('[') => long_bracket_length(text).unwrap_or(1),
        Some('.') => text.bytes().take(3).take_while(|&byte| byte == b'.').count(),
        other => other.map_or(0, char::len_utf8),
    }
}

/// The length of a long string such as `[==[text]==]`, if `text` starts with one.
fn long_bracket_length(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let body = text[1 + level..].strip_prefix('[')?;
    let closing = format!("]{}]", "=".repeat(level));
    Some(body.find(&closing)? + 2 * closing.len())
}
