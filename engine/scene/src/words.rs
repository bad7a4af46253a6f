//! Translation. Games write English, and the shell looks it up just before it is drawn.

use std::collections::HashMap;
use std::rc::Rc;

/// What parts a text into pieces that are looked up one by one.
const SEPARATORS: [&str; 4] = ["\n", " · ", ": ", ". "];
/// Longer text is not a phrase of ours.
const LONGEST_PHRASE: usize = 240;
const MOST_FIGURES: usize = 6;

/// English phrases and what to say instead. Empty, it changes nothing.
///
/// In a phrase, `{}` stands for a whole number, and the translation's `{}` get those in order.
#[derive(Clone, Debug, Default)]
pub struct Words(Rc<HashMap<String, String>>);

impl Words {
    /// Whether it has no phrases.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Appends the translation of `text`. What has none is appended as it is.
    pub fn translate(&self, text: &str, out: &mut String) {
        let phrase = text.trim_matches(' ');
        if phrase.len() < text.len() {
            let (before, rest) = text.split_at(text.len() - text.trim_start_matches(' ').len());
            out.push_str(before);
            self.translate(phrase, out);
            return out.push_str(&rest[phrase.len()..]);
        }
        if self.translate_phrase(text, out) {
            return;
        }
        match SEPARATORS.into_iter().find(|separator| text.contains(separator)) {
            Some(separator) => text.split(separator).enumerate().for_each(|(index, piece)| {
                out.push_str(if index > 0 { separator } else { "" });
                self.translate(piece, out);
            }),
            None => out.push_str(text),
        }
    }

    /// The translation of `text`.
    pub fn say(&self, text: &str) -> String {
        let mut said = String::new();
        self.translate(text, &mut said);
        said
    }

    fn translate_phrase(&self, text: &str, out: &mut String) -> bool {
        if self.is_empty() || text.len() > LONGEST_PHRASE {
            return false;
        }
        if let Some(exact) = self.0.get(text) {
            out.push_str(exact);
            return true;
        }
        // The phrase is built at the end of `out`, so that nothing is allocated.
        let (start, mut figures, mut rest) = (out.len(), [""; MOST_FIGURES], text);
        for figure in &mut figures {
            let Some(first) = rest.find(|c: char| c.is_ascii_digit()) else { break };
            let length = rest[first..].bytes().take_while(u8::is_ascii_digit).count();
            out.extend([&rest[..first], "{}"]);
            (*figure, rest) = rest[first..].split_at(length);
        }
        out.push_str(rest);
        let found = self.0.get(&out[start..]);
        out.truncate(start);
        for (piece, figure) in
            found.iter().flat_map(|found| found.split("{}")).zip([""].iter().chain(&figures))
        {
            out.extend([figure, piece]);
        }
        found.is_some()
    }
}

impl FromIterator<(String, String)> for Words {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        Self(Rc::new(pairs.into_iter().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_take_their_figures_and_pieces_are_looked_up_alone() {
        let pairs = [
            ("Level {}", "第 {} 关"),
            ("{} moves, {} pushes", "{} 步，{} 推"),
            ("Moon", "月"),
            ("2D", "平面"),
        ];
        let words: Words = pairs.into_iter().map(|(from, to)| (from.into(), to.into())).collect();
        assert_eq!(words.say("Level 12 · Moon\n33 moves, 8 pushes"), "第 12 关 · 月\n33 步，8 推");
        assert_eq!(
            [words.say("2D"), words.say("3. Moon"), words.say("Sun 1")],
            ["平面", "3. 月", "Sun 1"]
        );
    }
}
