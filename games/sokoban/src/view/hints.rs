//! Runs the search for a hint on a thread of its own, so that play goes on.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use coinop::Frame;

use crate::rules::{Event, Sokoban};
use crate::{Advice, Adviser};

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Hints {
    adviser: Adviser,
    search: Option<Search>,
    pub(super) advice: Option<Advice>,
}

struct Search {
    thread: JoinHandle<(Adviser, Advice)>,
    began: Instant,
    /// The thread stops when this is dropped.
    _wanted: Arc<()>,
}

impl Hints {
    /// Starts a search, or calls off the one that is going.
    pub(super) fn ask(&mut self, frame: &Frame<'_, Sokoban>) {
        self.advice = None;
        if self.search.take().is_some() {
            return;
        }
        let (board, moves) =
            (frame.setup.content.board.clone(), Vec::from_iter(frame.state.moves()));
        let (mut adviser, began, wanted) = (self.adviser.clone(), Instant::now(), Arc::new(()));
        let watch = Arc::downgrade(&wanted);
        let thread = thread::spawn(move || {
            let advice = adviser
                .advise(&board, &moves, || watch.strong_count() > 0 && began.elapsed() < PATIENCE);
            (adviser, advice)
        });
        self.search = Some(Search { thread, began, _wanted: wanted });
    }

    pub(super) fn forget(&mut self) {
        (self.search, self.advice) = (None, None);
    }

    pub(super) fn update(&mut self, events: &[Event]) {
        for event in events {
            match (event, &mut self.advice) {
                (Event::Blocked(_), _) => {}
                (Event::Moved(step) | Event::Undid(step), _)
                    if step.pushed == 0 && step.leap.is_none() => {}
                (Event::Undid(_), Some(Advice::Undo(left))) if *left > 1 => *left -= 1,
                _ => self.forget(),
            }
        }
        if let Some(search) = self.search.take_if(|search| search.thread.is_finished())
            && let Ok((adviser, advice)) = search.thread.join()
        {
            (self.adviser, self.advice) = (adviser, Some(advice));
        }
    }

    /// How much of its time a running search has used, from 0 to 1.
    pub(super) fn progress(&self) -> Option<f32> {
        self.search
            .as_ref()
            .map(|search| search.began.elapsed().div_duration_f32(PATIENCE).min(1.0))
    }
}
