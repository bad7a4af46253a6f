//! The contract between a game's look and the engine.

use coinop_assets::{Assets, Result};
use coinop_core::{Game, Ghost, Input, Sim};

use crate::{Frame, Notice, Request, Scene, Sounds};

/// Shows a game and plays its sounds.
///
/// A view owns whatever only the eye cares about: tweens, particles, shake and the camera.
/// Each frame the engine calls [`translate`](Self::translate) for every tick that is due, then
/// [`update`](Self::update), then [`draw`](Self::draw) if anyone is looking.
pub trait View<G: Game>: Sized + 'static {
    /// Loads what the run needs. `sim` may be at any tick.
    fn new(sim: &Sim<G>, assets: &mut Assets) -> Result<Self>;

    /// Catches up with assets whose files have been saved. Handles stay valid, so a view that has
    /// a camera or the like to keep may do less than start afresh.
    fn reload(&mut self, sim: &Sim<G>, assets: &mut Assets) -> Result<()> {
        *self = Self::new(sim, assets)?;
        Ok(())
    }

    /// Takes the player's best run on this course, in a game that has seeded courses.
    fn race(&mut self, _best: Ghost<G>) {}

    /// Catches up with a state that did not follow from the last one, as after a rewind.
    /// A view that remembers nothing about the game needs no code here.
    fn resync(&mut self, _sim: &Sim<G>) {}

    /// Rewrites a player's input where that needs the camera: turns directions, or sets the
    /// pointer or a command. Only the result is recorded.
    fn translate(&mut self, _frame: &Frame<'_, G>, _player: usize, _input: &mut Input) {}

    /// Answers the frame's events and moves its own animations on by `frame.dt`.
    fn update(&mut self, _frame: &Frame<'_, G>, _assets: &mut Assets, _sounds: &mut Sounds) {}

    /// Describes the picture.
    fn draw(&self, frame: &Frame<'_, G>, scene: &mut Scene);

    /// Draws the shapes that the rules collide with, over the picture, for the debug overlay.
    fn draw_colliders(&self, _frame: &Frame<'_, G>, _scene: &mut Scene) {}

    /// Takes a menu choice or a paste from the shell.
    fn hear(&mut self, _frame: &Frame<'_, G>, _notice: Notice) {}

    /// The next thing it wants of the shell. It is asked after each update, until it has none.
    fn request(&mut self) -> Option<Request> {
        None
    }

    /// A line or two for the screen that ends a run.
    fn summary(&self, sim: &Sim<G>) -> String {
        format!("Score {}", sim.state().score())
    }
}
