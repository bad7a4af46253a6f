//! A line through waypoints, measured so that it can be flown at an even speed.

use coinop::math::Vec2;
use serde::{Deserialize, Serialize};

use super::limits;

/// A smoothed path has this many straight pieces from one waypoint to the next.
const PIECES: u8 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Path {
    stored: Stored,
    /// Each corner, and the distance to it. There is at least one, and no two in a row are alike.
    corners: Vec<(Vec2, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stored {
    waypoints: Vec<Vec2>,
    is_smooth: bool,
}

impl Path {
    pub(crate) fn new(waypoints: Vec<Vec2>, is_smooth: bool) -> Result<Self, String> {
        if !(1..=limits::WAYPOINTS).contains(&waypoints.len()) {
            return Err(format!("a path has 1 to {} waypoints", limits::WAYPOINTS));
        }
        if !waypoints.iter().flat_map(Vec2::to_array).all(|x| limits::COORDINATE.contains(&x)) {
            return Err(format!("a waypoint is at most {} from 0", limits::COORDINATE.end()));
        }
        let pieces = if is_smooth { PIECES } else { 1 };
        let mut corners = vec![(waypoints[0], 0.0)];
        for leg in 1..waypoints.len() {
            let around = [leg.saturating_sub(2), leg - 1, leg, (leg + 1).min(waypoints.len() - 1)];
            let around = around.map(|index| waypoints[index]);
            let between =
                (1..pieces).map(|n| catmull_rom(around, f32::from(n) / f32::from(pieces)));
            for corner in between.chain([waypoints[leg]]) {
                let (last, distance) = corners[corners.len() - 1];
                let further = distance + last.distance(corner);
                if further > distance {
                    corners.push((corner, further));
                }
            }
        }
        Ok(Self { stored: Stored { waypoints, is_smooth }, corners })
    }

    pub(super) fn length(&self) -> f32 {
        self.corners[self.corners.len() - 1].1
    }

    /// The point at a distance along it, and the way it heads there. Past the end it goes straight
    /// on, and a path of one waypoint goes down the field.
    pub(super) fn at(&self, distance: f32) -> (Vec2, Vec2) {
        let Some(last_leg) = self.corners.len().checked_sub(2) else {
            return (self.corners[0].0 + Vec2::Y * distance, Vec2::Y);
        };
        let passed = self.corners.partition_point(|corner| corner.1 <= distance);
        let leg = passed.saturating_sub(1).min(last_leg);
        let ((from, start), (to, _)) = (self.corners[leg], self.corners[leg + 1]);
        let heading = (to - from).normalize_or(Vec2::Y);
        (from + heading * (distance - start), heading)
    }
}

/// The curve from `b` to `c` that comes smoothly from `a` and goes on to `d`.
fn catmull_rom([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    let (square, cube) = (2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a);
    b + 0.5 * t * (c - a + t * (square + t * cube))
}

impl TryFrom<Stored> for Path {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        Self::new(stored.waypoints, stored.is_smooth)
    }
}

impl From<Path> for Stored {
    fn from(path: Path) -> Self {
        path.stored
    }
}
