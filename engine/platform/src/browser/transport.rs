//! Passes online play's requests and events to and from the worker that holds its connections.

use coinop_transport::{Event, Request, Route, Transport};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The class in `tools/ship/page/online.js`.
    type OnlineWorker;
    #[wasm_bindgen(js_namespace = coinopPage, js_name = openOnlineWorker)]
    fn open_online_worker(route: &[u8], failure_event: &[u8]) -> OnlineWorker;
    #[wasm_bindgen(method)]
    fn send(this: &OnlineWorker, request: &[u8]);
    #[wasm_bindgen(method)]
    fn receive(this: &OnlineWorker) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn close(this: &OnlineWorker);
}

struct WorkerTransport(OnlineWorker);

/// Starts a transport. This is what makes the page download the code for online play.
pub fn open_worker_transport(route: Route) -> Box<dyn Transport> {
    let failure = Event::Failed("Online play could not be loaded".into());
    let [route, failure] = [postcard::to_allocvec(&route), postcard::to_allocvec(&failure)]
        .map(Result::unwrap_or_default);
    Box::new(WorkerTransport(open_online_worker(&route, &failure)))
}

impl Transport for WorkerTransport {
    fn send(&mut self, request: Request) {
        self.0.send(&postcard::to_allocvec(&request).unwrap_or_default());
    }

    fn receive(&mut self) -> Option<Event> {
        postcard::from_bytes(&self.0.receive()?).ok()
    }
}

impl Drop for WorkerTransport {
    fn drop(&mut self) {
        self.0.close();
    }
}
