//! A pattern played by itself, to find its faults when it is loaded and not in mid-battle.

use coinop::math::{Rect, Vec2, vec2};

use super::{Context, Fault, Motion, Pattern, Script, Swarm};

const LONGEST_TICKS: u32 = 1800;
/// The steps and bullet moves after which a rehearsal is cut short, so that loading stays quick.
const MOST_WORK: u32 = 1_000_000;
/// Where the emitter starts is the origin. The player stands this far below it.
const TARGET: Vec2 = vec2(0.0, 400.0);
const FIELD: Rect = Rect::new(-240.0, -160.0, 480.0, 640.0);

/// Plays the start of a pattern at the lowest, middle and highest rank.
pub(crate) fn rehearse(pattern: &Pattern) -> Result<(), Fault> {
    for rank in [0.0, 0.5, 1.0] {
        let mut rehearsal = Rehearsal::new(pattern, rank);
        for _ in 0..LONGEST_TICKS {
            if rehearsal.is_over() || rehearsal.work > MOST_WORK {
                break;
            }
            rehearsal.step(|position| FIELD.contains(position))?;
        }
    }
    Ok(())
}

/// One emitter and its bullets, with `$rand` held at a half.
pub(super) struct Rehearsal<'a> {
    pattern: &'a Pattern,
    rank: f32,
    position: Vec2,
    motion: Motion,
    scripts: Vec<Script>,
    work: u32,
    pub(super) swarm: Swarm,
    pub(super) shots: u32,
}

impl<'a> Rehearsal<'a> {
    pub(super) fn new(pattern: &'a Pattern, rank: f32) -> Self {
        Self {
            pattern,
            rank,
            position: Vec2::ZERO,
            motion: Motion::at_rest(),
            scripts: pattern.start(0).collect(),
            work: 0,
            swarm: Swarm::default(),
            shots: 0,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.scripts.is_empty() && !self.swarm.has_scripts()
    }

    pub(super) fn step(&mut self, is_in_play: impl Fn(Vec2) -> bool) -> Result<(), Fault> {
        let patterns = std::slice::from_ref(self.pattern);
        let mut context = Context::new(patterns, self.rank, None, [TARGET; 2]);
        self.swarm.steer(&mut context);
        self.motion.advance();
        self.position += self.motion.velocity();
        for script in &mut self.scripts {
            if script.is_due() {
                script.run(self.position, &mut self.motion, &mut self.swarm, &mut context);
            }
        }
        self.scripts.retain(|script| !script.is_done() && !self.motion.has_vanished);
        self.swarm.fly(|bullet| is_in_play(bullet.position));
        self.shots += context.shots;
        self.work = self.work.saturating_add(context.steps + self.swarm.len() as u32);
        context.fault.map_or(Ok(()), Err)
    }
}
