//! A transport that connects lobbies within one thread, for the tests and the fuzzer.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use coinop_transport::{ConnectionId, Event, Request, Route, Transport};

/// May change a message, and says whether to deliver it. It is told if the message is reliable.
pub(crate) type Filter = Box<dyn FnMut(&mut Vec<u8>, bool) -> bool>;

#[derive(Clone, Default)]
pub(crate) struct MemoryNetwork(pub(crate) Rc<RefCell<State>>);

#[derive(Default)]
pub(crate) struct State {
    pub(crate) filter: Option<Filter>,
    /// The machines from which nothing arrives, and which nothing reaches.
    pub(crate) unplugged: Vec<usize>,
    pub(crate) host_events: VecDeque<Event>,
    /// Each connection's guest machine, and that guest's events.
    pub(crate) guests: BTreeMap<ConnectionId, (usize, VecDeque<Event>)>,
}

/// A guest's end has its connection.
struct End(MemoryNetwork, Option<ConnectionId>);

impl MemoryNetwork {
    /// Machine 0 is the host.
    pub(crate) fn opener(&self, machine: usize) -> impl Fn(Route) -> Box<dyn Transport> + use<> {
        let network = self.clone();
        move |_| {
            let mut state = network.0.borrow_mut();
            let id = (machine > 0).then(|| state.guests.len() as ConnectionId);
            if let Some(id) = id {
                let mut event = Event::Failed("No host answers".into());
                if !state.unplugged.contains(&machine) {
                    event = Event::Opened(id);
                    state.host_events.push_back(event.clone());
                }
                state.guests.insert(id, (machine, [event].into()));
            }
            Box::new(End(network.clone(), id))
        }
    }
}

impl Transport for End {
    fn send(&mut self, request: Request) {
        let State { filter, unplugged, host_events, guests } = &mut *self.0.0.borrow_mut();
        let is_reliable = !matches!(request, Request::SendUnreliably(..));
        let (id, event) = match request {
            Request::SendReliably(id, mut bytes) | Request::SendUnreliably(id, mut bytes) => {
                if filter.as_mut().is_some_and(|filter| !filter(&mut bytes, is_reliable)) {
                    return;
                }
                (id, Event::Received(id, bytes))
            }
            Request::Close(id) => (id, Event::Closed(id)),
        };
        if let Some((machine, guest_events)) = guests.get_mut(&id)
            && !unplugged.contains(machine)
        {
            if self.1.is_some() { host_events } else { guest_events }.push_back(event);
        }
    }

    fn receive(&mut self) -> Option<Event> {
        let mut state = self.0.0.borrow_mut();
        match self.1 {
            Some(id) => state.guests.get_mut(&id)?.1.pop_front(),
            None => state.host_events.pop_front(),
        }
    }
}
