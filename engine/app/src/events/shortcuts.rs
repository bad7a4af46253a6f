//! The keys that work on every screen: the debug overlay, full screen, screenshots and the clipboard.

use coinop_scene::backend::UiEvent;
use coinop_scene::{Button, Notice};

use super::EventRouter;
use crate::menu::{MenuCommand, Selector};
use crate::navigator::Navigator;
use crate::requests::{IS_BROWSER, PlatformRequest};
use crate::screens::AppScreen;
use crate::settings::Setting;

impl EventRouter<'_> {
    /// Handles the keys that work on every screen. Returns whether `button` is such a key.
    pub(super) fn try_shortcut(&mut self, button: Button) -> bool {
        let pointer = self.pointer();
        let toggle_fullscreen = MenuCommand::Cycle(Selector::Setting(Setting::Fullscreen), 1);
        let ui = self.nav.ui();
        let typed_text = ui.text_field().and(ui.typed_text()).map(str::to_owned);
        let is_typing = typed_text.is_some();
        let Navigator { context, screen, menus, .. } = &mut *self.nav;
        let ctrl = context.controls.holds_ctrl_or_command(menus.is_open() || is_typing);
        let alt = context.controls.holds_modifier([Button::AltLeft, Button::AltRight], false);
        let is_editing = matches!(screen, AppScreen::Editor(_)) && !menus.is_open();
        let is_bound = !is_editing && !menus.is_open() && context.controls.is_bound(button);
        let debug = &mut self.overlays.debug;
        let session = screen.session_mut();
        match (button, context.controls.bindings.label(button)) {
            // A function key that is bound to an action does that during play.
            _ if is_bound && (Button::F1..=Button::F12).contains(&button) => return false,
            (Button::F3, _) => debug.toggle(session),
            (Button::F5, _) if debug.is_open => session.is_frozen = !session.is_frozen,
            (Button::F6, _) if debug.is_open => session.request_single_step(),
            (Button::MouseLeft, _) => return debug.click(pointer),
            (Button::F12, _) if !IS_BROWSER => context.requests.push(PlatformRequest::Screenshot),
            (Button::F11, _) => self.execute(toggle_fullscreen),
            (Button::Enter, _) if alt => self.execute(toggle_fullscreen),
            _ if is_editing => return false,
            (_, "V") if ctrl => context.requests.push(PlatformRequest::Paste),
            (_, "A") if ctrl && is_typing => self.send_to_widgets(UiEvent::SelectAll),
            (_, "C") if ctrl && is_typing => {
                context.requests.extend(typed_text.map(PlatformRequest::Copy))
            }
            (_, "C") if ctrl => session.notify(Notice::CopyWanted),
            _ => return false,
        }
        true
    }
}
