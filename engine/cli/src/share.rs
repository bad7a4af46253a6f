//! The `share` command, which prints a link to a level.

use std::path::{Path, PathBuf};

use coinop_app::settings::CommandSettings;
use coinop_app::storage::DataDir;
use coinop_assets::{Error, File, Result};
use coinop_core::Replay;
use coinop_runtime::{GameDef, Games, Link, Proof, open_main_file};

use crate::args::ShareArgs;
use crate::console::{self, Failure};
use crate::edit;

pub(crate) fn print(
    args: &ShareArgs,
    games: &mut Games,
    home: Option<PathBuf>,
) -> Result<(), Failure> {
    let (index, path) = edit::find_game(&args.level, games)?;
    let game = &games[index];
    let file =
        path.map(|path| open_main_file(&path, &games[index..=index], Some(0))).transpose()?;
    let file = file.as_ref();
    let number = args.level.level.unwrap_or(1);
    let level = game.read_draft(file, number)?;
    let in_file = |error: Error| file.map_or(error.clone(), |file| error.in_file(file.name()));
    let mut link = game.share(&level, file, None).map_err(in_file)?;

    // A proof is played on the level as the receiver will read it.
    let levels = game.open_draft(&level, None)?;
    let wins = |proof: &Proof| proof.check(game, &*levels).and_then(|check| check.finish()).is_ok();
    let mut data_dir = DataDir::new(home);
    link.proof = match &args.replay {
        Some(path) => {
            let cause =
                Error::new("it is not one player's win of this level, in at most 30 minutes");
            Some(
                proof_in_replay(game, path)?
                    .filter(wins)
                    .ok_or(cause.in_file(path.display().to_string()))?,
            )
        }
        None => {
            let content_id = levels.start(&game.single_level_choice(1))?.content_id();
            let in_link = file
                .filter(|file| Link::recognises(file))
                .and_then(|file| Link::read(file).ok()?.proof);
            let in_level_file =
                Proof::of_run(game, &*game.open(file)?.start(&game.single_level_choice(number))?);
            [data_dir.find_proof(game, content_id), in_link, in_level_file]
                .into_iter()
                .flatten()
                .find(wins)
        }
    };
    let site = args.site.clone().unwrap_or_else(|| CommandSettings::read(&mut data_dir).share_site);
    console::print_result(link.to_text(&site).map_err(in_file)?);
    if link.proof.is_none() {
        console::message(
            "note",
            "the link holds no win; clear the level in the editor, or give --replay",
        );
    }
    Ok(())
}

fn proof_in_replay(game: &GameDef, path: &Path) -> Result<Option<Proof>> {
    let file = File::open(path)?;
    let replay = Replay::from_bytes(file.bytes()).map_err(|error| file.error(error))?;
    let run = game.load_replay(&replay).map_err(|error| error.in_file(file.name()))?;
    Ok(Proof::of_run(game, &*run))
}
