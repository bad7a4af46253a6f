//! A congestion controller with a fixed window.
//!
//! QUIC's usual ones take every lost packet for congestion. On lossy Wi-Fi they slow down to less
//! than a match sends, and inputs queue up. A match needs no back-off, because it sends little, and
//! stalls by itself when inputs stop arriving.

use std::any::Any;
use std::sync::Arc;

use iroh::endpoint::{Controller, ControllerFactory};
use web_time::Instant;

const WINDOW_BYTES: u64 = 32 << 10;

#[derive(Clone, Debug)]
pub(crate) struct FixedWindow;

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: bool, _: u64, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW_BYTES
    }

    fn initial_window(&self) -> u64 {
        WINDOW_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
