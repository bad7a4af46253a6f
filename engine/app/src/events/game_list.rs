//! Works the game list with keys, a pad, clicks and swipes.

use coinop_scene::Button;
use coinop_scene::backend::{Navigation, UiSound};

use super::{EventRouter, REPEAT_DELAY_SECONDS};
use crate::input::DeviceButton;
use crate::menu::MenuCommand;
use crate::navigator::Navigator;
use crate::screens::AppScreen;

impl EventRouter<'_> {
    pub(super) fn press_in_game_list(&mut self, press: DeviceButton) {
        let pointer = self.pointer().map(|pointer| self.viewport.to_game(pointer));
        let AppScreen::GameList(list) = &mut self.nav.screen else { return };
        self.nav.context.controls.consume(press);
        if press.button == Button::MouseLeft {
            list.pointer_down_at = pointer;
        }
        let button = if press.button == Button::PadStart { Button::PadEast } else { press.button };
        let Some(navigation) = Navigation::of(button) else { return };
        let is_repeat = self.state.key_repeat.is_some_and(|(held, _)| held == press);
        if !is_repeat && matches!(navigation, Navigation::Move(_)) {
            self.state.key_repeat = Some((press, REPEAT_DELAY_SECONDS));
        }
        let command = list.navigate(navigation);
        self.follow_game_list(command);
    }

    pub(super) fn release_in_game_list(&mut self) {
        let pointer = self.pointer().map(|pointer| self.viewport.to_game(pointer));
        if let Navigator { screen: AppScreen::GameList(list), launcher: Some(launcher), .. } =
            &mut *self.nav
            && let Some((from, to)) = list.pointer_down_at.take().zip(pointer)
        {
            let before = list.selected;
            let command = list.release_pointer(&**launcher, from, to);
            if command.is_some() || list.selected != before {
                self.follow_game_list(command);
            }
        }
    }

    fn follow_game_list(&mut self, command: Option<MenuCommand>) {
        let Navigator { context, screen, menus, .. } = &mut *self.nav;
        // The settings and prompts in the game list are those of the selected game.
        if let AppScreen::GameList(list) = screen
            && list.selected != context.selection.game_index
        {
            let result = context.select_game(list.selected, None);
            context.report(result);
        }
        menus.queued_sound = Some(if command.is_some() { UiSound::Confirm } else { UiSound::Move });
        if let Some(command) = command {
            self.execute(command);
        }
    }
}
