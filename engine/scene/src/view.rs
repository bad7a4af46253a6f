//! The trait that a game implements to draw itself and play its sounds.

use coinop_assets::{Assets, Error, Result};
use coinop_core::{Action, Game, Ghost, Input, Sim};

use crate::{Frame, Notice, Request, Scene, Sounds, Ui};

/// Shows a game and plays its sounds.
///
/// A view owns the state that does not affect play: tweens, particles, shake and the camera. Each
/// frame the engine maps each due tick's input with [`translate`](Self::translate), then calls
/// [`update`](Self::update), [`ui`](Self::ui), and [`draw`](Self::draw) if the frame is rendered.
pub trait View<G: Game>: Sized + 'static {
    /// Creates the view and loads its assets. `sim`, the simulation, may be at any tick.
    fn new(sim: &Sim<G>, assets: &mut Assets) -> Result<Self>;

    /// Handles a hot reload of assets. The default rebuilds the view. Handles stay valid, so a view
    /// may override this to keep state such as its camera.
    fn reload(&mut self, sim: &Sim<G>, assets: &mut Assets) -> Result<()> {
        *self = Self::new(sim, assets)?;
        Ok(())
    }

    /// Receives a ghost to race: a replay of the player's best result on this level's random seed.
    #[doc(alias = "ghost")]
    fn race(&mut self, _best: Ghost<G>) {}

    /// Called when the state jumps, as after a rewind. A view that caches nothing about the game
    /// needs no code here.
    fn resync(&mut self, _sim: &Sim<G>) {}

    /// Maps the input that depends on the camera: it may rotate a player's directions, or set the
    /// pointer or a command. Only the result is recorded.
    #[doc(alias = "map_input")]
    fn translate(&mut self, _frame: &Frame<'_, G>, _player: usize, _input: &mut Input) {}

    /// Whether the touch controls have a button for an action. Return false for one that does
    /// nothing in this level.
    fn shows_touch_button(&self, _sim: &Sim<G>, _action: Action) -> bool {
        true
    }

    /// Reacts to the frame's events and advances the view's animations by `frame.dt`.
    fn update(&mut self, _frame: &Frame<'_, G>, _assets: &mut Assets, _sounds: &mut Sounds) {}

    /// Declares this frame's windows and widgets, and sends what the player decides to the rules.
    /// The engine draws them over the scene, on layer 90 of the HUD.
    fn ui(&mut self, _frame: &Frame<'_, G>, _ui: &mut Ui) {}

    /// Adds everything that this frame shows to `scene`.
    fn draw(&self, frame: &Frame<'_, G>, scene: &mut Scene);

    /// Draws the game's collision shapes on top of the scene, for the debug overlay.
    fn draw_colliders(&self, _frame: &Frame<'_, G>, _scene: &mut Scene) {}

    /// Handles a notification from the engine, such as a menu choice or a paste.
    #[doc(alias = "on_notification")]
    fn hear(&mut self, _frame: &Frame<'_, G>, _notice: Notice) {}

    /// Returns the view's next request. The engine calls it after each update until it is `None`.
    fn request(&mut self) -> Option<Request> {
        None
    }

    /// Why the view cannot go on, for a view that can fail; see [`Game::error`].
    fn error(&self) -> Option<Error> {
        None
    }

    /// Returns a line or two of text for the game-over screen.
    fn summary(&self, sim: &Sim<G>) -> String {
        format!("Score {}", sim.state().score())
    }
}
