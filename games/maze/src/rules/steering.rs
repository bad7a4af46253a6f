//! How ghosts think. None of them finds a path: each picks a target tile, and at every junction
//! takes the exit that is nearest to it as the crow flies.

use coinop::math::{IVec2, ivec2};
use coinop::{Direction, Rng};
use serde::{Deserialize, Serialize};

/// The shy ghost retreats when it is nearer to the player than this many tiles.
const SHY_TILES: i32 = 8;

/// What sets the four ghosts apart, in the order in which they leave the house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Nature {
    /// Aims at the player.
    Chaser,
    /// Aims four tiles ahead of the player.
    Ambusher,
    /// Aims at the far side of the player from the chaser.
    Flanker,
    /// Aims at the player from afar, and loses heart close up.
    Shy,
}

/// What the ghosts know.
#[derive(Clone, Copy, Debug)]
pub(super) struct Senses {
    pub(super) player: IVec2,
    pub(super) facing: Direction,
    pub(super) chaser: IVec2,
    pub(super) maze_size: IVec2,
    pub(super) scatter: bool,
    /// Whether so few dots are left that the chaser no longer scatters.
    pub(super) rage: bool,
}

impl Nature {
    pub(crate) const ALL: [Self; 4] = [Self::Chaser, Self::Ambusher, Self::Flanker, Self::Shy];

    /// The tile to aim for when choosing the exit from `tile`. It may be in a wall or off the grid.
    pub(super) fn target(self, tile: IVec2, senses: &Senses) -> IVec2 {
        let ahead = |tiles: i32| match senses.facing {
            // The arcade's overflow, which players have learnt to use.
            Direction::Up => senses.player - tiles,
            facing => senses.player + facing.offset() * tiles,
        };
        match self {
            Self::Chaser if senses.rage => senses.player,
            _ if senses.scatter => self.corner(senses.maze_size),
            Self::Chaser => senses.player,
            Self::Ambusher => ahead(4),
            Self::Flanker => 2 * ahead(2) - senses.chaser,
            Self::Shy if tile.distance_squared(senses.player) >= SHY_TILES.pow(2) => senses.player,
            Self::Shy => self.corner(senses.maze_size),
        }
    }

    /// The arcade's scatter targets, measured from the edges of its maze.
    fn corner(self, size: IVec2) -> IVec2 {
        match self {
            Self::Chaser => ivec2(size.x - 3, -4),
            Self::Ambusher => ivec2(2, -4),
            Self::Flanker => ivec2(size.x - 1, size.y),
            Self::Shy => ivec2(0, size.y),
        }
    }
}

/// What a ghost wants of its next junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The least straight-line distance to a tile.
    Seek(IVec2),
    /// Any exit.
    Wander,
    /// Easy mode: the least Manhattan distance.
    Follow(IVec2),
    /// Easy mode: the greatest Manhattan distance.
    Flee(IVec2),
}

/// A tile at which a ghost is about to arrive.
pub(super) struct Junction {
    pub(super) tile: IVec2,
    pub(super) heading: Direction,
    /// Its sides that have no wall, in the order of [`Direction::ALL`].
    pub(super) open: [bool; 4],
    pub(super) no_up: bool,
}

impl Junction {
    /// Ties go up, left, down, right. Only a dead end turns a ghost back.
    pub(super) fn exit(&self, aim: Aim, rng: &mut Rng) -> Direction {
        let back = self.heading.opposite();
        let barred = (self.no_up && matches!(aim, Aim::Seek(_))).then_some(Direction::Up);
        let allowed =
            |&way: &Direction| self.open[way as usize] && way != back && Some(way) != barred;
        let exits = Direction::ALL.into_iter().filter(allowed);
        let gap = |way: Direction, target: IVec2| (self.tile + way.offset() - target).abs();
        let choice = match aim {
            Aim::Seek(target) => exits.min_by_key(|&way| gap(way, target).length_squared()),
            Aim::Follow(target) => exits.min_by_key(|&way| gap(way, target).element_sum()),
            Aim::Flee(target) => exits.min_by_key(|&way| -gap(way, target).element_sum()),
            Aim::Wander => {
                let drawn = Direction::ALL[rng.below(4) as usize];
                (0..4).map(|clockwise| drawn.turned(-clockwise)).find(allowed)
            }
        };
        choice.unwrap_or(back)
    }
}
