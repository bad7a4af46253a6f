//! Rollback for online play: shows a run ahead of its confirmed ticks, using predicted inputs.

use coinop_core::{Game, Input, MAX_PLAYERS, Prediction};

use super::typed_run::TypedRun;

/// The methods through which an online match steps a run.
pub trait Rollback {
    /// Makes the view and the bots see the run continued with the `pending` inputs. Set
    /// `must_roll_back` if an input that was predicted in an earlier call has since changed.
    fn predict(&mut self, pending: &[[Input; MAX_PLAYERS]], must_roll_back: bool);
    /// Records a tick whose inputs are now known. Its events are dropped, as prediction emitted them.
    fn confirm(&mut self, inputs: &[Input]);
    /// Makes the view and the bots see the recorded state again.
    fn stop_predicting(&mut self);
    /// Tells the view that it has missed the events of the ticks that were last confirmed.
    fn resync_view(&mut self);
}

impl<G: Game> Rollback for TypedRun<G> {
    fn predict(&mut self, pending: &[[Input; MAX_PLAYERS]], must_roll_back: bool) {
        self.store_previous_state();
        let confirmed = self.timeline.sim();
        let prediction = self.prediction.get_or_insert_with(|| Prediction::new(confirmed));
        if must_roll_back {
            prediction.roll_back(confirmed);
        }
        let played = prediction.sim().ticks().saturating_sub(confirmed.ticks()) as usize;
        prediction.play(pending.get(played..).unwrap_or_default(), &mut self.new_events);
    }

    fn confirm(&mut self, inputs: &[Input]) {
        let event_count = self.new_events.len();
        self.timeline.step(inputs, &mut self.new_events);
        self.new_events.truncate(event_count);
    }

    fn stop_predicting(&mut self) {
        self.prediction = None;
    }

    fn resync_view(&mut self) {
        self.store_previous_state();
        if let Some(state) = &mut self.view {
            state.view.resync(self.timeline.sim());
        }
    }
}
