//! Tests that the view gets every kind of event in an online match, despite rollbacks.

use std::collections::BTreeMap;

use coinop::internal::Prediction;
use coinop::{Actions, Bot, Input, Rng};
use coinop_shooter::{Autopilot, Event};

use crate::runs::start;

/// The remote player's input arrives this late.
const LAG_TICKS: usize = 8;

fn count_by_kind(events: &[Event]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for event in events {
        let text = format!("{event:?}");
        let fields = text.split("kind: ").nth(1).unwrap();
        let variant = fields.chars().take_while(char::is_ascii_alphabetic).collect();
        *counts.entry(variant).or_default() += 1;
    }
    counts
}

#[test]
fn no_kind_of_event_goes_missing_in_rollbacks() {
    let mut confirmed_sim = start(Some(1), "practice", 2);
    let mut sim = confirmed_sim.clone();
    let mut rng = Rng::new(1);
    let mut bots = [Autopilot::default(), Autopilot::default()];
    let mut inputs = Vec::new();
    let mut real_events = Vec::new();
    for tick in 0..1500 {
        let mut both_inputs = [0, 1].map(|index| bots[index].input(&sim, index).unwrap());
        // The remote player often releases every button, which makes the predictions wrong.
        if tick % 40 > 20 + rng.below(10) {
            both_inputs[1] = Input::default().then_holding(Actions::NONE);
        }
        sim.step(&both_inputs, &mut real_events);
        inputs.push([both_inputs[0], both_inputs[1], Input::default(), Input::default()]);
    }

    let mut prediction = Prediction::new(&confirmed_sim);
    let mut shown_events = Vec::new();
    for tick in 0..inputs.len() {
        let mut pending = inputs[tick..inputs.len().min(tick + LAG_TICKS)].to_vec();
        let predicted_input = Input::default().then_holding(pending[0][1].held);
        for both_inputs in &mut pending[1..] {
            both_inputs[1] = predicted_input;
        }
        prediction.roll_back(&confirmed_sim);
        prediction.play(&pending, &mut shown_events);
        confirmed_sim.step(&inputs[tick][..2], &mut Vec::new());
    }

    let real_events = count_by_kind(&real_events);
    let shown_events = count_by_kind(&shown_events);
    assert!(real_events.len() >= 5, "{real_events:?}");
    for (kind, &count) in &real_events {
        let shown = shown_events.get(kind).copied().unwrap_or(0);
        assert!((count..=count * 3 / 2 + 2).contains(&shown), "{kind}: {shown} shown of {count}");
    }
}
