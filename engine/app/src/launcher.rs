//! The trait for drawing the game list of a program that has several games.

use coinop_assets::{Colour, Handle, Image, Source};
use coinop_scene::{Control, Prompts, Scene};
use glam::Vec2;

/// Draws the list of games. The engine handles its input and plays the demos.
pub trait Launcher {
    /// The launcher's own files: `GAME.replay` is a game's demo, and `zh-CN.toml` has its translations.
    fn assets(&self) -> Source;

    /// Draws one frame.
    fn draw(&mut self, frame: &LauncherFrame<'_>, scene: &mut Scene);

    /// Whether it can lay itself out in a compact HUD, as a game does with `compact_hud`.
    fn has_compact_hud(&self) -> bool {
        false
    }

    /// Hit-tests a pointer position, in HUD units, against the last frame that was drawn.
    fn target_at(&self, pointer: Vec2) -> Option<LauncherTarget>;
}

/// Something that can be selected in the launcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LauncherTarget {
    /// The game with this index.
    Game(usize),
    /// A button that selects the game before the selected one.
    Previous,
    /// A button that selects the game after the selected one.
    Next,
    /// A button that opens the selected game.
    Play,
    /// The Settings button.
    Settings,
    /// The Quit button.
    Quit,
}

/// The data from which a [`Launcher`] draws one frame.
#[non_exhaustive]
pub struct LauncherFrame<'a> {
    /// Every game.
    pub games: &'a [LauncherEntry],
    /// The index of the selected game.
    pub chosen: usize,
    /// The game or button that has keyboard and gamepad focus.
    pub focus: LauncherTarget,
    /// Seconds since the last frame.
    pub dt: f32,
    /// The names of the selected game's controls.
    pub prompts: &'a Prompts,
}

/// One game, as a launcher shows it.
#[non_exhaustive]
pub struct LauncherEntry {
    /// The game's title.
    pub title: &'static str,
    /// The theme's panel and accent colours.
    pub colours: (Colour, Colour),
    /// The logo, and that image's size.
    pub logo: Option<(Handle<Image>, Vec2)>,
    /// The 4:3 render target in which the game's demo replay plays while the game is selected.
    pub picture: Handle<Image>,
    /// The high score, and the initials of the player who set it.
    pub best: Option<(i64, String)>,
    /// The game's controls, each with a label.
    pub controls: Vec<(Control, String)>,
}
