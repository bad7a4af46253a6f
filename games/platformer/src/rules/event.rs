//! What the view hears of.

use coinop::math::{IVec2, Vec2};

use super::{Actor, Power};

/// What happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A level began, or began again.
    Began,
    /// The hero jumped.
    Jumped,
    /// He came down.
    Landed,
    /// The spring at this tile threw him.
    Sprang(IVec2),
    /// He threw an acorn.
    Threw,
    /// He gained a power.
    Powered(Power),
    /// He lost a power.
    Hurt,
    /// He lost a life.
    Died,
    /// He gained a life.
    ExtraLife,
    /// He collected the coin at this tile.
    Coin(IVec2),
    /// Something hit a tile and changed nothing.
    Thudded(IVec2),
    /// A brick held.
    Bumped(IVec2),
    /// A brick broke.
    Broke(IVec2),
    /// A prize gave a coin.
    Paid(IVec2),
    /// A prize gave a power-up.
    Sprouted(IVec2),
    /// The hero landed on this, and it was the how-manieth since he last stood.
    Stomped(Actor, u8),
    /// He kicked a shell here.
    Kicked(Vec2),
    /// This was knocked off the screen.
    Knocked(Actor),
    /// An acorn or a tremor ended here.
    Fizzled(Vec2),
    /// Points were won here.
    Scored(u32, Vec2),
    /// The boss left the ground here.
    BossLeapt(Vec2),
    /// The boss came down here.
    BossLanded(Vec2),
    /// The boss was hurt here.
    BossHurt(Vec2),
    /// The hero passed the checkpoint here.
    Checkpoint(Vec2),
    /// Time is running out.
    Hurry,
    /// He reached the flag.
    Cleared,
}
