//! From the kernel's events to ours, by its gamepad specification and the drivers that depart
//! from it. Nothing here touches a device.

use std::ops::RangeInclusive;

use coinop_scene::Button;
use coinop_shell::{DeviceEvent, PadId, StickSide};
use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode as Key};
use glam::Vec2;

use super::{TRIGGER_PRESSED, TRIGGER_RELEASED};

const MICROSOFT: u16 = 0x045e;

/// What a device says of itself.
pub(super) struct Description {
    pub(super) vendor: u16,
    pub(super) keys: Vec<Key>,
    pub(super) axes: Vec<(Axis, RangeInclusive<i32>)>,
}

/// One pad's layout and state.
pub(super) struct Mapping {
    pad: PadId,
    device: Description,
    /// Many pads report a trigger or the D-pad twice, so a button is down while either holds it.
    held: Vec<(Button, Holder)>,
    sticks: [Stick; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Key,
    Axis,
}

struct Stick {
    side: StickSide,
    position: Vec2,
    reported: Vec2,
}

/// What an axis is for.
enum Role {
    Stick { stick: usize, axis: usize },
    Hat { low: Button, high: Button },
    Trigger(Button),
}

impl Description {
    fn range(&self, axis: Axis) -> Option<&RangeInclusive<i32>> {
        self.axes.iter().find(|(code, _)| *code == axis).map(|(_, range)| range)
    }

    /// Xbox drivers send X and Y under codes that the specification gives to north and west.
    /// Pads of other makers on those drivers are known by triggers that are only analogue.
    fn is_xbox(&self) -> bool {
        self.vendor == MICROSOFT
            || (self.range(Axis::ABS_Z).is_some() && !self.keys.contains(&Key::BTN_TL2))
    }

    fn button(&self, key: Key) -> Option<Button> {
        Some(match key {
            Key::BTN_SOUTH => Button::PadSouth,
            Key::BTN_EAST => Button::PadEast,
            Key::BTN_NORTH if self.is_xbox() => Button::PadWest,
            Key::BTN_WEST if self.is_xbox() => Button::PadNorth,
            Key::BTN_NORTH => Button::PadNorth,
            Key::BTN_WEST => Button::PadWest,
            Key::BTN_TL => Button::PadLeftBumper,
            Key::BTN_TR => Button::PadRightBumper,
            Key::BTN_TL2 => Button::PadLeftTrigger,
            Key::BTN_TR2 => Button::PadRightTrigger,
            Key::BTN_SELECT | Key::KEY_BACK => Button::PadSelect,
            Key::BTN_START => Button::PadStart,
            Key::BTN_THUMBL => Button::PadLeftThumb,
            Key::BTN_THUMBR => Button::PadRightThumb,
            Key::BTN_DPAD_UP => Button::PadUp,
            Key::BTN_DPAD_DOWN => Button::PadDown,
            Key::BTN_DPAD_LEFT => Button::PadLeft,
            Key::BTN_DPAD_RIGHT => Button::PadRight,
            _ => return None,
        })
    }

    fn role(&self, axis: Axis) -> Option<Role> {
        // Plain HID pads, as over Bluetooth, have the right stick where others have triggers.
        let z_is_a_stick = self.range(Axis::ABS_RX).is_none();
        Some(match axis {
            Axis::ABS_X => Role::Stick { stick: 0, axis: 0 },
            Axis::ABS_Y => Role::Stick { stick: 0, axis: 1 },
            Axis::ABS_RX => Role::Stick { stick: 1, axis: 0 },
            Axis::ABS_RY => Role::Stick { stick: 1, axis: 1 },
            Axis::ABS_Z if z_is_a_stick => Role::Stick { stick: 1, axis: 0 },
            Axis::ABS_RZ if z_is_a_stick => Role::Stick { stick: 1, axis: 1 },
            Axis::ABS_HAT0X => Role::Hat { low: Button::PadLeft, high: Button::PadRight },
            Axis::ABS_HAT0Y => Role::Hat { low: Button::PadUp, high: Button::PadDown },
            Axis::ABS_HAT2Y | Axis::ABS_Z | Axis::ABS_BRAKE => {
                Role::Trigger(Button::PadLeftTrigger)
            }
            Axis::ABS_HAT2X | Axis::ABS_RZ | Axis::ABS_GAS => {
                Role::Trigger(Button::PadRightTrigger)
            }
            _ => return None,
        })
    }

