//! What to call each control in a prompt.

use std::collections::BTreeMap;

use coinop_scene::{Button, Control};

use super::Binding;

/// The names for the keyboard and mouse, or for a pad. `labels` holds the layout's own key names.
pub(super) fn control_names(
    bindings: &[Binding],
    labels: &BTreeMap<Button, String>,
    on_pad: bool,
    players: usize,
) -> Vec<(Control, String)> {
    let label = |button: Button| labels.get(&button).map_or(button.label(), String::as_str);
    let name = |binding: &Binding| match binding.shared {
        Some(halves) if players > 1 && !on_pad => {
            let firsts = halves.iter().filter_map(|keys| keys.first());
            Some(firsts.map(|&key| label(key)).collect::<Vec<_>>().join(" / "))
        }
        _ => binding.buttons.iter().find(|b| b.is_pad() == on_pad).map(|&b| label(b).to_owned()),
    };
    let letters = [Button::W, Button::A, Button::S, Button::D].map(label).concat();
    let [directions, pause, confirm, look] = if on_pad {
        ["Stick", Button::PadStart.label(), Button::PadSouth.label(), "Right stick"]
    } else {
        [&format!("{letters} / Arrows"), Button::Escape.label(), Button::Enter.label(), "Drag"]
    };
    let fixed = [
        (Control::Directions, directions),
        (Control::Pause, pause),
        (Control::Confirm, confirm),
        (Control::Look, look),
    ];
    let actions = bindings.iter().filter_map(|b| Some((Control::Action(b.action), name(b)?)));
    fixed.into_iter().map(|(control, name)| (control, name.to_owned())).chain(actions).collect()
}
