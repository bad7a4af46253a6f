//! Stores a player's best solutions and unfinished attempt. They are keyed by a hash of the board,
//! so they survive a renamed file.

use coinop::{Progress, Request};
use coinop_sokoban_board::{Board, MoveInput};

use crate::lurd::{count_pushes, move_for_letter};

/// The hash is FNV-1a, which unlike the standard hasher is the same in every build.
const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// The storage keys of one board's solutions. Each stored value is a string of move letters.
pub(crate) struct SavedSolutions {
    fewest_moves: String,
    fewest_pushes: String,
    unfinished: String,
}

impl SavedSolutions {
    pub(crate) fn for_board(board: &Board) -> Self {
        let hash_byte = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        let hash = board.rows().join("|").bytes().fold(FNV_OFFSET_BASIS, hash_byte);
        // "left" is the stored key of the attempt that the player left unfinished.
        let key = |kind| format!("{hash:016x}-{kind}");
        Self { fewest_moves: key("moves"), fewest_pushes: key("pushes"), unfinished: key("left") }
    }

    /// Returns the fewest moves and the fewest pushes, which may come from different solutions.
    pub(crate) fn best_counts(&self, progress: &Progress) -> Option<(usize, usize)> {
        let moves = progress.get(&self.fewest_moves)?;
        Some((moves.len(), count_pushes(progress.get(&self.fewest_pushes).unwrap_or(moves))))
    }

    /// Returns the solution with the fewest moves, and the one with the fewest pushes if different.
    pub(crate) fn solutions(&self, progress: &Progress) -> Vec<Vec<MoveInput>> {
        let keys = [&self.fewest_moves, &self.fewest_pushes];
        let mut found: Vec<_> = keys.iter().filter_map(|key| stored_moves(progress, key)).collect();
        found.dedup();
        found
    }

    pub(crate) fn unfinished(&self, progress: &Progress) -> Vec<MoveInput> {
        stored_moves(progress, &self.unfinished).unwrap_or_default()
    }

    pub(crate) fn store_attempt(&self, letters: String) -> Request {
        Request::Store { key: self.unfinished.clone(), value: letters }
    }

    /// Returns requests to replace each stored solution that is beaten, and to clear the attempt.
    pub(crate) fn store_solution(&self, letters: &str, progress: &Progress) -> Vec<Request> {
        let store_if_better = |key: &String, rank: fn(&str) -> (usize, usize)| {
            (progress.get(key).is_none_or(|old| rank(letters) < rank(old)))
                .then(|| Request::Store { key: key.clone(), value: letters.to_owned() })
        };
        let stores = [
            store_if_better(&self.fewest_moves, |letters| (letters.len(), count_pushes(letters))),
            store_if_better(&self.fewest_pushes, |letters| (count_pushes(letters), letters.len())),
            Some(self.store_attempt(String::new())),
        ];
        stores.into_iter().flatten().collect()
    }
}

/// Stored moves have no run lengths, so they are exempt from the length limit of `read_moves`.
fn stored_moves(progress: &Progress, key: &str) -> Option<Vec<MoveInput>> {
    progress.get(key)?.chars().map(move_for_letter).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use coinop::{File, Levels};

    use super::*;
    use crate::Collection;

    #[test]
    fn an_attempt_longer_than_the_solution_limit_is_still_resumed() {
        let saved =
            SavedSolutions::for_board(&Board::from_rows(&["######", "#@ $.#", "######"]).unwrap());
        let progress = [(saved.unfinished.clone(), "rl".repeat(500_001))].into_iter().collect();
        assert_eq!(saved.unfinished(&progress).len(), 1_000_002);
    }

    #[test]
    fn the_best_solution_survives_a_renamed_file_and_is_exported() {
        let read = |name, text: &[u8]| Collection::read(&File::from_bytes(name, text)).unwrap();
        let board = "7#|#5-#|#@$.2-#|#5-#|7#";
        let first = read("a.xsb", board.as_bytes());
        let retyped = format!("; Other\r\n\r\n{}", board.replace('@', "p"));
        let renamed = read("b.sok", retyped.as_bytes());
        let saved = SavedSolutions::for_board(&first.levels[0].as_ref().unwrap().board);
        let mut stored = BTreeMap::new();
        let mut progress = Progress::default();
        for letters in ["udududR", "udR", "ududR"] {
            let attempt = saved.store_attempt("ur".into());
            for request in saved.store_solution(letters, &progress).into_iter().chain([attempt]) {
                let Request::Store { key, value } = request else { panic!("{request:?}") };
                stored.insert(key, value);
            }
            progress = stored.clone().into_iter().collect();
        }
        assert_eq!(renamed.note(1, &progress).unwrap(), "3 moves, 1 push");
        assert_eq!(renamed.resume(1, &progress).len(), 2);
        let (name, bytes) = renamed.export(&progress).unwrap();
        let level = read(&name, &bytes).levels.remove(0).unwrap();
        assert_eq!(Vec::from_iter(level.solutions().map(|moves| level.to_letters(moves))), ["udR"]);
    }
}
