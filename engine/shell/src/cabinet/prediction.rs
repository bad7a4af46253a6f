//! A run played on past what is known, with guesses that may have to be taken back.

use std::mem::{Discriminant, discriminant};

use coinop_core::{Game, Input, Sim};

/// An event that was guessed and has not come true is forgotten after this many ticks.
const GRACE_TICKS: u32 = 30;

pub(super) struct Prediction<G: Game> {
    pub(super) sim: Sim<G>,
    shown: Vec<Shown<G::Event>>,
    events: Vec<G::Event>,
}

/// An event that the view has had. Events cannot be compared, but their variants can.
struct Shown<Event> {
    variant: Discriminant<Event>,
    tick: u32,
    /// False from a rollback until the event happens again.
    has_happened: bool,
}

impl<G: Game> Prediction<G> {
    pub(super) fn new(known: &Sim<G>) -> Self {
        Self { sim: known.clone(), shown: Vec::new(), events: Vec::new() }
    }

    pub(super) fn roll_back(&mut self, known: &Sim<G>) {
        self.sim.clone_from(known);
        self.shown.iter_mut().for_each(|shown| shown.has_happened &= shown.tick < known.ticks());
    }

    /// Adds to `fresh` only the events that the view has not had from an earlier guess.
    pub(super) fn step(&mut self, inputs: &[Input], fresh: &mut Vec<G::Event>) {
        let tick = self.sim.ticks();
        self.sim.step(inputs, &mut self.events);
        self.shown.retain(|shown| shown.tick + GRACE_TICKS > tick);
        for event in self.events.drain(..) {
            let now = Shown { variant: discriminant(&event), tick, has_happened: true };
            match self.shown.iter_mut().find(|it| !it.has_happened && it.variant == now.variant) {
                Some(earlier) => *earlier = now,
                None => {
                    self.shown.push(now);
                    fresh.push(event);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use coinop_core::{Action, Setup, Tick};
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Clone, Serialize, Deserialize)]
    struct Range;

    impl Game for Range {
        const NAME: &str = "range";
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

    #[test]
    fn a_rollback_repeats_no_event_even_at_another_tick_and_misses_no_new_one() {
        let start = Sim::<Range>::new(Setup::new::<Range>(())).unwrap();
        let mut prediction = Prediction::new(&start);
        let mut play = |actions: &[Action]| {
            let mut fresh = Vec::new();
            prediction.roll_back(&start);
            actions
                .iter()
                .for_each(|&action| prediction.step(&[Input::pressing(action)], &mut fresh));
            fresh
        };
        assert_eq!(play(&[Action::UP, Action::LEFT]), [Ok(())]);
        assert_eq!(play(&[Action::DOWN, Action::UP]), [Err(())]);
        assert_eq!(play(&[Action::DOWN, Action::UP, Action::UP]), [Ok(())]);
    }
}
