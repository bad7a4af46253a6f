//! Makes the engine's definition of a game from a folder, a packed file or a replay.

use std::path::Path;
use std::rc::Rc;

use coinop::internal::backend::confined_source;
use coinop::internal::{FileSet, GameDef, GameLoader, Origin, content_id, recorded_setup};
use coinop::{Cabinet, Error, File, Game, Replay, Result, ScoreOrder, Source, Subcommand};
use xxhash_rust::xxh3::xxh3_64;

use crate::bot::LuaBot;
use crate::content::{Content, LuaLevels};
use crate::files::ENTRY_NAME;
use crate::game::LuaGame;
use crate::template;
use crate::view::LuaView;

pub(crate) const LOADER_NAME: &str = "lua";
/// A packed game has a file of this name, which holds [`FORMAT_VERSION`].
pub(crate) const FORMAT_FILE: &str = "coinop-format.txt";
pub(crate) const FORMAT_VERSION: u32 = 1;

/// Lets a program open games that are written in Lua.
#[derive(Clone, Copy, Debug)]
pub struct LuaLoader;

impl GameLoader for LuaLoader {
    fn version(&self) -> (&'static str, u32) {
        (LOADER_NAME, LuaGame::RULES_VERSION)
    }

    fn entry_name(&self) -> &'static str {
        ENTRY_NAME
    }

    fn load(&self, entry: &File) -> Result<GameDef> {
        let game = define::<true>(game_folder(entry)?)?;
        // A browser tells no paths, so there a game is known by its rules alone.
        let path = Path::new(entry.name());
        let place = path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let place = place.map(|path| xxh3_64(path.as_os_str().as_encoded_bytes()));
        Ok(with_storage(game, place))
    }

    fn load_recorded(&self, replay: &Replay) -> Result<GameDef> {
        let setup = recorded_setup::<LuaGame>(replay, &|_| None).map_err(Error::new)?;
        Ok(with_storage(define::<false>(setup.content.source())?, None))
    }

    fn subcommands(&self) -> Vec<Subcommand> {
        cfg_select! {
            target_arch = "wasm32" => { Vec::new() }
            _ => { crate::commands::subcommands() }
        }
    }

    fn template(&self, name: &str, title: &str) -> Vec<(String, Vec<u8>)> {
        template::files(name, title)
    }
}

/// The files beside a game's entry file, and no others.
pub(crate) fn game_folder(entry: &File) -> Result<Source> {
    let source = confined_source(entry.origin().0);
    if let Ok(file) = source.read(FORMAT_FILE) {
        let found = file
            .text()?
            .as_str()
            .trim()
            .parse::<u32>()
            .map_err(|_| file.error("it is not a number"))?;
        if found > FORMAT_VERSION {
            let cause = format!(
                "the game has format version {found} and this program reads up to {FORMAT_VERSION}; update it"
            );
            return Err(file.error(cause));
        }
    }
    Ok(source)
}

/// Loads the packed game that is part of a program or a site. Its saves follow it wherever it goes.
pub(crate) fn load_bundled(packed: Vec<u8>) -> Result<GameDef> {
    let files = FileSet::from_uploads(vec![("game.coinop".into(), packed)])?;
    let entry =
        files.find(ENTRY_NAME).ok_or_else(|| Error::new("the packed game has no main.lua"))?;
    Ok(with_storage(define::<true>(game_folder(&entry?)?)?, Some(0)))
}

/// Gives the game a folder for its saves. A name is not enough, since any script can take any name.
fn with_storage(mut game: GameDef, place: Option<u64>) -> GameDef {
    let key = place.or(game.origin.as_ref().map(|origin| origin.rules_id)).unwrap_or_default();
    game.storage_name = format!("{}/{key:016x}", game.id).leak();
    game
}

pub(crate) fn define<const IS_COMPLETE: bool>(source: Source) -> Result<GameDef> {
    let content = Content::load(&source, IS_COMPLETE)?;
    let manifest = &content.program()?.manifest;
    let options = &manifest.game;
    let mut theme = manifest.theme;
    theme.logo = theme.logo.filter(|path| source.read(path).is_ok());
    let mut builder = Cabinet::builder::<LuaGame, LuaView, LuaLevels<IS_COMPLETE>>(manifest.title)
        .identity_from(&content)
        .assets(source.clone())
        .bind(&manifest.bindings)
        .modes(manifest.modes.clone().leak())
        .players(manifest.players)
        .theme(theme);
    if options.bot.is_some() {
        builder = builder.bot::<LuaBot>();
    }
    if options.lower_is_better == Some(true) {
        builder = builder.score_order(ScoreOrder::LowerIsBetter);
    }
    if options.online == Some(false) {
        builder = builder.without_online_play();
    }
    let mut game = GameDef::from(builder.build());
    game.name = manifest.name;
    game.reads_stick = options.stick == Some(true);
    game.reads_aim_stick = options.aim == Some(true);
    game.has_seeded_levels = options.seeded == Some(true);
    game.has_rewind = options.rewind != Some(false);
    game.has_own_title_screen = options.own_title_screen == Some(true);
    game.has_compact_hud = options.compact_hud == Some(true);
    game.has_own_end_screen = options.own_end_screen == Some(true);
    let reload = Rc::new(move || define::<IS_COMPLETE>(source.clone()));
    game.origin = Some(Origin { rules_id: content_id::<LuaGame>(&content), reload });
    Ok(game)
}
