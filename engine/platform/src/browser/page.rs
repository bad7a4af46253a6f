//! Bindings to `coinopPage`, a JavaScript object defined in `tools/ship/page/page.js`.

use std::io::Write;

use coinop_app::DeviceEvent;
use js_sys::{Array, Uint8Array};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, console};

#[wasm_bindgen(js_namespace = coinopPage)]
extern "C" {
    pub(super) fn canvas() -> HtmlCanvasElement;
    /// The keys and values of the URL's query, as pairs.
    fn query() -> Array;
    /// The URL without its query.
    pub(super) fn address() -> String;
    /// The same, if its fragment has changed to a link or an invitation since the last call.
    #[wasm_bindgen(js_name = takeNewAddress)]
    pub(super) fn take_new_address() -> Option<String>;
    /// Removes the loading bar, and registers the callbacks that scripts can call.
    pub(super) fn ready(
        status_json: JsValue,
        targets_json: JsValue,
        verify_replay: JsValue,
        run_hidden_frame: JsValue,
        suspend: JsValue,
    );
    #[wasm_bindgen(js_name = packedGame)]
    pub(super) fn packed_game() -> Vec<u8>;
    /// Shows a fatal error on the page.
    pub(super) fn fail(message: &str);
    #[wasm_bindgen(js_name = hasHadGesture)]
    pub(super) fn has_had_gesture() -> bool;
    #[wasm_bindgen(js_name = isHidden)]
    pub(super) fn is_hidden() -> bool;
    /// Whether the WebGL2 context has been lost since the last call, even if it is restored.
    #[wasm_bindgen(js_name = takeContextLoss)]
    pub(super) fn take_context_loss() -> bool;
    #[wasm_bindgen(js_name = isContextLost)]
    pub(super) fn is_context_lost() -> bool;
    /// Says which of these keys the browser must leave to the game.
    #[wasm_bindgen(js_name = takeKeys)]
    pub(super) fn take_keys(f5: bool, f12: bool);
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub(super) fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = canFullscreen)]
    pub(super) fn can_fullscreen() -> bool;
    #[wasm_bindgen(js_name = setFullscreen)]
    pub(super) fn set_fullscreen(is_on: bool);
    /// It is also true while the browser has not yet answered a request.
    #[wasm_bindgen(js_name = isFullscreen)]
    pub(super) fn is_fullscreen() -> bool;
    /// Reads the clipboard for [`take_pasted`].
    pub(super) fn paste();
    pub(super) fn copy(text: &str);
    #[wasm_bindgen(js_name = pickFiles)]
    pub(super) fn pick_files(is_folder: bool);
    pub(super) fn download(name: &str, bytes: &[u8]);
    /// Pairs of a path and bytes, if files were dropped or picked since the last call.
    #[wasm_bindgen(js_name = takeFiles)]
    fn take_files() -> Option<Array>;
    #[wasm_bindgen(js_name = takePasted)]
    pub(super) fn take_pasted() -> Option<String>;
    #[wasm_bindgen(js_name = openTextField)]
    pub(super) fn open_text_field(left: f32, top: f32, height: f32);
    #[wasm_bindgen(js_name = closeTextField)]
    pub(super) fn close_text_field();
    /// Pairs of an input method's text and whether it is committed, since the last call.
    #[wasm_bindgen(js_name = takeComposedText)]
    fn take_composed_text() -> Array;
}

fn decode_pairs<T>(list: &Array, convert_value: impl Fn(JsValue) -> T) -> Vec<(String, T)> {
    let pair =
        |pair: Array| (pair.get(0).as_string().unwrap_or_default(), convert_value(pair.get(1)));
    list.iter().map(|item| pair(item.unchecked_into())).collect()
}

pub(super) fn query_pairs() -> Vec<(String, String)> {
    decode_pairs(&query(), |value| value.as_string().unwrap_or_default())
}

pub(super) fn take_uploaded_files() -> Option<Vec<(String, Vec<u8>)>> {
    Some(decode_pairs(&take_files()?, |bytes| Uint8Array::new(&bytes).to_vec()))
}

pub(super) fn take_input_method_events() -> impl Iterator<Item = DeviceEvent> {
    let texts = decode_pairs(&take_composed_text(), |value| value.is_truthy());
    texts.into_iter().map(|(text, is_committed)| {
        if is_committed { DeviceEvent::Text(text) } else { DeviceEvent::Preedit(text) }
    })
}

/// Sends the engine's log to the console, and a panic to the page too.
pub(super) fn init_logging() {
    std::panic::set_hook(Box::new(|panic| fail(&format!("The game crashed: {panic}"))));
    let console_layer =
        tracing_subscriber::fmt::layer().without_time().with_target(false).with_writer(|| Console);
    let filter = Targets::new().with_target("coinop", Level::INFO);
    let _ = tracing_subscriber::registry().with(console_layer).with(filter).try_init();
}

struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        let text = String::from_utf8_lossy(line);
        let log = if text.starts_with("ERROR") { console::error_1 } else { console::log_1 };
        log(&text.trim().into());
        Ok(line.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
