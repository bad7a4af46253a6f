//! Remembers what the player chose on a game's title screen, and selects it again next time.

use coinop_runtime::Seed;
use coinop_scene::RunOptions;

use crate::context::Context;
use crate::launch::LaunchOptions;
use crate::storage::{LastChoice, SaveChange};

pub(crate) fn remember(context: &mut Context) {
    let Context { selection, profile, .. } = context;
    let choice = selection.choice;
    let default = selection.game().default_choice();
    let stored = &profile.save.last_choice;
    let is_built_in = selection.file.is_none() && selection.external_levels_id.is_none();
    // A game with no level browser is played from its first level to its last.
    let has_browser = || selection.levels.thumbnail(choice.level).is_some();
    let new = LastChoice {
        mode: (choice.mode != default.mode).then(|| choice.mode.into()),
        players: (choice.players != default.players).then_some(choice.players),
        is_daily: selection.seed == Seed::Daily,
        level: match is_built_in {
            true => (choice.level != default.level && has_browser()).then_some(choice.level),
            false => stored.level,
        },
    };
    // A first save would hide the offer to use another copy's saves.
    if new != *stored && profile.other_copy().is_none() {
        profile.change_save([SaveChange::Choice(new)]);
    }
}

/// Leaves alone what `launch` chooses. A launch that names a level plays the same for everyone.
pub(crate) fn recall(context: &mut Context, launch: &LaunchOptions) {
    if launch.level.is_some() || launch.bot || launch.online.is_some() {
        return;
    }
    let Context { selection, profile, .. } = context;
    let stored = &profile.save.last_choice;
    // A level from a link is played as its author cleared it.
    if selection.received.is_none() && !stored.is_default() {
        let mut options = RunOptions::default();
        let mode = stored.mode.as_ref().and_then(|name| selection.game().find_mode(name).ok());
        options.mode = launch.mode.or(mode);
        options.players = launch.players.or(stored.players);
        options.level = stored.level.filter(|_| selection.file.is_none());
        options.is_daily = (launch.seed == Seed::Random).then_some(stored.is_daily);
        if let Err(error) = selection.select_options(options) {
            tracing::info!("the last choice no longer fits the game: {error}");
        }
    }
    skip_solved_levels(context);
}

/// Moves the selection on to the next level that has no result, if there is one.
pub(crate) fn skip_solved_levels(context: &mut Context) {
    let Context { selection, profile, .. } = context;
    let levels = &selection.levels;
    let mut choice = selection.choice;
    for level in (choice.level..=levels.count()).chain(1..choice.level) {
        choice.level = level;
        if levels.result_label(level, &profile.menu_progress).is_none()
            && levels.start(&choice).is_ok()
        {
            selection.choice = choice;
            return;
        }
    }
}
