//! Runs the app on a canvas in a web page.

mod page;
mod recovery;
mod transport;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use coinop_app::{App, DeviceEvent, Launcher, PlatformRequest};
use coinop_assets::{Error, File, Result};
use coinop_audio::{Output, SAMPLE_RATE};
use coinop_render::WindowRenderer;
use coinop_runtime::Games;
use coinop_scene::Button;
use coinop_transport::OpenTransport;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use glam::{UVec2, ivec2};
use tracing::warn;
use wasm_bindgen::prelude::*;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

use crate::main_loop::{MainLoop, Platform};
use recovery::Recovery;
pub use transport::open_worker_transport;

/// Starts the app on the page's canvas and returns at once.
pub fn start_in_page(
    games: Games,
    launcher: Option<Box<dyn Launcher>>,
    open_transport: Option<OpenTransport>,
) {
    page::init_logging();
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(error) = start(games, launcher, open_transport).await {
            page::fail(&error.headline());
        }
    });
}

/// Shows a fatal error on the page.
pub fn fail_in_page(message: &str) {
    page::fail(message);
}

/// The packed game that the page fetched before it started the program.
pub fn packed_game_in_page() -> Vec<u8> {
    page::init_logging();
    page::packed_game()
}

async fn start(
    games: Games,
    launcher: Option<Box<dyn Launcher>>,
    open_transport: Option<OpenTransport>,
) -> Result<()> {
    let mut app =
        App::from_link(games, launcher, open_transport, &page::query_pairs(), &page::address())?;
    if page::is_touch_screen() {
        app.expect_touch();
    }
    if !page::can_fullscreen() {
        app.forbid_fullscreen();
    }
    let renderer = Some(WindowRenderer::on_canvas(&page::canvas(), app.graphics()).await?);
    let platform = BrowserPlatform { renderer, ..Default::default() };
    let main_loop = Rc::new(RefCell::new(MainLoop::new(app, platform)));

    let status_loop = main_loop.clone();
    let replay_loop = main_loop.clone();
    let status_json =
        Closure::<dyn Fn() -> String>::new(move || status_loop.borrow_mut().app().describe());
    let targets_loop = main_loop.clone();
    let targets_json = Closure::<dyn Fn() -> String>::new(move || {
        targets_loop.borrow_mut().app().describe_targets()
    });
    let verify_replay = Closure::<dyn Fn(Vec<u8>) -> Result<String, JsError>>::new(move |bytes| {
        Ok(replay_loop.borrow_mut().app().verify(&File::from_bytes("the replay", bytes))?)
    });
    let hidden_loop = main_loop.clone();
    let run_hidden = Closure::<dyn Fn()>::new(move || hidden_loop.borrow_mut().run_hidden_frame());
    let suspend_loop = main_loop.clone();
    let suspend = Closure::<dyn Fn()>::new(move || suspend_loop.borrow_mut().app().suspend());
    EventLoop::new().map_err(Error::new)?.spawn_app(SharedMainLoop(main_loop));
    page::ready(
        status_json.into_js_value(),
        targets_json.into_js_value(),
        verify_replay.into_js_value(),
        run_hidden.into_js_value(),
        suspend.into_js_value(),
    );
    Ok(())
}

#[derive(Default)]
struct BrowserPlatform {
    /// The renderer is opened before the loop starts, because opening it has to be awaited.
    renderer: Option<WindowRenderer>,
    recovery: Recovery,
    /// The mixer's output is held here, as a browser allows no sound before a key press or a tap.
    pending_audio: Option<Output>,
    stream: Option<cpal::Stream>,
    is_hidden: bool,
}

impl Platform for BrowserPlatform {
    /// A canvas that has had a WebGPU context cannot get a WebGL2 one, or the reverse.
    const CAN_CHANGE_BACKEND: bool = false;

    fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        _: &App,
        _: Option<&Window>,
    ) -> Result<(Arc<Window>, WindowRenderer)> {
        // The page's script decides when to call `preventDefault`, so that paste and reload work.
        let attributes = Window::default_attributes().with_prevent_default(false);
        let attributes = attributes.with_canvas(Some(page::canvas()));
        let window = event_loop.create_window(attributes).map_err(Error::new)?;
        let renderer = self.renderer.take().ok_or_else(|| Error::new("the canvas is in use"))?;
        Ok((Arc::new(window), renderer))
    }

    /// Uses the reported size, or the CSS size if developer tools are emulating a pixel ratio.
    fn window_size(window: &Window, _: PhysicalSize<u32>) -> UVec2 {
        let canvas = page::canvas();
        let layout_size = ivec2(canvas.client_width(), canvas.client_height()).as_vec2()
            * window.scale_factor() as f32;
        let reported = UVec2::from_array(window.inner_size().into());
        let is_emulated = !layout_size.abs_diff_eq(reported.as_vec2(), 4.0);
        if is_emulated { layout_size.round().as_uvec2() } else { reported }
    }

    /// winit would enlarge only the canvas, and leave out the page's text field and messages.
    fn set_fullscreen(_: &Window, is_on: bool) {
        page::set_fullscreen(is_on);
    }

    fn is_fullscreen(_: &Window) -> bool {
        page::is_fullscreen()
    }

    fn restore_renderer(&mut self, app: &mut App, renderer: &mut WindowRenderer) -> Result<bool> {
        self.recovery.update(app, renderer)
    }

    fn start_audio(&mut self, output: Output) {
        self.pending_audio = Some(output);
    }

    fn handle_request(&mut self, request: PlatformRequest, _: &mut App, _: &mut WindowRenderer) {
        match request {
            PlatformRequest::Copy(text) => page::copy(&text),
            PlatformRequest::PasteFromMenu => page::paste(),
            PlatformRequest::PickFiles => page::pick_files(false),
            PlatformRequest::PickFolder => page::pick_files(true),
            PlatformRequest::Download(name, bytes) => page::download(&name, &bytes),
            // A shortcut's paste arrives through the page's own event, so it needs no request.
            _ => {}
        }
    }

    fn poll(&mut self, app: &mut App, error: Option<&Error>) -> bool {
        if let Some(output) = self.pending_audio.take_if(|_| page::has_had_gesture()) {
            let stream = start_audio_stream(output);
            self.stream = stream.inspect_err(|error| warn!("playing without sound: {error}")).ok();
        }
        if std::mem::replace(&mut self.is_hidden, page::is_hidden()) != self.is_hidden
            && let Some(stream) = &self.stream
            && let Err(error) = if self.is_hidden { stream.pause() } else { stream.play() }
        {
            warn!("the sound cannot follow the tab: {error}");
        }
        page::take_keys(app.uses_key(Button::F5), app.uses_key(Button::F12));
        if let Some(files) = page::take_uploaded_files() {
            app.handle(DeviceEvent::FilesUploaded(files));
        }
        if let Some(text) = page::take_pasted() {
            app.handle(DeviceEvent::Pasted(text));
        }
        if let Some(address) = page::take_new_address() {
            app.handle(DeviceEvent::LinkOpened(address));
        }
        for event in page::take_input_method_events() {
            app.handle(event);
        }
        match app.text_field() {
            Some(field) => page::open_text_field(field.min.x, field.min.y, field.size().y),
            None => page::close_text_field(),
        }
        if let Some(error) = error {
            page::fail(&error.headline());
        }
        error.is_some()
    }
}

fn start_audio_stream(mut output: Output) -> Result<cpal::Stream, Box<dyn std::error::Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no Web Audio")?;
    let buffer_size = cpal::BufferSize::Default;
    let config = cpal::StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size };
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| output.fill(samples, 2);
    let stream = device.build_output_stream(config, fill, drop, None)?;
    stream.play()?;
    Ok(stream)
}

/// Forwards winit's events to the main loop, which callbacks from JavaScript also use.
struct SharedMainLoop(Rc<RefCell<MainLoop<App, BrowserPlatform>>>);

impl ApplicationHandler for SharedMainLoop {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.borrow_mut().resumed(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.0.borrow_mut().window_event(event_loop, id, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.0.borrow_mut().about_to_wait(event_loop);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.0.borrow_mut().suspended(event_loop);
    }

    /// winit calls this on `pagehide`, and reports no `visibilitychange` after that.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The renderer is left to the browser, since freeing it would wait for the GPU.
        self.0.borrow_mut().app().suspend();
    }
}
