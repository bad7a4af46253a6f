//! Says which screen is shown and what can be pressed on it, for tests and a page's scripts.

use coinop_core::math::Rect;
use coinop_scene::backend::Target;
use glam::{Vec2, vec2};
use strum::VariantNames;

use crate::app::App;
use crate::launcher::{Launcher, LauncherTarget};
use crate::menu::Page;
use crate::navigator::Navigator;
use crate::screens::AppScreen;

/// A launcher only answers for single points, so it is asked on a grid of this many HUD units.
const PROBE_SPACING: f32 = 2.0;

impl App {
    /// Every name that [`page_name`](Self::page_name) can return.
    pub const PAGE_NAMES: &[&str] = Page::VARIANTS;

    /// The screen that is shown, whatever menu is over it.
    pub fn screen_name(&self) -> &'static str {
        if self.nav.screen.is_playtest() { "Playtest" } else { (&self.nav.screen).into() }
    }

    /// The menu that is open, if any.
    pub fn page_name(&self) -> Option<&'static str> {
        self.nav.menus.top().map(Into::into)
    }

    /// Everything that a pointer can press, as of the last frame.
    pub fn targets(&self) -> Vec<Target> {
        let Navigator { screen, menus, launcher, .. } = &self.nav;
        let mut targets = self.nav.ui().targets();
        match (screen, launcher) {
            _ if menus.is_open() => return targets,
            (AppScreen::GameList(list), Some(launcher)) => {
                for (target, area) in self.probe(&**launcher) {
                    let label = match target {
                        LauncherTarget::Game(index) => {
                            self.nav.context.selection.games[index].title.into()
                        }
                        other => format!("{other:?}"),
                    };
                    targets.push(Target {
                        is_focused: target == list.focus,
                        ..Target::new(label, area)
                    });
                }
            }
            (AppScreen::Replay(viewer), _) => targets.extend(viewer.targets()),
            _ => {}
        }
        targets.extend(self.overlays.pause_button.area.map(|area| Target::new("Pause", area)));
        if let AppScreen::Play(_) = screen {
            targets.extend(self.overlays.touch.targets());
        }
        targets
    }

    /// Each of a launcher's targets, with the box round the points that hit it.
    fn probe(&self, launcher: &dyn Launcher) -> Vec<(LauncherTarget, Rect)> {
        let viewport = self.viewport();
        let counts = (viewport.area.size() / PROBE_SPACING).as_uvec2();
        let mut found: Vec<(LauncherTarget, Rect)> = Vec::new();
        for cell in 0..counts.element_product() {
            let point =
                (vec2((cell % counts.x) as f32, (cell / counts.x) as f32) + 0.5) * PROBE_SPACING;
            let Some(target) = launcher.target_at(viewport.to_game(point)) else { continue };
            let hit = Rect::centred(point, Vec2::splat(PROBE_SPACING));
            match found.iter_mut().find(|(other, _)| *other == target) {
                Some((_, area)) => {
                    *area = Rect { min: area.min.min(hit.min), max: area.max.max(hit.max) }
                }
                None => found.push((target, hit)),
            }
        }
        found
    }
}
