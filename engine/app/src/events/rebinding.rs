//! Gives the next press to the page that waits for an action's new button.

use coinop_scene::Button;
use coinop_scene::backend::UiSound;

use super::EventRouter;
use crate::menu::Page;

impl EventRouter<'_> {
    /// Returns whether the press was used. A click on Cancel and any touch are left to the widgets.
    pub(super) fn try_rebinding(&mut self, button: Button) -> bool {
        let Some(Page::Rebind(name)) = self.nav.menus.top().cloned() else { return false };
        let is_on_widget = |pointer| self.nav.ui().has_widget_at(pointer);
        let is_for_widgets =
            self.nav.context.controls.uses_touch() || self.pointer().is_some_and(is_on_widget);
        if button == Button::MouseLeft && is_for_widgets {
            return false;
        }
        if !matches!(button, Button::Escape | Button::PadStart) {
            let context = &mut self.nav.context;
            let buttons = context.controls.bindings.buttons_after_rebinding(&name, button);
            let game = context.game().id;
            context.settings.set_buttons(&mut context.profile.data_dir, game, &name, buttons);
            context.apply_settings();
        }
        self.nav.pop_page();
        self.nav.menus.queued_sound = Some(UiSound::Confirm);
        true
    }

    pub(super) fn refuse_unknown_key(&mut self) {
        if let Some(Page::Rebind(_)) = self.nav.menus.top() {
            self.nav.context.toasts.show("That key cannot be used");
            self.nav.menus.queued_sound = Some(UiSound::Back);
        }
    }
}
