//! Rollback netcode: simulates ahead of the last tick for which every player's inputs are known.
//! Ticks are simulated repeatedly, but each event is sent only once to the presentation code.

use std::mem::{Discriminant, discriminant};

use crate::game::CallSite;
use crate::{Game, Input, MAX_PLAYERS, Sim};

/// A rollback may move an event by up to this many ticks, and it still counts as the same event.
const MATCH_WINDOW_TICKS: u32 = 30;

/// The predicted state of an online match, and the recent events that were already sent.
pub struct Prediction<G: Game> {
    sim: Sim<G>,
    sent: Vec<SentEvent<G::Event>>,
}

/// Identifies an event by the line of the rules that emitted it, and by its enum variant. Events
/// cannot be compared directly, because their type need not be `PartialEq` or even an enum.
type EventKey<Event> = (CallSite, Discriminant<Event>);

struct SentEvent<Event> {
    key: EventKey<Event>,
    tick: u32,
    /// A rollback clears this, and it is set again if the resimulation emits the same event.
    is_in_prediction: bool,
}

impl<G: Game> Prediction<G> {
    /// Starts from the last confirmed state.
    pub fn new(confirmed: &Sim<G>) -> Self {
        Self { sim: confirmed.clone(), sent: Vec::new() }
    }

    /// The predicted state.
    pub fn sim(&self) -> &Sim<G> {
        &self.sim
    }

    /// Returns to the last confirmed state.
    pub fn roll_back(&mut self, confirmed: &Sim<G>) {
        self.sim.clone_from(confirmed);
        for sent in &mut self.sent {
            sent.is_in_prediction &= sent.tick < confirmed.ticks();
        }
    }

    /// Plays these ticks, and adds to `new_events` the events that were not sent before.
    pub fn play(&mut self, ticks: &[[Input; MAX_PLAYERS]], new_events: &mut Vec<G::Event>) {
        let mut events = Vec::new();
        let mut call_sites = Vec::new();
        let mut unmatched = Vec::new();
        // Events that recur at exactly the same tick are matched first. Otherwise a new event with
        // the same key at an earlier tick could be taken for the one that was already sent.
        for inputs in ticks {
            let tick = self.sim.ticks();
            let inputs = &inputs[..self.sim.setup().players.into()];
            self.sim.step_with_call_sites(inputs, &mut events, Some(&mut call_sites));
            for (event, site) in events.drain(..).zip(call_sites.drain(..)) {
                let key = (site, discriminant(&event));
                if !self.match_sent(key, tick, 0) {
                    unmatched.push((event, key, tick));
                }
            }
        }
        for (event, key, tick) in unmatched {
            if !self.match_sent(key, tick, MATCH_WINDOW_TICKS) {
                self.sent.push(SentEvent { key, tick, is_in_prediction: true });
                new_events.push(event);
            }
        }
        self.sent.retain(|sent| sent.tick + MATCH_WINDOW_TICKS > self.sim.ticks());
    }

    /// Matches an event to the nearest rolled-back one with its key. Returns false if none exists.
    fn match_sent(&mut self, key: EventKey<G::Event>, tick: u32, max_shift: u32) -> bool {
        let candidates = self.sent.iter_mut().filter(|sent| {
            !sent.is_in_prediction && sent.tick.abs_diff(tick) <= max_shift && sent.key == key
        });
        let Some(sent) = candidates.min_by_key(|sent| sent.tick.abs_diff(tick)) else {
            return false;
        };
        sent.tick = tick;
        sent.is_in_prediction = true;
        true
    }
}

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::{Action, Setup, Tick};

    #[derive(Clone, Serialize, Deserialize)]
    struct EnumEventGame;

    impl Game for EnumEventGame {
        const NAME: &str = "enum-events";
        type Content = ();
        type Event = Result<(), ()>;

        fn start(_: &Setup<()>) -> Self {
            Self
        }

        fn step(&mut self, tick: &mut Tick<'_, Self>) {
            for (action, event) in [(Action::UP, Ok(())), (Action::DOWN, Err(()))] {
                if tick.input(0).is_pressed(action) {
                    tick.emit(event);
                }
            }
        }
    }

    #[derive(Clone, Serialize, Deserialize)]
    struct TupleEventGame;

    impl Game for TupleEventGame {
        const NAME: &str = "tuple-events";
        type Content = ();
        type Event = (&'static str, u32);

        fn start(_: &Setup<()>) -> Self {
            Self
        }

        fn step(&mut self, tick: &mut Tick<'_, Self>) {
            if tick.input(0).is_pressed(Action::UP) {
                tick.emit(("jump", tick.now));
            }
            if tick.input(0).is_pressed(Action::DOWN) {
                tick.emit(("duck", tick.now));
            }
        }
    }

    /// Each call rolls back to the start, presses one action a tick, and gives the new events.
    fn predictor<G: Game<Content = ()>>() -> impl FnMut(&[Action]) -> Vec<G::Event> {
        let start = Sim::<G>::new(Setup::new::<G>(())).unwrap();
        let mut prediction = Prediction::new(&start);
        move |actions| {
            let ticks: Vec<_> =
                actions.iter().map(|&action| [Input::pressing(action); MAX_PLAYERS]).collect();
            let mut new_events = Vec::new();
            prediction.roll_back(&start);
            prediction.play(&ticks, &mut new_events);
            new_events
        }
    }

    #[test]
    fn a_rollback_repeats_no_event_even_at_another_tick_and_misses_no_new_one() {
        let mut play = predictor::<EnumEventGame>();
        assert_eq!(play(&[Action::UP, Action::LEFT]), [Ok(())]);
        assert_eq!(play(&[Action::DOWN, Action::UP]), [Err(())]);
        assert_eq!(play(&[Action::DOWN, Action::UP, Action::UP]), [Ok(())]);
    }

    #[test]
    fn a_rollback_tells_apart_events_whose_type_is_not_an_enum() {
        let mut play = predictor::<TupleEventGame>();
        assert_eq!(play(&[Action::UP]), [("jump", 0)]);
        assert_eq!(play(&[Action::DOWN, Action::UP]), [("duck", 0)]);
    }

    #[test]
    fn of_two_events_from_one_line_a_rollback_sends_only_the_new_one() {
        let mut play = predictor::<TupleEventGame>();
        assert_eq!(play(&[Action::LEFT, Action::UP]), [("jump", 1)]);
        assert_eq!(play(&[Action::UP, Action::UP]), [("jump", 0)]);
    }
}