    /// How far along its range an axis is, from 0 to 1.
    fn travel(&self, axis: Axis, value: i32) -> Option<f32> {
        let range = self.range(axis)?;
        let (least, most) = (f64::from(*range.start()), f64::from(*range.end()));
        (most > least).then(|| ((f64::from(value) - least) / (most - least)).clamp(0.0, 1.0) as f32)
    }
}

impl Mapping {
    /// Gives `None` for a device that is not a gamepad: every one has a south button.
    pub(super) fn new(pad: PadId, device: Description) -> Option<Self> {
        let centred = |side| Stick { side, position: Vec2::ZERO, reported: Vec2::ZERO };
        let sticks = [StickSide::Left, StickSide::Right].map(centred);
        let is_pad = device.keys.contains(&Key::BTN_SOUTH);
        is_pad.then_some(Self { pad, device, held: Vec::new(), sticks })
    }

    pub(super) fn pad(&self) -> PadId {
        self.pad
    }

    /// What one event from the kernel changes.
    pub(super) fn translate(&mut self, event: InputEvent) -> Vec<DeviceEvent> {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                let button = self.device.button(key);
                Vec::from_iter(button.and_then(|button| self.hold(button, Holder::Key, value != 0)))
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let moved = self.device.role(axis).zip(self.device.travel(axis, value));
                moved.map(|(role, travel)| self.move_axis(role, travel)).unwrap_or_default()
            }
            // A stick's two axes arrive one after the other, and this closes the group.
            EventSummary::Synchronization(..) => self.report_sticks(),
            _ => Vec::new(),
        }
    }

    fn move_axis(&mut self, role: Role, travel: f32) -> Vec<DeviceEvent> {
        let centred = travel * 2.0 - 1.0;
        let mut buttons = match role {
            Role::Stick { stick, axis } => {
                self.sticks[stick].position[axis] = centred;
                Vec::new()
            }
            Role::Hat { low, high } => vec![(low, centred < -0.5), (high, centred > 0.5)],
            Role::Trigger(button) if self.held.contains(&(button, Holder::Axis)) => {
                vec![(button, travel > TRIGGER_RELEASED)]
            }
            Role::Trigger(button) => vec![(button, travel >= TRIGGER_PRESSED)],
        };
        // Releases go first, so that opposite directions are never held together.
        buttons.sort_by_key(|&(_, down)| down);
        let changes =
            buttons.into_iter().map(|(button, down)| self.hold(button, Holder::Axis, down));
        changes.flatten().collect()
    }

    fn hold(&mut self, button: Button, holder: Holder, holds: bool) -> Option<DeviceEvent> {
        let was_down = self.is_down(button);
        self.held.retain(|&held| held != (button, holder));
        self.held.extend(holds.then_some((button, holder)));
        let down = self.is_down(button);
        (down != was_down).then_some(DeviceEvent::PadButton { pad: self.pad, button, down })
    }

    fn is_down(&self, button: Button) -> bool {
        self.held.iter().any(|&(held, _)| held == button)
    }

    fn report_sticks(&mut self) -> Vec<DeviceEvent> {
        let moved = self.sticks.iter_mut().filter(|stick| stick.position != stick.reported);
        let report = |stick: &mut Stick| {
            stick.reported = stick.position;
            DeviceEvent::PadStick { pad: self.pad, side: stick.side, position: stick.position }
        };
        moved.map(report).collect()
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;
    use glam::vec2;

    use super::*;

    const SONY: u16 = 0x054c;

    fn pad(vendor: u16, keys: &[Key], axes: &[Axis], stick: RangeInclusive<i32>) -> Mapping {
        let range = |axis| match axis {
            Axis::ABS_HAT0X => -1..=1,
            Axis::ABS_X | Axis::ABS_Y | Axis::ABS_RX => stick.clone(),
            _ => 0..=255,
        };
        let axes = axes.iter().map(|&axis| (axis, range(axis))).collect();
        let keys = [keys, &[Key::BTN_SOUTH]].concat();
        Mapping::new(3, Description { vendor, keys, axes }).unwrap()
    }

    fn key(key: Key, value: i32) -> InputEvent {
        InputEvent::new(EventType::KEY.0, key.0, value)
    }

    fn axis(axis: Axis, value: i32) -> InputEvent {
        InputEvent::new(EventType::ABSOLUTE.0, axis.0, value)
    }

    /// Sends the events as one group, as the kernel does.
    fn send(mapping: &mut Mapping, events: &[InputEvent]) -> Vec<DeviceEvent> {
        let report = InputEvent::new(EventType::SYNCHRONIZATION.0, 0, 0);
        events.iter().chain([&report]).flat_map(|&event| mapping.translate(event)).collect()
    }

    fn button(button: Button, down: bool) -> DeviceEvent {
        DeviceEvent::PadButton { pad: 3, button, down }
    }

    fn stick(side: StickSide, x: f32, y: f32) -> DeviceEvent {
        DeviceEvent::PadStick { pad: 3, side, position: vec2(x, y) }
    }

    #[test]
    fn face_buttons_go_by_their_place_on_the_pad() {
        for (vendor, keys, expected) in [
            (SONY, &[Key::BTN_TL2][..], Button::PadNorth),
            (MICROSOFT, &[Key::BTN_TL2], Button::PadWest),
            (0x046d, &[], Button::PadWest),
        ] {
            let mut pad = pad(vendor, keys, &[Axis::ABS_RX, Axis::ABS_Z], 0..=255);
            let pressed_repeated_released = [1, 2, 0].map(|value| key(Key::BTN_NORTH, value));
            let events = send(&mut pad, &pressed_repeated_released);
            assert_eq!(events, [button(expected, true), button(expected, false)]);
        }
    }

    #[test]
    fn a_hat_and_keys_are_the_same_d_pad() {
        let mut pad = pad(SONY, &[], &[Axis::ABS_HAT0X], 0..=255);
        let (left, right) = (Button::PadLeft, Button::PadRight);
        let events = send(&mut pad, &[1, -1, 0].map(|value| axis(Axis::ABS_HAT0X, value)));
        assert_eq!(
            events,
            [button(right, true), button(right, false), button(left, true), button(left, false)]
        );
        assert_eq!(send(&mut pad, &[key(Key::BTN_DPAD_LEFT, 1)]), [button(left, true)]);
    }

    #[test]
    fn a_stick_is_reported_once_a_group_whatever_its_range() {
        for range in [0..=255, -32768..=32767, i32::MIN..=i32::MAX] {
            let mut pad = pad(SONY, &[], &[Axis::ABS_X, Axis::ABS_Y], range.clone());
            let down_left = [axis(Axis::ABS_X, *range.start()), axis(Axis::ABS_Y, *range.end())];
            assert_eq!(send(&mut pad, &down_left), [stick(StickSide::Left, -1.0, 1.0)]);
            assert_eq!(send(&mut pad, &[]), []);
        }
        assert_eq!(send(&mut pad(SONY, &[], &[Axis::ABS_X], 0..=0), &[axis(Axis::ABS_X, 0)]), []);
    }

    #[test]
    fn a_trigger_is_one_press_though_it_wavers_and_is_also_a_key() {
        let mut pad = pad(SONY, &[Key::BTN_TL2], &[Axis::ABS_RX, Axis::ABS_Z], 0..=255);
        let pull = |values: &[i32]| Vec::from_iter(values.iter().map(|&it| axis(Axis::ABS_Z, it)));
        let [down, up] = [true, false].map(|down| button(Button::PadLeftTrigger, down));
        assert_eq!(send(&mut pad, &pull(&[100, 130, 120, 130, 100])), [down]);
        assert_eq!(send(&mut pad, &[key(Key::BTN_TL2, 1), axis(Axis::ABS_Z, 20)]), []);
        assert_eq!(send(&mut pad, &[key(Key::BTN_TL2, 0)]), [up]);
    }

    #[test]
    fn a_bluetooth_pad_has_its_right_stick_on_z() {
        let mut pad = pad(MICROSOFT, &[], &[Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_GAS], 0..=255);
        let events = send(&mut pad, &[axis(Axis::ABS_RZ, 0), axis(Axis::ABS_GAS, 255)]);
        assert_eq!(
            events,
            [button(Button::PadRightTrigger, true), stick(StickSide::Right, 0.0, -1.0)]
        );
    }

    #[test]
    fn a_keyboard_is_not_a_pad() {
        let keyboard = Description { vendor: MICROSOFT, keys: vec![Key::KEY_A], axes: Vec::new() };
        assert!(Mapping::new(0, keyboard).is_none());
    }
}
