//! Requests from the app to the platform layer, such as clipboard access and screenshots.

/// A web page has no folders to browse or write in, and cannot quit.
pub(crate) const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Something that only the platform can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlatformRequest {
    /// Put this on the clipboard.
    Copy(String),
    /// Send the clipboard's text as [`DeviceEvent::Pasted`](crate::DeviceEvent::Pasted).
    Paste,
    /// The same, where no shortcut has made a browser paste by itself.
    PasteFromMenu,
    /// Render the scene to an image, and give it to
    /// [`App::save_screenshot`](crate::App::save_screenshot).
    Screenshot,
    /// Open the browser's file picker, and send the files as
    /// [`DeviceEvent::FilesUploaded`](crate::DeviceEvent::FilesUploaded).
    PickFiles,
    /// The same for a folder, with every file in and below it.
    PickFolder,
    /// Make the browser download a file with this name.
    Download(String, Vec<u8>),
}
