//! What is drawn over and round any game: the pause button, the touch controls and the debug overlay.

mod debug;
mod pause_button;
mod state_tree;
mod touch;
mod touch_layout;

use coinop_scene::backend::Viewport;
use coinop_scene::{Scene, Screen};

use crate::navigator::Navigator;
use crate::screens::AppScreen;
use debug::DebugOverlay;
use pause_button::PauseButton;
use touch::TouchControls;

#[derive(Default)]
pub(crate) struct Overlays {
    pub(crate) pause_button: PauseButton,
    pub(crate) touch: TouchControls,
    pub(crate) debug: DebugOverlay,
}

impl Overlays {
    /// Places the controls for this frame, and returns what they leave to the screen that is shown.
    pub(crate) fn lay_out(&mut self, nav: &Navigator, window: Screen) -> Viewport {
        let touch_areas = self.touch.lay_out(nav, window);
        let is_game = !matches!(nav.screen, AppScreen::GameList(_) | AppScreen::Editor(_));
        self.pause_button.area = (is_game && !nav.context.game().is_file_viewer)
            .then(|| touch_areas.map_or(PauseButton::usual_area(window), |[_, pause]| pause));
        let has_compact_hud = match (&nav.screen, &nav.launcher) {
            (AppScreen::Editor(_), _) => true,
            (AppScreen::GameList(_), Some(launcher)) => launcher.has_compact_hud(),
            _ => nav.context.game().has_compact_hud,
        };
        let area = touch_areas.map_or(Viewport::whole(window).area, |[game, _]| game);
        Viewport::new(window, area, has_compact_hud)
    }

    pub(crate) fn draw(&mut self, nav: &mut Navigator, scene: &mut Scene) {
        self.touch.update(nav);
        let Navigator { context, screen, menus, .. } = nav;
        let theme = context.game().theme;
        self.touch.draw(theme, scene);
        if !menus.is_open() {
            self.pause_button.draw(screen.session(), theme, scene);
        }
        self.debug.draw(screen.session(), scene);
    }
}
