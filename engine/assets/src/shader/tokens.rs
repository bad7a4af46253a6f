//! Just enough of WGSL's grammar to tell names from comments, and declarations from uses.

/// A word or one character of punctuation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// The byte it starts at.
    pub(super) at: usize,
    pub(super) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The name in a declaration at the top level.
    Declared,
    /// The name of a struct's member or of an attribute, which no declaration can hide.
    Member,
    Other,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(super) fn split(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::<Token<'_>>::new(), source);
    let (mut depth, mut keyword, mut awaits_name) = (0, "", false);
    loop {
        rest = after_blanks(rest);
        let Some(first) = rest.chars().next() else { return tokens };
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let (at, (text, after)) =
            (source.len() - rest.len(), rest.split_at(word.max(first.len_utf8())));
        let mut role = Role::Other;
        match text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "fn" | "struct" | "const" | "alias" | "var" if depth == 0 => {
                (keyword, awaits_name) = (text, true);
            }
            "private" if keyword == "var" => {}
            _ if word == 0 => {}
            _ if std::mem::take(&mut awaits_name) => role = Role::Declared,
            _ if tokens.last().is_some_and(|last| matches!(last.text, "." | "@"))
                || (keyword == "struct" && after_blanks(after).starts_with(':')) =>
            {
                role = Role::Member;
            }
            _ => {}
        }
        tokens.push(Token { text, at, role });
        rest = after;
    }
}

/// Skips spaces and comments. Block comments nest.
fn after_blanks(mut rest: &str) -> &str {
    let mut open = 0;
    loop {
        rest = rest.trim_start();
        let skipped = match rest.as_bytes() {
            [b'/', b'*', ..] => {
                open += 1;
                2
            }
            [b'*', b'/', ..] if open > 0 => {
                open -= 1;
                2
            }
            [b'/', b'/', ..] if open == 0 => rest.find('\n').unwrap_or(rest.len()),
            [_, ..] if open > 0 => rest.ceil_char_boundary(1),
            _ => return rest,
        };
        rest = &rest[skipped..];
    }
}
