//! Finds the character printed on each key in the current keyboard layout.
//!
//! winit reports it only when a key is pressed, but button prompts need it sooner. An X server,
//! including one under Wayland, can be asked for the whole layout.

use coinop_app::DeviceEvent;
use coinop_scene::Button;
use winit::event::KeyEvent;

/// Returns a key's label from the character that pressing it typed.
pub(crate) fn from_press(button: Button, event: &KeyEvent) -> Option<DeviceEvent> {
    let typed = cfg_select! {
        // A browser reports only the shifted character, which matches the label only for a letter.
        target_arch = "wasm32" => event.logical_key.to_text()?.chars().next().filter(char::is_ascii_alphabetic),
        _ => {{
            use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
            event.key_without_modifiers().to_text()?.chars().next()
        }}
    };
    label(button, typed?)
}

/// Asks the X server for the label of every key, which works before any key is pressed.
#[cfg(target_os = "linux")]
pub(crate) fn from_x_server() -> Option<Vec<DeviceEvent>> {
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::ConnectionExt;

    /// An X11 key code is the kernel's key code plus this offset.
    const CODE_OFFSET: u32 = 8;

    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let mapping =
        server.get_keyboard_mapping(first, (last - first).saturating_add(1)).ok()?.reply().ok()?;
    let unshifted = mapping.keysyms.iter().step_by(usize::from(mapping.keysyms_per_keycode).max(1));
    let labels = (u32::from(first)..).zip(unshifted).filter_map(|(code, &keysym)| {
        let key = PhysicalKey::from_scancode(code.checked_sub(CODE_OFFSET)?);
        // Keysyms below 256 are Latin-1.
        label(crate::keys::key_button(key)?, u8::try_from(keysym).ok()?.into())
    });
    Some(labels.collect())
}

/// Digit keys, the number pad and non-Latin keys keep their US labels, which are printed on those keys too.
fn label(button: Button, typed: char) -> Option<DeviceEvent> {
    let is_latin = typed.is_ascii_graphic() || ('¡'..='ſ').contains(&typed);
    let is_digit = (Button::Digit0..=Button::Digit9).contains(&button)
        || (Button::Numpad0..=Button::NumpadDecimal).contains(&button);
    let capital = if typed == 'ß' { typed.to_string() } else { typed.to_uppercase().collect() };
    (is_latin && !is_digit).then_some(DeviceEvent::KeyLabel(button, capital))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_latin_characters_on_non_digit_keys_change_a_label() {
        assert_eq!(label(Button::W, 'z'), Some(DeviceEvent::KeyLabel(Button::W, "Z".into())));
        for (button, typed) in
            [(Button::W, 'ц'), (Button::Digit2, 'é'), (Button::Numpad8, '8'), (Button::Enter, '\r')]
        {
            assert_eq!(label(button, typed), None);
        }
    }
}
