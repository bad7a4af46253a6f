//! Key frames, and the values between them.

use glam::{Quat, Vec4};

/// A named movement of a model, such as a walk. Play it with a [`Pose`](super::Pose).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// Its name in the file, which may be empty.
    pub name: String,
    /// When its last key frame falls.
    pub seconds: f32,
    /// Sorted by what they change.
    tracks: Vec<Track>,
}

/// What of a node a track changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
    /// The weight of one morph target.
    Weight(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Curve {
    Step,
    Linear,
    /// Each key has three values: the slope into it, its own, and the slope out.
    Cubic,
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub(super) node: usize,
    pub(super) property: Property,
    pub(super) curve: Curve,
    /// At least one, and never falling.
    pub(super) times: Vec<f32>,
    pub(super) values: Vec<Vec4>,
}

impl Animation {
    pub(super) fn new(name: String, mut tracks: Vec<Track>) -> Self {
        tracks.sort_by_key(|track| (track.node, track.property));
        let ends = tracks.iter().filter_map(|track| track.times.last().copied());
        Self { name, seconds: ends.fold(0.0, f32::max), tracks }
    }

    /// The property's value at a time, if this animation changes it.
    pub(super) fn sample(&self, node: usize, property: Property, seconds: f32) -> Option<Vec4> {
        let found =
            self.tracks.binary_search_by_key(&(node, property), |it| (it.node, it.property));
        Some(self.tracks[found.ok()?].sample(seconds))
    }

    pub(super) fn moved_nodes(&self) -> impl Iterator<Item = usize> {
        self.tracks.iter().map(|track| track.node)
    }
}

impl Property {
    /// The value `amount` of the way from one to another. A rotation takes the shorter way round.
    pub(super) fn mix(self, from: Vec4, to: Vec4, amount: f32) -> Vec4 {
        match self {
            Self::Rotation => rotation(from).slerp(rotation(to), amount).into(),
            _ => from.lerp(to, amount),
        }
    }
}

pub(super) fn rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl Track {
    fn sample(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return self.value(key);
        }
        let span = self.times[next] - self.times[key];
        let t = (seconds - self.times[key]) / span;
        let (from, to) = (self.value(key), self.value(next));
        match self.curve {
            Curve::Step => from,
            Curve::Linear => self.property.mix(from, to, t),
            Curve::Cubic => {
                let (leaving, arriving) = (self.values[3 * key + 2], self.values[3 * next]);
                let slopes = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t) * span;
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + slopes
            }
        }
    }

    fn value(&self, key: usize) -> Vec4 {
        self.values[if self.curve == Curve::Cubic { 3 * key + 1 } else { key }]
    }
}
