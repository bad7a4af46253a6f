//! Sources of input for a run with no window.

use coinop_assets::{Assets, Error, Result};
use coinop_core::{Input, Outcome, Playback};
use coinop_scene::Surroundings;
use coinop_scene::backend::{self, Translations};

use crate::bindings::{BindingTable, CustomButtons};
use crate::game_def::GameDef;
use crate::run::{BotStatus, Run};
use crate::script::Script;

/// The source of a run's inputs when no person is playing.
pub enum Driver {
    /// No button is ever pressed.
    Idle,
    /// The game's bot plays for every player.
    Bots,
    /// An input script.
    Script(Script),
    /// The inputs of `--moves`, and how many there are.
    Moves(Box<dyn Iterator<Item = Input>>, usize),
    /// A replay, whose hashes are checked as it plays.
    Replay(Box<Playback>),
}

impl Driver {
    /// How many ticks of input a script or a list of moves holds.
    pub fn length_ticks(&self) -> Option<u32> {
        match self {
            Self::Script(script) => Some(script.ticks_left()),
            Self::Moves(_, count) => Some((*count).try_into().unwrap_or(u32::MAX)),
            _ => None,
        }
    }

    /// Puts the next tick's inputs in `inputs`, or returns false if there is no next tick.
    pub fn next_inputs(&mut self, run: &mut dyn Run, inputs: &mut Vec<Input>) -> Result<bool> {
        inputs.clear();
        match self {
            // This arm runs even when the game is over, because a replay also checks the final hash.
            Self::Replay(playback) => {
                let next = playback.next_inputs(run.status(), || run.hash()).map_err(Error::new)?;
                inputs.extend_from_slice(next.unwrap_or_default());
            }
            _ if run.status().outcome != Outcome::Playing => {}
            Self::Idle => inputs.push(Input::default()),
            Self::Script(script) => inputs.extend(script.next().into_iter().flatten()),
            Self::Moves(moves, _) => inputs.extend(moves.next()),
            Self::Bots => {
                if let BotStatus::GaveUp(reason) = run.wait_for_bots(inputs) {
                    run.check_for_error()?;
                    let reason = reason.map_or(" from here".into(), |reason| format!(": {reason}"));
                    tracing::warn!("the bot found no way to finish{reason}");
                    return Ok(false);
                }
            }
        }
        Ok(!inputs.is_empty())
    }
}

/// A view's per-frame context with no window. Prompts name the default keys, and nothing is interpolated.
pub fn headless_surroundings(
    game: &GameDef,
    players: usize,
    assets: &Assets,
    translations: Translations,
) -> Surroundings {
    let mut bindings = BindingTable::default();
    game.load_bindings(&mut bindings, &CustomButtons::new());
    let names = bindings.prompt_names(
        Default::default(),
        players,
        game.actions.iter().copied().collect(),
        game.reads_aim_stick,
    );
    let mut surroundings = Surroundings::default();
    surroundings.prompts =
        backend::prompts(coinop_assets::backend::typesetter(assets).clone(), names, translations);
    surroundings.theme = game.theme;
    surroundings.blend = 1.0;
    surroundings.menu.can_quit = true;
    surroundings
}
