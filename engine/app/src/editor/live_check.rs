//! Works out the verdict on a draft, a few milliseconds in each frame.

use std::time::Duration;

use coinop_assets::{File, Result};
use coinop_core::{Input, Outcome, TICKS_PER_SECOND};
use coinop_runtime::editing::{Checker, Draft, EditorDef, Verdict, VerdictKind};
use coinop_runtime::{BotStatus, GameDef, Run, capitalised};
use web_time::Instant;

use super::trail::Trail;
use crate::screens::MinutesSeconds;

/// The search starts this long after a change, so that quick strokes do not keep restarting it.
const DELAY_SECONDS: f32 = 0.2;
/// The bot may simulate this many ticks between two looks at the clock.
const BOT_BUDGET: u32 = 200;
const MAX_BOT_TICKS: u32 = 15 * 60 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct LiveCheck {
    /// It is `None` while the search goes on.
    pub(super) verdict: Option<Verdict>,
    /// The first thing that the game's reader left out or guessed.
    pub(super) warning: Option<String>,
    /// The hash of the level's content, if it can be played.
    pub(super) content_id: Option<u64>,
    /// Where the bot went.
    pub(super) trail: Trail,
    search: Option<Search>,
    delay_seconds: f32,
}

enum Search {
    Game(Checker),
    Bot(Box<dyn Run>),
}

impl LiveCheck {
    pub(super) fn new(
        game: &GameDef,
        editor: EditorDef,
        level: &Draft,
        beside: Option<&File>,
    ) -> Self {
        let mut check = Self { delay_seconds: DELAY_SECONDS, ..Self::default() };
        let run = game.open_draft(level, beside).and_then(|levels| {
            check.warning =
                levels.report().warnings.first().map(|warning| capitalised(warning.cause()));
            levels.start(&game.single_level_choice(1))
        });
        check.content_id = run.as_ref().ok().map(|run| run.content_id());
        check.search = Some((editor.check)(level).map_or_else(|| bot_search(run), Search::Game));
        check
    }

    pub(super) fn update(&mut self, editor: EditorDef, level: &Draft, dt: f32) {
        self.delay_seconds -= dt;
        // A slow machine gives the search the same share of its longer frames.
        let budget = Duration::from_secs_f32((dt / 4.0).clamp(0.004, 0.012));
        let start = Instant::now();
        while let Some(search) = self.search.as_mut().filter(|_| self.delay_seconds <= 0.0)
            && start.elapsed() < budget
        {
            self.verdict = match search {
                Search::Game(checker) => checker(),
                Search::Bot(run) => {
                    self.trail.record(editor, &**run, level);
                    step_bot(&mut **run, &self.trail)
                }
            };
            self.search.take_if(|_| self.verdict.is_some());
        }
    }
}

fn bot_search(run: Result<Box<dyn Run>>) -> Search {
    let mut run = match run {
        Ok(run) => run,
        Err(error) => return Search::Game(Verdict::fault(capitalised(error.cause()), [])),
    };
    if run.start_bots() {
        return Search::Bot(run);
    }
    let verdict = Verdict::new(VerdictKind::Unknown, "Play it to see whether it can be finished");
    Search::Game(Box::new(move || Some(verdict.clone())))
}

/// A bot that fails proves nothing, so its verdict is never that the level has a fault.
fn step_bot(run: &mut dyn Run, trail: &Trail) -> Option<Verdict> {
    let status = run.status();
    let time = MinutesSeconds(status.ticks);
    let failure = match status.outcome {
        Outcome::Won => {
            return Some(Verdict::new(
                VerdictKind::Solvable,
                format!("The bot finished in {time}"),
            ));
        }
        Outcome::Lost => format!("the bot lost after {time}"),
        _ if status.ticks >= MAX_BOT_TICKS => format!("the bot stopped after {time}"),
        _ => {
            let mut inputs: Vec<Input> = Vec::new();
            match run.poll_bots(BOT_BUDGET, &mut inputs) {
                BotStatus::Thinking => return None,
                BotStatus::Ready => {
                    run.step(&inputs);
                    return None;
                }
                BotStatus::GaveUp(reason) => reason.unwrap_or("the bot gave up".into()),
            }
        }
    };
    let mut verdict = Verdict::new(VerdictKind::Unknown, format!("No way found yet: {failure}"));
    verdict.marks.extend(trail.end());
    Some(verdict)
}
