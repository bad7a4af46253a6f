//! A program's games: those that are compiled in, and those that it loads from files as it runs.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use coinop_assets::{File, FileSet, Result};
use coinop_core::{Replay, ReplayError};

use crate::game_def::GameDef;
use crate::level_list::Opening;
use crate::sharing::Link;
use crate::subcommand::Subcommand;

/// Makes games from files at run time, as the Lua interpreter does.
pub trait GameLoader {
    /// The loader's name and rules version. Its games' ids start with that name and a slash.
    fn version(&self) -> (&'static str, u32);
    /// The name of the file that makes a folder or a zip a game, such as `main.lua`.
    fn entry_name(&self) -> &'static str;
    /// Loads the game that has this entry file.
    fn load(&self, entry: &File) -> Result<GameDef>;
    /// Makes a game from the rules that a replay holds.
    fn load_recorded(&self, replay: &Replay) -> Result<GameDef>;
    /// The commands that the loader adds to the command line.
    fn subcommands(&self) -> Vec<Subcommand>;
    /// The path and contents of each file in a new game.
    fn template(&self, name: &str, title: &str) -> Vec<(String, Vec<u8>)>;
}

/// Where a loaded game came from.
#[derive(Clone)]
pub struct Origin {
    /// A hash of the rules, which tells whether a replay is of this very game.
    pub rules_id: u64,
    /// Loads the game from the same files again.
    pub reload: Rc<dyn Fn() -> Result<GameDef>>,
}

/// The list of games. Loading a game appends it, so an index stays valid.
#[derive(Default)]
pub struct Games {
    list: Vec<GameDef>,
    /// The games before this index came with the program.
    listed_count: usize,
    loader: Option<Rc<dyn GameLoader>>,
}

impl Games {
    /// Lets the program open the games of `loader`.
    pub fn with_loader(self, loader: impl GameLoader + 'static) -> Self {
        Self { loader: Some(Rc::new(loader)), ..self }
    }

    /// The loader, if the program has one.
    pub fn loader(&self) -> Option<&dyn GameLoader> {
        self.loader.as_deref()
    }

    /// The games that came with the program, which its launcher shows.
    pub fn listed(&self) -> &[GameDef] {
        &self.list[..self.listed_count]
    }

    /// Every game, without the loader.
    pub fn into_vec(self) -> Vec<GameDef> {
        self.list
    }

    /// The entry file of the game among `files`, if they hold one.
    pub fn find_entry(&self, files: &FileSet) -> Result<Option<File>> {
        self.loader().and_then(|loader| files.find(loader.entry_name())).transpose()
    }

    /// Loads the game that has this entry file, and returns its index.
    pub fn load(&mut self, entry: &File) -> Result<usize> {
        let loader = self.loader().ok_or_else(|| entry.error("this program cannot load games"))?;
        let game = loader.load(entry)?;
        self.list.push(game);
        Ok(self.list.len() - 1)
    }

    /// The index of the game that a link is for. A broken link gives its own error.
    pub fn game_of_link(&self, file: &File) -> Result<usize> {
        let game = Link::read(file)?.game;
        let index = self.iter().position(|game| game.recognises(file));
        index.ok_or_else(|| {
            file.error(format!("it is a level for {game}, which is not in this program"))
        })
    }

    /// Reads a replay file, and returns it with the index of the game that it belongs to. A replay
    /// from another version of the game is returned too, since it can be played on the new rules.
    pub fn read_replay(&mut self, file: &File) -> Result<(usize, Replay)> {
        let replay = Replay::from_bytes(file.bytes()).map_err(|error| file.error(error))?;
        let index = self.game_of(&replay).map_err(|error| error.in_file(file.name()))?;
        let index =
            index.ok_or_else(|| file.error(ReplayError::OtherGame(replay.game().into())))?;
        match self[index].open_replay(&replay, Opening::Start) {
            Err(error) if !error.is_from_other_version() => Err(file.error(error)),
            _ => Ok((index, replay)),
        }
    }

    /// A replay's script runs as a game of its own unless it equals an open game's. Otherwise it
    /// could reach that game's saves by taking its name.
    fn game_of(&mut self, replay: &Replay) -> Result<Option<usize>> {
        let loader_name = replay.game().split_once('/').map(|(name, _)| name);
        let Some(loader) = self.loader().filter(|loader| Some(loader.version().0) == loader_name)
        else {
            return Ok(self.iter().position(|game| game.id == replay.game()));
        };
        let recorded = loader.load_recorded(replay)?;
        let rules_id = |game: &GameDef| game.origin.as_ref().map(|origin| origin.rules_id);
        let known = self.iter().rposition(|game| rules_id(game) == rules_id(&recorded));
        if known.is_none() {
            self.list.push(recorded);
        }
        Ok(known.or(Some(self.len() - 1)))
    }
}

impl<List: IntoIterator<Item: Into<GameDef>>> From<List> for Games {
    fn from(games: List) -> Self {
        let list: Vec<_> = games.into_iter().map(Into::into).collect();
        Self { listed_count: list.len(), list, loader: None }
    }
}

impl Deref for Games {
    type Target = [GameDef];

    fn deref(&self) -> &[GameDef] {
        &self.list
    }
}

impl DerefMut for Games {
    fn deref_mut(&mut self) -> &mut [GameDef] {
        &mut self.list
    }
}
