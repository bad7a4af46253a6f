//! The part of the window that a game is drawn in.
//!
//! The engine's menus and every widget are laid out in the window's HUD units, which are compact on
//! a phone. A game sees only its viewport, which has HUD units of its own. Where the two differ, the
//! game is drawn to a texture, and the window shows that.

use coinop_assets::{Handle, Image};
use coinop_core::math::Rect;
use glam::Vec2;

use crate::{Filter, Scene, Screen, Surroundings};

/// A game's screen, and its place in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The whole window.
    pub window: Screen,
    /// Where the game is, in the window's HUD units.
    pub area: Rect,
    /// What the game sees.
    pub screen: Screen,
}

impl Viewport {
    /// A viewport on the whole pixels that are nearest to `area`.
    pub fn new(window: Screen, area: Rect, has_compact_hud: bool) -> Self {
        let [min, max] = [area.min, area.max].map(|corner| (corner * window.scale()).round());
        let area = Rect { min: min / window.scale(), max: max / window.scale() };
        Self { window, area, screen: window.part((max - min).as_uvec2(), has_compact_hud) }
    }

    /// A viewport that is the window itself.
    pub fn whole(window: Screen) -> Self {
        Self { window, area: Rect { min: Vec2::ZERO, max: window.size() }, screen: window }
    }

    /// Whether the game needs a scene of its own.
    pub fn is_separate(self) -> bool {
        self.screen != self.window
    }

    /// Converts a point from the window's HUD units to the game's.
    pub fn to_game(self, point: Vec2) -> Vec2 {
        (point - self.area.min) * (self.window.scale() / self.screen.scale())
    }

    /// Converts a point from the game's HUD units to the window's.
    pub fn to_window(self, point: Vec2) -> Vec2 {
        self.area.min + point * (self.screen.scale() / self.window.scale())
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self::whole(Screen::default())
    }
}

/// A window's screen as the engine lays it out, with a compact HUD.
pub fn window_screen(screen: Screen, is_touch: bool) -> Screen {
    screen.part(screen.pixels(), true).with_touch(is_touch)
}

/// Gives a view its screen, tells its widgets where that is, and sizes its prompts for it.
pub fn set_viewport(frame: &mut Surroundings, viewport: Viewport) {
    frame.prompts.is_enlarged = viewport.screen.has_small_units();
    frame.screen = viewport.screen;
    frame.viewport = viewport.is_separate().then_some(viewport);
}

/// Empties a window's scene. If the game needs a scene of its own, that is drawn to `texture`.
pub fn reset_with_viewport(scene: &mut Scene, viewport: Viewport, texture: Handle<Image>) {
    scene.reset(viewport.window);
    if viewport.is_separate() {
        scene.viewport = Some(viewport);
        scene.draw_to(texture, viewport.screen.pixels()).reset(viewport.screen);
        let picture = scene.hud.sprite(texture, viewport.area.centre());
        picture.size(viewport.area.size()).filter(Filter::Nearest);
    }
}

/// The scene that the game draws, which may be the window's own, and where it is shown.
pub fn game_scene(scene: &Scene) -> (&Scene, Viewport) {
    match scene.viewport {
        Some(viewport) => (&scene.offscreen[0].1, viewport),
        None => (scene, Viewport::whole(scene.screen())),
    }
}

/// The scene of [`game_scene`], to draw in.
pub fn game_scene_mut(scene: &mut Scene) -> &mut Scene {
    if scene.viewport.is_some() { &mut scene.offscreen[0].1 } else { scene }
}
