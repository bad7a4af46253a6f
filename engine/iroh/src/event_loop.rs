//! The transport's main task, which routes requests to their connections.

use std::collections::HashMap;

use coinop_transport::{ConnectionId, Event, Request, Route};
use iroh::endpoint::{Connection, SendDatagramError};
use n0_future::task::JoinSet;
use n0_future::time::timeout;
use tokio::sync::mpsc::{self, Sender, UnboundedReceiver};
use tokio::sync::oneshot;

use crate::connection::{CLOSE_TIMEOUT, serve};
use crate::endpoint::Plan;
use crate::{EventSender, relayed};

/// When this many events are unread, datagrams are dropped and streams wait.
pub(crate) const EVENT_CAPACITY: usize = 1024;

/// A connection is closed when this many of its reliable messages are waiting to be sent.
const QUEUE_CAPACITY: usize = 1024;

/// Dropping it closes the connection.
struct Handle {
    connection: Connection,
    queue: Sender<Vec<u8>>,
    _closing: oneshot::Sender<()>,
}

type Connections = HashMap<ConnectionId, Handle>;

/// Runs until `requests` is closed.
pub(crate) async fn run(
    route: Route,
    mut requests: UnboundedReceiver<Request>,
    events: EventSender,
) {
    let mut background = JoinSet::new();
    let has_home_relay = matches!(route, Route::HostOnRelay { .. });
    // There is nothing to request before a connection opens, so this waits only for the end.
    let plan = tokio::select! {
        plan = plan(route, &events) => plan,
        None = requests.recv() => return,
    };
    let plan = match plan {
        Ok(plan) => plan,
        Err(cause) => return drop(events.send(Event::Failed(cause)).await),
    };
    let endpoint = plan.endpoint.clone();
    let (opened_sender, mut opened) = mpsc::channel(1);
    background.spawn(plan.connect(opened_sender, events.clone()));
    if has_home_relay {
        background.spawn(relayed::watch_relay(endpoint.clone(), events.clone()));
    }

    let mut connections = Connections::new();
    let mut serving = JoinSet::new();
    let mut id = 0;
    loop {
        tokio::select! {
            request = requests.recv() => match request {
                Some(request) => handle(request, &mut connections),
                None => break,
            },
            Some(streams) = opened.recv() => {
                id += 1;
                let (queue, outgoing) = mpsc::channel(QUEUE_CAPACITY);
                let (_closing, closing) = oneshot::channel();
                connections.insert(id, Handle { connection: streams.connection.clone(), queue, _closing });
                let _ = events.send(Event::Opened(id)).await;
                serving.spawn(serve(id, streams, outgoing, closing, events.clone()));
            }
            Some(_) = serving.join_next() => connections.retain(|_, open| !open.queue.is_closed()),
        }
    }
    drop((background, connections));
    let close = async {
        while serving.join_next().await.is_some() {}
        endpoint.close().await;
    };
    let _ = timeout(CLOSE_TIMEOUT, close).await;
}

async fn plan(route: Route, events: &EventSender) -> Result<Plan, String> {
    match route {
        Route::HostOnRelay { relay, is_relay_only } => {
            relayed::host(relay, is_relay_only, events).await
        }
        Route::JoinOnRelay { ticket, is_relay_only } => relayed::join(ticket, is_relay_only).await,
        #[cfg(not(target_arch = "wasm32"))]
        Route::Listen { address, code } => crate::direct::listen(address, code, events).await,
        #[cfg(not(target_arch = "wasm32"))]
        Route::Dial { address, code } => crate::direct::dial(&address, code).await,
        #[cfg(target_arch = "wasm32")]
        _ => Err("A browser can play only through a relay".into()),
    }
}

/// A request for a connection that has closed is dropped, since [`Event::Closed`] reports that.
fn handle(request: Request, connections: &mut Connections) {
    let (Request::SendReliably(id, _) | Request::SendUnreliably(id, _) | Request::Close(id)) =
        request;
    let Some(Handle { connection, queue, .. }) = connections.get(&id) else { return };
    let stays_open = match request {
        Request::SendReliably(_, message) => queue.try_send(message).is_ok(),
        Request::SendUnreliably(_, message) => {
            let result = connection.send_datagram(message.clone().into());
            // A message that may be lost must leave room for those that may not.
            if result == Err(SendDatagramError::TooLarge) && queue.capacity() > QUEUE_CAPACITY / 2 {
                let _ = queue.try_send(message);
            }
            true
        }
        Request::Close(_) => false,
    };
    if !stays_open {
        connections.remove(&id);
    }
}
