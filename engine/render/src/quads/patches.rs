//! Cuts polygons and polylines into four-cornered patches, in screen pixels.
//!
//! Edges are smoothed by a fringe one pixel wide that fades outwards. Patches do not overlap, so a
//! translucent polygon is even, except where a line turns too tightly for its width.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

/// Points nearer than this many pixels are one point.
const LEAST_STEP: f32 = 0.05;
/// A corner whose tip would reach more than this many half widths is rounded instead.
const MITRE_LIMIT: f32 = 4.0;

/// The corners of a strip of two triangles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub(super) corners: [Vec2; 4],
    /// Whether it fades to nothing at its last two corners.
    pub(super) is_fringe: bool,
}

/// A cut across a line: a point on it, and the ways to its two sides at a half width of 1.
type Rib = (Vec2, [Vec2; 2]);

/// Keeps its memory from one polygon to the next.
#[derive(Default)]
pub(super) struct Cutter {
    points: Vec<Vec2>,
    ribs: Vec<Rib>,
    coordinates: Vec<f64>,
}

impl Cutter {
    /// Takes the next points to cut, and returns their least and greatest corner.
    pub(super) fn load(&mut self, points: impl Iterator<Item = Vec2>, closed: bool) -> [Vec2; 2] {
        let is_near = |a: Vec2, b: Vec2| a.distance_squared(b) < LEAST_STEP * LEAST_STEP;
        self.points.clear();
        self.points.extend(points.filter(|point| point.length_squared().is_finite()));
        self.points.dedup_by(|a, b| is_near(*a, *b));
        while closed && matches!(self.points[..], [first, .., last] if is_near(first, last)) {
            self.points.pop();
        }
        let grown = |[min, max]: [Vec2; 2], point: &Vec2| [min.min(*point), max.max(*point)];
        self.points.iter().fold([Vec2::MAX, Vec2::MIN], grown)
    }

    pub(super) fn fill(&mut self, mut push: impl FnMut(Patch)) {
        let points = &mut self.points;
        if points.len() < 3 {
            return;
        }
        let swept = |edge: &[Vec2]| (edge[0] - points[0]).perp_dot(edge[1] - points[0]);
        let area: f32 = points.windows(2).map(swept).sum();
        if area == 0.0 {
            return;
        } else if area < 0.0 {
            points.reverse();
        }
        self.ribs.clear();
        self.ribs.extend(points.iter().enumerate().map(|(index, &point)| {
            let [before, after] = edges_at(points, index).map(Vec2::normalize_or_zero);
            let inwards = mitre(before, after).clamp_length_max(MITRE_LIMIT);
            (point, [inwards, -inwards])
        }));
        let side = |index: usize, side: usize| {
            let (point, ways) = self.ribs[index % self.ribs.len()];
            point + ways[side] * 0.5
        };
        let mut triangle = |[a, b, c]: [usize; 3]| {
            push(Patch { corners: [a, b, c, c].map(|index| side(index, 0)), is_fringe: false });
        };
        if points.windows(2).all(|edge| (edge[0] - points[0]).perp_dot(edge[1] - points[0]) >= 0.0)
        {
            (2..points.len()).for_each(|last| triangle([0, last - 1, last]));
        } else {
            self.coordinates.clear();
            self.coordinates.extend(points.iter().flat_map(|at| at.to_array().map(f64::from)));
            let corners = earcutr::earcut(&self.coordinates, &[], 2).unwrap_or_default();
            corners.as_chunks().0.iter().copied().for_each(triangle);
        }
        for index in 0..points.len() {
            let corners = [side(index, 0), side(index + 1, 0), side(index, 1), side(index + 1, 1)];
            push(Patch { corners, is_fringe: true });
        }
    }

    /// `width` is at least 1.
    pub(super) fn stroke(&mut self, width: f32, closed: bool, mut push: impl FnMut(Patch)) {
        let (core, reach) = ((width - 1.0) / 2.0, (width + 1.0) / 2.0);
        self.lay_ribs(reach, closed && self.points.len() > 2);
        for pair in self.ribs.windows(2) {
            let edge = |side: usize, out: f32| [0, 1].map(|i| pair[i].0 + pair[i].1[side] * out);
            let mut between = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2], is_fringe| {
                push(Patch { corners: [a, b, c, d], is_fringe });
            };
            if core > 0.0 {
                between(edge(0, core), edge(1, core), false);
            }
            (0..2).for_each(|side| between(edge(side, core), edge(side, reach), true));
        }
    }

    fn lay_ribs(&mut self, reach: f32, closed: bool) {
        let Self { points, ribs, .. } = self;
        // Steps of this angle stay within a sixth of a pixel of a circle.
        let steps = |angle: f32| {
            let count = (angle.abs() * (reach * 0.75).sqrt()).ceil().clamp(1.0, 64.0);
            (0..=count as u32).map(move |step| angle * step as f32 / count)
        };
        ribs.clear();
        for (index, &point) in points.iter().enumerate() {
            let edges = edges_at(points, index);
            let [before, after] = edges.map(|edge| edge.normalize_or(Vec2::X));
            let (is_first, is_last) = (index == 0, index + 1 == points.len());
            if !closed && (is_first || is_last) {
                let cap = |way: Vec2, angle: f32| {
                    let (along, across) = (way * angle.sin(), way.perp() * angle.cos());
                    (point, [along + across, along - across])
                };
                if is_first {
                    ribs.extend(steps(FRAC_PI_2).map(|angle| cap(after, angle - FRAC_PI_2)));
                }
                if is_last {
                    ribs.extend(steps(FRAC_PI_2).map(|angle| cap(before, angle)));
                }
                continue;
            }
            let (tip, turn) = (mitre(before, after), before.angle_to(after));
            let room = edges[0].length().min(edges[1].length());
            let has_room = (turn / 2.0).tan().abs() * reach <= room;
            if has_room && tip.length() <= MITRE_LIMIT {
                ribs.push((point, [tip, -tip]));
                continue;
            }
            ribs.extend(steps(turn).map(|angle| {
                let across = before.perp().rotate(Vec2::from_angle(angle));
                match (has_room, turn > 0.0) {
                    (true, true) => (point, [tip, -across]),
                    (true, false) => (point, [across, -tip]),
                    (false, _) => (point, [across, -across]),
                }
            }));
        }
        if closed {
            ribs.extend_from_within(..1);
        }
    }
}

/// The edges into and out of a point of a closed ring.
fn edges_at(points: &[Vec2], index: usize) -> [Vec2; 2] {
    let (point, count) = (points[index], points.len());
    [point - points[(index + count - 1) % count], points[(index + 1) % count] - point]
}

/// Where two lines meet that run one unit to the side of two edges with these directions.
fn mitre(before: Vec2, after: Vec2) -> Vec2 {
    (before + after).perp() / (1.0 + before.dot(after)).max(1e-6)
}
