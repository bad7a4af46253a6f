//! Writes levels back out: classic ones as SOK, and mirror ones as `.lvl`.

use coinop_sokoban_board::Rules;

use crate::records::pushes;
use crate::{Collection, Level, Notes};

/// Where SOK files usually wrap their moves.
const LINE_COLUMNS: usize = 70;

impl Collection {
    /// The playable levels that have these rules, as a file that reads back the same.
    pub fn write(&self, rules: Rules) -> String {
        let mut text = String::new();
        if rules == Rules::Classic {
            text = note("Collection", &self.title) + &notes(&self.notes) + "\n";
        }
        let levels = self.levels.iter().flatten().filter(|level| level.board.rules() == rules);
        text.extend(levels.map(Level::write));
        text
    }
}

impl Level {
    /// The level with its notes and saved games.
    pub fn write(&self) -> String {
        let (title, rows) = (&self.title, self.board.rows());
        let rows =
            rows.iter().map(|row| if row.is_empty() { "-\n".into() } else { format!("{row}\n") });
        let rows: String = rows.collect();
        let games =
            self.notes.saved_games.iter().map(|plays| (self.spell(plays), self.is_won_by(plays)));
        if self.board.rules() == Rules::Mirror {
            let author = Some(&self.notes.author).filter(|author| !author.is_empty());
            let pairs: String = (author.map(|author| format!("author={author}\n")).into_iter())
                .chain(self.notes.lines.iter().map(|line| line.replacen(": ", "=", 1) + "\n"))
                .chain(games.map(|(letters, _)| format!("solution={letters}\n")))
                .collect();
            let rule = if pairs.is_empty() { "" } else { "###\n" };
            return format!("---\n{title}\n--\n{rows}{rule}{pairs}");
        }
        let mut text = format!("; {title}\n{rows}Title: {title}\n{}\n", notes(&self.notes));
        for (letters, is_won) in games {
            let kind = if is_won { "Solution" } else { "SaveGame" };
            text += &format!("{kind} {}/{}\n", letters.len(), pushes(&letters));
            for line in letters.as_bytes().chunks(LINE_COLUMNS) {
                text.extend(line.iter().copied().map(char::from).chain(['\n']));
            }
            text.push('\n');
        }
        text
    }
}

fn notes(notes: &Notes) -> String {
    notes.lines.iter().fold(note("Author", &notes.author), |text, line| text + line + "\n")
}

fn note(key: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{key}: {value}\n") }
}
