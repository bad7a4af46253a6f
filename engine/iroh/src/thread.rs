//! Runs the transport on a thread of its own.

use std::thread::JoinHandle;

use coinop_transport::{Event, Request, Route, Transport};
use tokio::sync::mpsc::{self, Receiver, UnboundedSender};

use crate::event_loop::{EVENT_CAPACITY, run};

struct ThreadTransport {
    events: Receiver<Event>,
    /// The thread ends soon after this sender is dropped.
    thread: Option<(UnboundedSender<Request>, JoinHandle<()>)>,
}

/// Starts a transport.
pub fn open(route: Route) -> Box<dyn Transport> {
    let (requests, request_receiver) = mpsc::unbounded_channel();
    let (event_sender, events) = mpsc::channel(EVENT_CAPACITY);
    let thread = std::thread::spawn(move || {
        match tokio::runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => {
                runtime.block_on(run(route, request_receiver, event_sender));
                // A name lookup may still be waiting for its answer.
                runtime.shutdown_background();
            }
            Err(error) => drop(event_sender.try_send(Event::Failed(error.to_string()))),
        }
    });
    Box::new(ThreadTransport { events, thread: Some((requests, thread)) })
}

impl Transport for ThreadTransport {
    fn send(&mut self, request: Request) {
        if let Some((requests, _)) = &self.thread {
            // The thread ends early only after it has sent `Event::Failed`.
            let _ = requests.send(request);
        }
    }

    fn receive(&mut self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    fn finish(&mut self) {
        self.events.close();
        if let Some((requests, thread)) = self.thread.take() {
            drop(requests);
            // A panic on that thread has already been printed.
            let _ = thread.join();
        }
    }
}
