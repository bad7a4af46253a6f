//! The input and window events that a platform sends to the app.

use coinop_scene::Button;
use glam::Vec2;

/// Identifies a connected gamepad. The platform chooses the numbers.
pub type PadId = u32;

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StickSide {
    /// The left stick, which moves the player.
    Left,
    /// The right stick, which aims or turns the camera.
    Right,
}

/// Something that happened to a device or the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant documents its fields")]
pub enum DeviceEvent {
    /// A key or mouse button went down or up.
    Button { button: Button, down: bool },
    /// A key went down that has no [`Button`].
    UnknownKey,
    /// A key press or an input method typed this text. The event comes before the key's own event.
    Text(String),
    /// An input method is composing this text, or has stopped if it is empty.
    Preedit(String),
    /// Whether macOS's Command key is now down. It takes the place of Ctrl in shortcuts.
    CommandKey(bool),
    /// The current keyboard layout labels a key with this text.
    KeyLabel(Button, String),
    /// The pointer is at this device pixel, or has left the window.
    Pointer(Option<Vec2>),
    /// The finger with this id is at a device pixel, or has lifted.
    Touch { finger: u64, position: Option<Vec2> },
    /// The wheel turned this many notches away from the player. A touchpad gives fractions.
    Wheel(f32),
    /// A gamepad was plugged in.
    PadConnected(PadId),
    /// A gamepad was unplugged.
    PadDisconnected(PadId),
    /// A gamepad's button went down or up.
    PadButton { pad: PadId, button: Button, down: bool },
    /// A gamepad's stick moved. Each axis runs from -1 to 1, with y downwards and no dead zone.
    PadStick { pad: PadId, side: StickSide, position: Vec2 },
    /// The window lost keyboard focus, or was hidden.
    FocusLost,
    /// The window has entered or left full screen, which the system can do by itself.
    Fullscreen(bool),
    /// A file, a folder or a zip was dropped on the window.
    FileDropped(std::path::PathBuf),
    /// Files were dropped or picked in a browser, which gives their names and bytes. The name of a
    /// file in a folder is its path, from that folder's own name on.
    FilesUploaded(Vec<(String, Vec<u8>)>),
    /// The clipboard's text, in answer to [`PlatformRequest::Paste`](crate::PlatformRequest::Paste).
    Pasted(String),
    /// The address of the web page has changed to this link to a level.
    LinkOpened(String),
}
