//! Runs the transport in a browser's worker. `online_worker.js` passes its messages to and from the
//! page, in postcard's format.

use coinop_transport::Request;
use js_sys::{Function, Uint8Array};
use tokio::sync::mpsc::{self, UnboundedSender};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::event_loop::{EVENT_CAPACITY, run};

/// A transport for JavaScript. Freeing it closes the connections.
#[wasm_bindgen]
pub struct WorkerTransport(UnboundedSender<Request>);

#[wasm_bindgen]
impl WorkerTransport {
    /// Calls `on_event` with each event, and `on_end` once everything is closed.
    #[wasm_bindgen(constructor)]
    pub fn new(route: &[u8], on_event: Function, on_end: Function) -> Result<Self, JsError> {
        let route = postcard::from_bytes(route)?;
        let (requests, request_receiver) = mpsc::unbounded_channel();
        let (event_sender, mut events) = mpsc::channel(EVENT_CAPACITY);
        spawn_local(run(route, request_receiver, event_sender));
        spawn_local(async move {
            while let Some(event) = events.recv().await {
                let bytes = postcard::to_allocvec(&event).unwrap_or_default();
                let _ = on_event.call1(&JsValue::NULL, &Uint8Array::from(&bytes[..]));
            }
            let _ = on_end.call0(&JsValue::NULL);
        });
        Ok(Self(requests))
    }

    /// Queues a request.
    pub fn send(&self, request: &[u8]) -> Result<(), JsError> {
        // The task ends early only after it has sent `Event::Failed`.
        let _ = self.0.send(postcard::from_bytes(request)?);
        Ok(())
    }
}
